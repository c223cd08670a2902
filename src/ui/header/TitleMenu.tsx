import { ChevronDown } from 'lucide-react';
import { lazy, type ReactNode, Suspense } from 'react';
import { Button } from '../controls/Button.tsx';
import { Popover } from '../controls/Popover.tsx';
import styles from './Header.module.css';

const ScenarioList = lazy(async () => ({ default: (await import('./ScenarioList.tsx')).ScenarioList }));

export function TitleMenu({ title }: { title: string }): ReactNode {
  return (
    <Popover
      role="dialog"
      aria-label="Scenarios"
      className={styles.scenarios}
      trigger={(props) => (
        <Button variant="ghost" aria-haspopup="dialog" title="Recent scenarios" className={styles.title} {...props}>
          <span className="truncate">{title}</span>
          <ChevronDown aria-hidden />
        </Button>
      )}
    >
      {(close) => (
        <Suspense>
          <ScenarioList close={close} />
        </Suspense>
      )}
    </Popover>
  );
}
