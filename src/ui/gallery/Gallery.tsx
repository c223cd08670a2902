import { type MouseEvent, type ReactNode, useId } from 'react';
import { type Entry, LESSONS, SHELVES } from '../../examples/catalog.ts';
import { formatFragment } from '../../scenario/link.ts';
import { Dialog } from '../controls/Dialog.tsx';
import { moveFocus } from '../controls/focus.ts';
import styles from './Gallery.module.css';
import { openEntry } from './open.ts';
import { Picture } from './Picture.tsx';

/** A real link, so that it can be copied or opened in another tab. */
function Card({ entry, onClose }: { entry: Entry; onClose(): void }): ReactNode {
  const { name, title, line, tab } = entry;
  const id = useId();
  const number = LESSONS.indexOf(entry) + 1;
  const open = (event: MouseEvent): void => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    onClose();
    openEntry(entry);
  };
  return (
    <a
      href={formatFragment({ example: name, view: tab ? { tab } : {} })}
      aria-label={title}
      aria-describedby={id}
      className={styles.card}
      data-autofocus={number === 1 || undefined}
      onClick={open}
    >
      <Picture name={name} />
      {number > 0 && <span className={styles.number}>{number}</span>}
      <strong>{title}</strong>
      <span id={id} className={styles.line}>
        {line}
      </span>
    </a>
  );
}

export function Gallery({ onClose }: { onClose(): void }): ReactNode {
  return (
    <Dialog title="Examples" size="lg" className={styles.gallery} onClose={onClose}>
      {SHELVES.map(({ title, about, entries }) => (
        <section key={title} aria-label={title} className={styles.shelf}>
          <h3>{title}</h3>
          <p className="muted">{about}</p>
          <ul onKeyDown={(event) => moveFocus(event, 'a')}>
            {entries.map((entry) => (
              <li key={entry.name}>
                <Card entry={entry} onClose={onClose} />
              </li>
            ))}
          </ul>
        </section>
      ))}
    </Dialog>
  );
}
