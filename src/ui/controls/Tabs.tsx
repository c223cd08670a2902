import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useId } from 'react';
import { moveFocus } from './focus.ts';
import styles from './Tabs.module.css';

export interface Choice<Value extends string> {
  value: Value;
  label: ReactNode;
  icon?: LucideIcon;
}

interface TabsProps<Value extends string> {
  label: string;
  tabs: readonly Choice<Value>[];
  value: Value;
  onChange(value: Value): void;
  /** Shown at the end of the row of tabs. */
  actions?: ReactNode;
  className?: string;
  /** The open tab's content. */
  children: ReactNode;
}

export function Tabs<Value extends string>(props: TabsProps<Value>): ReactNode {
  const { label, tabs, value, onChange, actions, className, children } = props;
  const id = useId();
  const onKeyDown = (event: KeyboardEvent<HTMLElement>): void => moveFocus(event, '[role=tab]')?.click();
  return (
    <div className={clsx(styles.tabs, className)}>
      <div className={styles.bar}>
        <div role="tablist" aria-label={label} className={styles.list} onKeyDown={onKeyDown}>
          {tabs.map((tab) => (
            <button
              key={tab.value}
              type="button"
              role="tab"
              id={`${id}-${tab.value}`}
              aria-selected={tab.value === value}
              aria-controls={id}
              tabIndex={tab.value === value ? 0 : -1}
              className={styles.tab}
              onClick={() => onChange(tab.value)}
            >
              {tab.icon && <tab.icon aria-hidden />}
              {tab.label}
            </button>
          ))}
        </div>
        {actions}
      </div>
      <div role="tabpanel" id={id} aria-labelledby={`${id}-${value}`} className={styles.panel}>
        {children}
      </div>
    </div>
  );
}
