import { clsx } from 'clsx';
import type { ComponentProps, ReactNode } from 'react';
import { Name } from './Name.tsx';
import styles from './Section.module.css';

interface SectionProps extends Omit<ComponentProps<'section'>, 'title'> {
  title?: ReactNode;
  /** Shown at the end of the heading's row. */
  actions?: ReactNode;
  level?: 2 | 3 | 4;
}

/** A titled, padded part of a panel. Neighbours are divided by a rule. */
export function Section({ title, actions, level = 3, className, children, ...rest }: SectionProps): ReactNode {
  const Heading = `h${level}` as const;
  return (
    <section className={clsx(styles.section, className)} {...rest}>
      {title !== undefined && (
        <div className={styles.header}>
          <Heading>{title}</Heading>
          {actions}
        </div>
      )}
      {children}
    </section>
  );
}

interface PanelHeaderProps {
  title: string;
  /** A small line under the title. */
  subtitle?: string;
  /** Shown before the title: an icon or a swatch. */
  mark?: ReactNode;
  /** Buttons at the end of the row. */
  children?: ReactNode;
}

/** The bar at the top of a side panel, level with the tabs. It stays while the panel scrolls. */
export function PanelHeader({ title, subtitle, mark, children }: PanelHeaderProps): ReactNode {
  return (
    <div className={styles.panelHeader}>
      {mark}
      <div className={styles.titles}>
        <h2 className="truncate">
          <Name>{title}</Name>
        </h2>
        {subtitle && <p className="truncate">{subtitle}</p>}
      </div>
      <div className={styles.actions}>{children}</div>
    </div>
  );
}
