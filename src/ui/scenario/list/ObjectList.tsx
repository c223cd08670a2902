import { useVirtualizer } from '@tanstack/react-virtual';
import { Search } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { keyOf } from '../../../scenario/objects.ts';
import { useStore } from '../../../store/index.ts';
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
  return 'section' in row ? `${row.type} ${row.section}` : row.type;
}

/** Everything in the scenario, by section. While `paused` it keeps its place but does no work. */
export function ObjectList({ paused }: { paused: boolean }): ReactNode {
  const objects = useStore(({ scenario }) => (paused ? undefined : scenario.objects));
  const [search, setSearch] = useState('');
  const [unfolded, setUnfolded] = useState<ReadonlySet<string>>(new Set());
  const rows =
    useSliced(() => objects && outlineOf(objects, { search, unfolded }), [objects, search, unfolded]) ?? NO_ROWS;
  const scroller = useRef<HTMLDivElement>(null);
  const virtual = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 12,
  });

  function toggle(key: string): void {
    const next = new Set(unfolded);
    if (!next.delete(key)) next.add(key);
    setUnfolded(next);
  }

  return (
    <>
      <label className={styles.search}>
        <Search aria-hidden />
        <input
          type="search"
          aria-label="Search the scenario"
          placeholder="Search by name, kind or label=value"
          spellCheck={false}
          value={search}
          onChange={({ target }) => {
            setSearch(target.value);
            scroller.current?.scrollTo(0, 0);
          }}
        />
      </label>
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
              data-row={rows[index].type}
              style={{ top: start }}
              aria-setsize={rows.length}
              aria-posinset={index + 1}
            >
              <ListRow row={rows[index]} toggle={toggle} />
            </li>
          ))}
        </ul>
      </div>
    </>
  );
}
