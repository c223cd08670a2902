import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import styles from './Entries.module.css';

/** A ranked list whose rows open. */
export function Entries({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <ol aria-label={label} className={styles.list}>
      {children}
    </ol>
  );
}

interface EntryProps {
  name: string;
  summary: ReactNode;
  /** A button, which a native `summary` could not hold. */
  action?: ReactNode;
  defaultOpen?: boolean;
  children: ReactNode;
}

export function Entry({ name, summary, action, defaultOpen = false, children }: EntryProps): ReactNode {
  const [chosen, setChosen] = useState<boolean>();
  const open = chosen ?? defaultOpen;
  return (
    <li aria-label={name} className={styles.entry}>
      <button
        type="button"
        aria-expanded={open}
        title={name}
        className={styles.toggle}
        onClick={() => setChosen(!open)}
      >
        <ChevronRight aria-hidden />
        <span className="truncate">{name}</span>
      </button>
      <div className={styles.summary}>{summary}</div>
      <div className={styles.action}>{action}</div>
      {open && <div className={styles.body}>{children}</div>}
    </li>
  );
}
