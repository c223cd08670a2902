import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import styles from './DataTable.module.css';

export interface Column<Row> {
  /** Unique among the table's columns. */
  header: string;
  cell(row: Row): ReactNode;
  /** Aligns it to the right. */
  numeric?: boolean;
}

interface DataTableProps<Row> {
  label: string;
  /** The first names its row. */
  columns: readonly Column<Row>[];
  rows: readonly Row[];
  rowKey(row: Row, index: number): string | number;
  highlight?(row: Row): boolean;
  className?: string;
}

/** A plain table of up to a few hundred rows. It scrolls when it does not fit. */
export function DataTable<Row>({ label, columns, rows, rowKey, highlight, className }: DataTableProps<Row>): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div tabIndex={0} className={clsx(styles.scroller, className)}>
      <table aria-label={label} className={styles.table}>
        <thead>
          <tr>
            {columns.map(({ header, numeric }) => (
              <th key={header} scope="col" className={clsx(numeric && styles.numeric)}>
                {header}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={rowKey(row, index)} className={clsx(highlight?.(row) && styles.highlight)}>
              {columns.map(({ header, numeric, cell }, column) => {
                const Cell = column === 0 ? 'th' : 'td';
                return (
                  <Cell
                    key={header}
                    scope={column === 0 ? 'row' : undefined}
                    className={clsx(numeric && styles.numeric)}
                  >
                    {cell(row)}
                  </Cell>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
