import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import styles from './ProgressBar.module.css';

interface ProgressBarProps {
  label: string;
  /** From 0 to 1; absent when it is not known. */
  value?: number;
  className?: string;
}

export function ProgressBar({ label, value, className }: ProgressBarProps): ReactNode {
  const percent = value !== undefined && Number.isFinite(value) ? Math.round(100 * Math.min(value, 1)) : undefined;
  return (
    <div role="progressbar" aria-label={label} aria-valuenow={percent} className={clsx(styles.track, className)}>
      <div
        className={clsx(styles.fill, percent === undefined && styles.unknown)}
        style={{ width: `${percent ?? 30}%` }}
      />
    </div>
  );
}
