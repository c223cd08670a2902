import { useVirtualizer } from '@tanstack/react-virtual';
import { clsx } from 'clsx';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import type { Page, Range, Sort } from '../../../worker/views/tables.ts';
import type { Column } from '../../controls/DataTable.tsx';
import { moveFocus } from '../../controls/focus.ts';
import shared from '../ClusterView.module.css';
import styles from './VirtualTable.module.css';

/** Rows are asked for in whole chunks, so that a little scrolling asks nothing. */
const CHUNK = 40;
const ROW_REMS = 2;
export const FIRST_RANGE: Range = { from: 0, to: CHUNK };

export interface SortableColumn<Row, Key extends string> extends Column<Row> {
  key: Key;
  /** A CSS grid track. */
  width: string;
}

interface VirtualTableProps<Row, Key extends string> {
  label: string;
  /** The first holds the button that selects its row. */
  columns: SortableColumn<Row, Key>[];
  page: Page<Row> | undefined;
  onRange(range: Range): void;
  sort: Sort<Key> | undefined;
  onSort(sort: Sort<Key>): void;
  isSelected(row: Row): boolean;
  empty: string;
}

/** A sortable table of any length, which holds only the rows in view. */
export function VirtualTable<Row, Key extends string>(props: VirtualTableProps<Row, Key>): ReactNode {
  const { label, columns, page, onRange, sort, onSort, isSelected, empty } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const total = page?.total ?? 0;
  const rowHeight = ROW_REMS * Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const virtualizer = useVirtualizer({
    count: total,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 6,
  });
  const items = virtualizer.getVirtualItems();
  const from = CHUNK * Math.floor((items[0]?.index ?? 0) / CHUNK);
  const to = CHUNK * (1 + Math.floor((items.at(-1)?.index ?? 0) / CHUNK));
  useEffect(() => onRange({ from, to }), [onRange, from, to]);

  const gridTemplateColumns = columns.map(({ width }) => width).join(' ');
  return (
    <div ref={scroller} className={clsx(shared.panel, styles.scroller)}>
      <table aria-label={label} aria-rowcount={total + 1} className={styles.table}>
        <thead>
          <tr aria-rowindex={1} style={{ gridTemplateColumns }}>
            {columns.map(({ key, header, numeric }) => {
              const sorted = sort?.key === key ? sort : undefined;
              const onClick = (): void => {
                scroller.current?.scrollTo({ top: 0 });
                onSort({ key, descending: sorted ? !sorted.descending : numeric === true });
              };
              return (
                <th
                  key={key}
                  scope="col"
                  aria-sort={sorted && (sorted.descending ? 'descending' : 'ascending')}
                  className={clsx(numeric && styles.numeric)}
                >
                  <button type="button" onClick={onClick}>
                    <span className="truncate">{header}</span>
                    {sorted && (sorted.descending ? <ArrowDown aria-hidden /> : <ArrowUp aria-hidden />)}
                  </button>
                </th>
              );
            })}
          </tr>
        </thead>
        <tbody style={{ height: virtualizer.getTotalSize() }} onKeyDown={(event) => moveFocus(event, 'th button')}>
          {items.map(({ index, start }) => {
            const row = page?.rows[index - page.from];
            if (row === undefined) return null;
            return (
              <tr
                key={index}
                aria-rowindex={index + 2}
                aria-current={isSelected(row) || undefined}
                style={{ gridTemplateColumns, top: start, height: rowHeight }}
              >
                {columns.map(({ key, numeric, cell }, column) =>
                  column === 0 ? (
                    <th key={key} scope="row">
                      {cell(row)}
                    </th>
                  ) : (
                    <td key={key} className={clsx(numeric && styles.numeric)}>
                      {cell(row)}
                    </td>
                  ),
                )}
              </tr>
            );
          })}
        </tbody>
      </table>
      {page?.total === 0 && <p className={styles.empty}>{empty}</p>}
    </div>
  );
}
