import { Check, Copy } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { store } from '../../store/index.ts';
import { Button } from '../controls/Button.tsx';

export function CopyButton({ text, children }: { text: string; children: ReactNode }): ReactNode {
  const [copied, setCopied] = useState<string>();
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(text);
    } catch {
      store.getState().notify({ topic: 'copy', tone: 'warning', message: 'The browser did not allow copying.' });
    }
  }
  return (
    <Button size="sm" icon={copied === text ? Check : Copy} onClick={copy} onBlur={() => setCopied(undefined)}>
      {children}
      <output className="sr-only">{copied === text && 'copied'}</output>
    </Button>
  );
}
