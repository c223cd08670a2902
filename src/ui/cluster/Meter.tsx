import type { ReactNode } from 'react';
import styles from './CapacityBar.module.css';

/** A plain gauge to stand beside a figure, which says the same in words. */
export function Meter({ fill }: { fill: number }): ReactNode {
  return (
    <span className={styles.meter} data-tone={fill > 1 ? 'danger' : undefined}>
      <span style={{ width: `${100 * Math.min(fill, 1)}%` }} />
    </span>
  );
}
