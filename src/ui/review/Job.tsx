import { Play } from 'lucide-react';
import { type ReactNode, useDeferredValue, useState } from 'react';
import { formatCount } from '../../scenario/words.ts';
import { type QueryHandle, useQuery } from '../../store/query.ts';
import type { QueryArgs, QueryName, QueryResult } from '../../worker/query-types.ts';
import { Button } from '../controls/Button.tsx';
import { Notice } from '../controls/Notice.tsx';
import { ProgressBar } from '../controls/ProgressBar.tsx';
import styles from './review.module.css';

export interface Job<Data> extends QueryHandle<Data> {
  /** Set while it waits to be asked. */
  start?: () => void;
}

/** A query that may take long. With `onRequest` it waits to be started, and from then on follows each edit. */
export function useJob<Name extends QueryName>(
  name: Name,
  args: QueryArgs<Name> | null,
  onRequest = false,
): Job<QueryResult<Name>> {
  const [started, setStarted] = useState(false);
  const waits = onRequest && !started;
  const query = useQuery(name, waits ? null : args);
  return waits ? { ...query, start: () => setStarted(true) } : query;
}

interface Props<Data> {
  job: Job<Data>;
  /** What it does, as the words of a button: `Fail each node`. */
  action: string;
  /** What to show until it has an answer. */
  meanwhile?: Data;
  /** While `stale`, nothing may be applied from it. */
  children(data: NonNullable<Data>, stale: boolean): ReactNode;
}

/** A job's last answer, under its progress and Cancel while it works on the next. */
export function JobView<Data>({ job, action, meanwhile, children }: Props<Data>): ReactNode {
  const { stale, progress, error, cancelled, start } = job;
  // Several cards' tables may arrive together; drawing them in slices keeps the page responsive.
  const latest = stale ? (meanwhile ?? job.data) : job.data;
  const data = useDeferredValue(latest);
  if (start || (cancelled && !data)) {
    return (
      <div className={styles.row}>
        <Button icon={Play} onClick={start ?? job.retry}>
          {action}
        </Button>
        <span className="muted">{start ? 'This is a large scenario, so it may take a while.' : 'Cancelled.'}</span>
      </div>
    );
  }
  const working = (stale || data !== latest) && !cancelled && error === undefined;
  return (
    <div className={styles.job} aria-busy={working}>
      {working && (
        <div className={styles.progress}>
          <ProgressBar label={action} value={progress?.total ? progress.done / progress.total : undefined} />
          {progress && progress.total > 0 && (
            <span>
              {formatCount(progress.done)} of {formatCount(progress.total)}
            </span>
          )}
          <Button size="sm" onClick={job.cancel}>
            Cancel
          </Button>
        </div>
      )}
      {cancelled && (
        <Notice
          tone="warning"
          action={
            <Button size="sm" onClick={job.retry}>
              {action}
            </Button>
          }
        >
          Cancelled. What is shown is incomplete or out of date.
        </Notice>
      )}
      {error !== undefined && <Notice tone="danger">{error}</Notice>}
      {data && error === undefined ? (
        <div className={styles.answer}>{children(data, stale || data !== latest)}</div>
      ) : (
        working && <div className={styles.placeholder} />
      )}
    </div>
  );
}
