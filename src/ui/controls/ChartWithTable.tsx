import { ChartColumn, Table2 } from 'lucide-react';
import { type ReactNode, Suspense, useState } from 'react';
import { IconButton } from './Button.tsx';
import styles from './ChartWithTable.module.css';

export interface LegendItem {
  label: string;
  /** Any CSS background. */
  fill: string;
}

export function Swatch({ fill }: { fill: string }): ReactNode {
  return <span className={styles.swatch} style={{ background: fill }} />;
}

export function Legend({ items }: { items: readonly LegendItem[] }): ReactNode {
  return (
    <ul className={styles.legend}>
      {items.map(({ label, fill }) => (
        <li key={label}>
          <Swatch fill={fill} />
          {label}
        </li>
      ))}
    </ul>
  );
}

interface ChartWithTableProps {
  title: string;
  /** Shown in place of the title, which then only names the figure. */
  heading?: ReactNode;
  /** In rem. The room is kept while a lazy chart loads. */
  height: number;
  chart: ReactNode;
  /** The same figures, usually a DataTable. */
  table: ReactNode;
  legend?: readonly LegendItem[];
  actions?: ReactNode;
}

/** A chart, with a switch to its table. It also gives Recharts' axes, grid and tooltip the page's look. */
export function ChartWithTable({
  title,
  heading,
  height,
  chart,
  table,
  legend,
  actions,
}: ChartWithTableProps): ReactNode {
  const [asTable, setAsTable] = useState(false);
  return (
    <figure aria-label={title} className={styles.figure}>
      <figcaption>
        {heading ?? <strong>{title}</strong>}
        {actions}
        <IconButton
          size="sm"
          icon={asTable ? ChartColumn : Table2}
          label={`${title}: show as a ${asTable ? 'chart' : 'table'}`}
          onClick={() => setAsTable(!asTable)}
        />
      </figcaption>
      {asTable ? (
        table
      ) : (
        <>
          <div className={styles.chart} style={{ height: `${height}rem` }}>
            <Suspense>{chart}</Suspense>
          </div>
          {legend && <Legend items={legend} />}
        </>
      )}
    </figure>
  );
}
