import { clsx } from 'clsx';
import { type ReactNode, useId } from 'react';
import styles from './Segmented.module.css';
import type { Choice } from './Tabs.tsx';

interface SegmentedProps<Value extends string> {
  label: string;
  options: readonly Choice<Value>[];
  value: Value | undefined;
  onChange(value: Value): void;
  size?: 'md' | 'sm';
  className?: string;
}

/** One choice among a few: radio buttons drawn as a single control. */
export function Segmented<Value extends string>(props: SegmentedProps<Value>): ReactNode {
  const { label, options, value, onChange, size, className } = props;
  const name = useId();
  return (
    <div role="radiogroup" aria-label={label} className={clsx(styles.group, size === 'sm' && styles.sm, className)}>
      {options.map((option) => (
        <label key={option.value} className={styles.option}>
          <input type="radio" name={name} checked={option.value === value} onChange={() => onChange(option.value)} />
          {option.icon && <option.icon aria-hidden />}
          {option.label}
        </label>
      ))}
    </div>
  );
}
