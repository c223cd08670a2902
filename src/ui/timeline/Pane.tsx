import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { store } from '../../store/index.ts';
import { IconButton } from '../controls/Button.tsx';
import styles from './Pane.module.css';

interface PaneProps {
  title: string;
  about: string;
  actions?: ReactNode;
  children: ReactNode;
}

/** The frame of whatever is open above the bar. */
export function Pane({ title, about, actions, children }: PaneProps): ReactNode {
  return (
    <section aria-label={title} className={styles.pane}>
      <div className={styles.header}>
        <h2>{title}</h2>
        <p className="truncate" title={about}>
          {about}
        </p>
        {actions}
        <IconButton
          icon={X}
          size="sm"
          label={`Close ${title.toLowerCase()}`}
          onClick={() => store.getState().setView({ drawer: undefined })}
        />
      </div>
      {children}
    </section>
  );
}
