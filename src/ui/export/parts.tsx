import type { ReactNode } from 'react';
import { fileStem } from '../../scenario/words.ts';
import { store } from '../../store/index.ts';
import type { QueryHandle } from '../../store/query.ts';
import { Button } from '../controls/Button.tsx';
import { Notice } from '../controls/Notice.tsx';
import { ProgressBar } from '../controls/ProgressBar.tsx';
import { download } from '../share/download.ts';
import styles from './Export.module.css';

export interface Naming {
  neutral: boolean;
  onNeutral(neutral: boolean): void;
}

export function Check({
  checked,
  onChange,
  children,
}: {
  checked: boolean;
  onChange(on: boolean): void;
  children: ReactNode;
}): ReactNode {
  return (
    <label className={styles.check}>
      <input type="checkbox" checked={checked} onChange={({ target }) => onChange(target.checked)} />
      {children}
    </label>
  );
}

export const NeutralNames = ({ neutral, onNeutral }: Naming): ReactNode => (
  <Check checked={neutral} onChange={onNeutral}>
    Use neutral names
  </Check>
);

/** Saves a file under the scenario's title, unless names are to be neutral. */
export function save(content: Blob | string, ending: string, neutral = false): void {
  const stem = fileStem(neutral ? undefined : store.getState().scenario.spec.title);
  download(new Blob([content], { type: content instanceof Blob ? content.type : 'text/plain' }), stem + ending);
}

export const Text = ({ label, children }: { label: string; children: string }): ReactNode => (
  <textarea readOnly aria-label={label} wrap="off" spellCheck={false} className={styles.text} value={children} />
);

interface SheetProps<Data> {
  about: ReactNode;
  query: QueryHandle<Data>;
  options?: ReactNode;
  /** Only ever given the present answer: an older one may hold the real names. */
  actions(data: Data): ReactNode;
  children(data: Data): ReactNode;
}

/** One tab: what it is, a preview, and the buttons that take it away. */
export function Sheet<Data>({ about, query, options, actions, children }: SheetProps<Data>): ReactNode {
  const { data, stale, error, progress, cancelled, cancel, retry } = query;
  const ready = !stale && error === undefined ? data : undefined;
  return (
    <div className={styles.sheet}>
      <p className="muted">{about}</p>
      <div className={styles.preview} aria-busy={stale && !cancelled}>
        {ready !== undefined ? (
          children(ready)
        ) : error !== undefined ? (
          <Notice role="alert" tone="danger">
            {error}
          </Notice>
        ) : (
          <div className={styles.waiting}>
            {cancelled ? (
              'Cancelled.'
            ) : (
              <ProgressBar label="Working it out" value={progress && progress.done / progress.total} />
            )}
            <Button onClick={cancelled ? retry : cancel}>{cancelled ? 'Try again' : 'Cancel'}</Button>
          </div>
        )}
      </div>
      <div className={styles.footer}>
        <div className={styles.options}>{options}</div>
        {ready !== undefined && actions(ready)}
      </div>
    </div>
  );
}
