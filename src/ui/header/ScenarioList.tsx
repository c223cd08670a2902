import { FilePlus2, Pencil, Trash2 } from 'lucide-react';
import { type ReactNode, useCallback, useEffect, useState } from 'react';
import { counted } from '../../scenario/words.ts';
import { session, store } from '../../store/index.ts';
import type { Recent } from '../../store/session.ts';
import { messageOf } from '../../worker/protocol.ts';
import { Badge } from '../controls/Badge.tsx';
import { Button, IconButton } from '../controls/Button.tsx';
import { Notice } from '../controls/Notice.tsx';
import { editObject } from '../screen.ts';
import styles from './ScenarioList.module.css';
import { titleOf } from './title.ts';

const WHEN = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' });

/** New, Rename and the scenarios saved in this browser. */
export function ScenarioList({ close }: { close(): void }): ReactNode {
  const [recent, setRecent] = useState<{ entries: Recent[]; error?: string }>();
  const refresh = useCallback(() => session.recent().then(setRecent), []);
  useEffect(() => void refresh(), [refresh]);
  const { openNew, openRecent } = store.getState();
  const closing = (action: () => unknown) => (): void => {
    close();
    action();
  };
  const remove = (id: string): Promise<void> =>
    session.remove(id).then(refresh, (error) => setRecent({ entries: recent?.entries ?? [], error: messageOf(error) }));

  return (
    <div className={styles.list}>
      <div className={styles.actions}>
        <Button icon={FilePlus2} autoFocus onClick={closing(openNew)}>
          New scenario
        </Button>
        <Button icon={Pencil} variant="ghost" onClick={closing(() => editObject('Scenario'))}>
          Title and notes
        </Button>
      </div>
      <h2>Recent</h2>
      {recent?.error && <Notice tone="warning">{recent.error}</Notice>}
      <ul aria-label="Recent scenarios" aria-busy={!recent}>
        {recent?.entries.map((entry) => (
          <Row
            key={entry.id}
            entry={entry}
            onOpen={closing(() => entry.current || openRecent(entry.id))}
            onDelete={() => remove(entry.id)}
          />
        ))}
      </ul>
      <p className={styles.note}>Whatever you edit or import is saved here, in this browser only.</p>
    </div>
  );
}

function Row({ entry, onOpen, onDelete }: { entry: Recent; onOpen(): void; onDelete(): void }): ReactNode {
  const [asking, setAsking] = useState(false);
  const title = titleOf(entry);
  const { objects, savedAt, current } = entry;
  if (asking) {
    return (
      <li className={styles.asking}>
        <span>Delete “{title}” for good?</span>
        <Button size="sm" autoFocus onClick={() => setAsking(false)}>
          Keep
        </Button>
        <Button size="sm" variant="danger" onClick={onDelete}>
          Delete
        </Button>
      </li>
    );
  }
  return (
    <li>
      <button type="button" className={styles.open} aria-current={current} onClick={onOpen}>
        <span className="truncate">{title}</span>
        <small>
          {counted(objects, 'object')} · {savedAt === undefined ? 'in this tab only' : WHEN.format(savedAt)}
        </small>
      </button>
      {current && <Badge tone="accent">Open</Badge>}
      <IconButton icon={Trash2} size="sm" label={`Delete ${title}`} onClick={() => setAsking(true)} />
    </li>
  );
}
