import { useVirtualizer } from '@tanstack/react-virtual';
import { TriangleAlert } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { RunEvent } from '../../engine/types.ts';
import { formatCount } from '../../scenario/words.ts';
import { store } from '../../store/index.ts';
import { useQuery } from '../../store/query.ts';
import type { Overview } from '../../worker/queries/timeline.ts';
import { moveFocus } from '../controls/focus.ts';
import { Name } from '../controls/Name.tsx';
import { moveTo, pause } from './actions.ts';
import styles from './EventLog.module.css';
import { Pane } from './Pane.tsx';

/** Rows are asked for in whole chunks, so that a little scrolling asks nothing. */
const CHUNK = 40;
const ROW_REMS = 1.5;
const COLUMNS = ['Event', 'Step', 'Type', 'Reason', 'Object', 'Message'];

function show({ position, pod }: RunEvent, length: number): void {
  pause();
  moveTo(position, length);
  if (pod) store.getState().setView({ pod });
}

/** The whole run, in the columns of `kubectl get events`. It holds only the rows in view. */
export function EventLog({ run }: { run: Overview }): ReactNode {
  const [filter, setFilter] = useState({ search: '', warnings: false });
  const [range, setRange] = useState({ from: 0, to: CHUNK });
  const page = useQuery('timeline.events', { ...range, ...filter }).data;
  const { total = 0, current = -1 } = page ?? {};
  const scroller = useRef<HTMLDivElement>(null);
  const [height] = useState(() => ROW_REMS * Number.parseFloat(getComputedStyle(document.documentElement).fontSize));
  const virtualizer = useVirtualizer({
    count: total,
    getScrollElement: () => scroller.current,
    estimateSize: () => height,
    overscan: 4,
    scrollMargin: height,
    scrollPaddingStart: height,
  });
  const items = virtualizer.getVirtualItems();
  const from = CHUNK * Math.floor((items[0]?.index ?? 0) / CHUNK);
  const to = CHUNK * (1 + Math.floor((items.at(-1)?.index ?? 0) / CHUNK));
  useEffect(() => setRange({ from, to }), [from, to]);
  useEffect(() => {
    if (total > 0) virtualizer.scrollToIndex(Math.max(0, current));
  }, [virtualizer, current, total]);

  const filters = (
    <>
      <label className={styles.warnings}>
        <input
          type="checkbox"
          checked={filter.warnings}
          onChange={({ target }) => setFilter({ ...filter, warnings: target.checked })}
        />
        Warnings only
      </label>
      <input
        type="search"
        aria-label="Filter events"
        placeholder="Filter"
        className={styles.search}
        value={filter.search}
        onChange={({ target }) => setFilter({ ...filter, search: target.value })}
      />
    </>
  );
  return (
    <Pane title="Events" about="Choose one to see the cluster just after it." actions={filters}>
      <div ref={scroller} className={styles.scroller}>
        <table aria-label="Events" aria-rowcount={total + 1} className={styles.table}>
          <thead>
            <tr aria-rowindex={1} style={{ height }}>
              {COLUMNS.map((column) => (
                <th key={column} scope="col">
                  <span className={column === 'Type' ? styles.type : undefined}>{column}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody style={{ height: total * height }} onKeyDown={(event) => moveFocus(event, 'th button')}>
            {items.map(({ index }) => {
              const event = page?.rows[index - page.from];
              if (!event) return null;
              const { position, step, type, reason, object, message } = event;
              return (
                <tr
                  key={index}
                  aria-rowindex={index + 2}
                  aria-current={position === run.position || undefined}
                  data-type={type}
                  data-later={position > run.position || undefined}
                  title={message}
                  style={{ top: index * height, height }}
                >
                  <th scope="row">
                    <button
                      type="button"
                      aria-label={`Go to event ${position}`}
                      onClick={() => show(event, run.length)}
                    >
                      {formatCount(position)}
                    </button>
                  </th>
                  <td>{step < 0 ? '' : step + 1}</td>
                  <td>
                    <span className={styles.type}>{type}</span> {type === 'Warning' && <TriangleAlert aria-hidden />}
                  </td>
                  <td>{reason}</td>
                  <td>
                    <Name>{object}</Name>
                  </td>
                  <td>{message}</td>
                </tr>
              );
            })}
          </tbody>
        </table>
        {page?.total === 0 && (
          <p className={styles.empty}>{run.length ? 'No event matches.' : 'Nothing has happened.'}</p>
        )}
      </div>
    </Pane>
  );
}
