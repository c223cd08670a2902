import { clsx } from 'clsx';
import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import styles from './Disclosure.module.css';

const CHEVRON = <ChevronRight aria-hidden className={styles.chevron} />;

interface DisclosureProps {
  summary: ReactNode;
  /** Shown at the end of the summary's row: a count or a value. */
  aside?: ReactNode;
  defaultOpen?: boolean;
  className?: string;
  /** Mounted only while it is open. */
  children: ReactNode;
}

export function Disclosure({ summary, aside, defaultOpen = false, className, children }: DisclosureProps): ReactNode {
  const [open, setOpen] = useState(defaultOpen);
  return (
    <details
      open={open}
      className={clsx(styles.disclosure, className)}
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary>
        {CHEVRON}
        <span className={styles.summary}>{summary}</span>
        {aside !== undefined && <span className={styles.aside}>{aside}</span>}
      </summary>
      {open && <div className={styles.body}>{children}</div>}
    </details>
  );
}
