import type { ReactNode } from 'react';
import { formatCount, type KindCount } from '../../scenario/words.ts';
import styles from './KindCounts.module.css';

export function KindCounts({ label, kinds }: { label: string; kinds: KindCount[] }): ReactNode {
  return (
    <ul aria-label={label} className={styles.kinds}>
      {kinds.map(({ kind, count }) => (
        <li key={kind}>
          <strong>{formatCount(count)}</strong> {kind}
        </li>
      ))}
    </ul>
  );
}
