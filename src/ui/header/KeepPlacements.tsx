import { Pin } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useStore } from '../../store/index.ts';
import { Button } from '../controls/Button.tsx';

export function KeepPlacements({ className }: { className?: string }): ReactNode {
  const keepPlacements = useStore((state) => state.keepPlacements);
  const [busy, setBusy] = useState(false);
  const keep = async (): Promise<void> => {
    if (busy) return;
    setBusy(true);
    await keepPlacements();
    setBusy(false);
  };
  return (
    <Button
      size="sm"
      icon={Pin}
      title="An edit replays from the start, so pods may move. This turns them into running pods, which stay put."
      aria-busy={busy}
      className={className}
      onClick={keep}
    >
      Keep these placements
    </Button>
  );
}
