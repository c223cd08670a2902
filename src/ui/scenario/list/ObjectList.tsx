import { useVirtualizer } from '@tanstack/react-virtual';
import { FileText, SlidersHorizontal } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { keyOf } from '../../../scenario/objects.ts';
import { useStore } from '../../../store/index.ts';
import { Button } from '../../controls/Button.tsx';
import { openObject, SETTINGS_KEY } from '../edits/locate.ts';
import { configOf } from '../kinds.ts';
import { useSliced } from '../useSliced.ts';
import { ListRow } from './ListRow.tsx';
import styles from './list.module.css';
import { outlineOf, type Row } from './outline.ts';

/** Every row has the one height, so a measurement stays right when rows come and go above it. */
const ROW_HEIGHT = 40;
const NO_ROWS: Row[] = [];

function rowKey(row: Row): string {
  if (row.type === 'family') return row.family.key;
  if (row.type === 'member') return `member ${keyOf(row.object)}`;
  return `${row.type} ${row.section}`;
}

/** Everything in the scenario, by section. While `paused` it keeps its place but does no work. */
export function ObjectList({ search, paused }: { search: string; paused: boolean }): ReactNode {
  const objects = useStore(({ scenario }) => (paused ? undefined : scenario.objects));
  const [unfolded, setUnfolded] = useState<ReadonlySet<string>>(new Set());
  const rows =
    useSliced(() => objects && outlineOf(objects, { search, unfolded }), [objects, search, unfolded]) ?? NO_ROWS;
  const scheduler = useStore(({ scenario }) => configOf(scenario).kind);
  const scroller = useRef<HTMLDivElement>(null);
  const virtual = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 12,
  });

  useEffect(() => void scroller.current?.scrollTo(0, 0), [search]);

  function toggle(key: string): void {
    const next = new Set(unfolded);
    if (!next.delete(key)) next.add(key);
    setUnfolded(next);
  }

  return (
    <>
      <div ref={scroller} className={styles.scroller}>
        {rows.length === 0 && search !== '' && (
          <p className={styles.nothing} role="status">
            Nothing matches “{search}”.
          </p>
        )}
        <ul aria-label="Objects" className={styles.rows} style={{ height: virtual.getTotalSize() }}>
          {virtual.getVirtualItems().map(({ index, start }) => (
            <li
              key={rowKey(rows[index])}
              ref={virtual.measureElement}
              data-index={index}
              style={{ top: start }}
              aria-setsize={rows.length}
              aria-posinset={index + 1}
            >
              <ListRow row={rows[index]} toggle={toggle} />
            </li>
          ))}
        </ul>
      </div>
      <div className={styles.pinned}>
        <Button variant="ghost" icon={SlidersHorizontal} data-key={scheduler} onClick={() => openObject(scheduler)}>
          Scheduler
        </Button>
        <Button variant="ghost" icon={FileText} data-key={SETTINGS_KEY} onClick={() => openObject(SETTINGS_KEY)}>
          Title and notes
        </Button>
      </div>
    </>
  );
}
