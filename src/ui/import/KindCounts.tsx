import type { ReactNode } from 'react';
import { countedKind, type KindCount } from '../../scenario/words.ts';
import styles from './KindCounts.module.css';

export function KindCounts({ label, kinds }: { label: string; kinds: KindCount[] }): ReactNode {
  return (
    <ul aria-label={label} className={styles.kinds}>
      {kinds.map((entry) => (
        <li key={entry.kind}>{countedKind(entry)}</li>
      ))}
    </ul>
  );
}
