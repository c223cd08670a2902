import { type ReactNode, useId } from 'react';
import { counted } from '../../scenario/words.ts';
import { Notice } from '../controls/Notice.tsx';
import styles from './review.module.css';

interface CardProps {
  title: string;
  /** One sentence on what it shows. */
  lead?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Card({ title, lead, actions, children }: CardProps): ReactNode {
  const id = useId();
  return (
    <section aria-labelledby={id} className={styles.card}>
      <div className={styles.head}>
        <div>
          <h2 id={id}>{title}</h2>
          {lead && <p>{lead}</p>}
        </div>
        {actions && <div className={styles.row}>{actions}</div>}
      </div>
      {children}
    </section>
  );
}

/** A tab's column of cards. */
export function Cards({ steps = 0, children }: { steps?: number; children: ReactNode }): ReactNode {
  return (
    <div className={styles.view}>
      {steps > 0 && (
        <Notice>This tab looks at the cluster as it is after the scenario’s {counted(steps, 'step')}.</Notice>
      )}
      {children}
    </div>
  );
}
