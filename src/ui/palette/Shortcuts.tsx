import type { ReactNode } from 'react';
import { Dialog } from '../controls/Dialog.tsx';
import { MODIFIER } from '../header/keys.ts';
import styles from './Palette.module.css';

/** What each does, then its keys. */
const SHORTCUTS: Record<string, string[][]> = {
  Anywhere: [
    ['Open the command palette', `${MODIFIER}K`],
    ['Undo', `${MODIFIER}Z`],
    ['Redo', `Shift+${MODIFIER}Z`],
    ['Import what was copied', `${MODIFIER}V`],
    ['Show this list', '?'],
  ],
  Presenting: [
    ['Start or stop', 'Shift+P'],
    ['Reveal the answer, or turn the page', 'Page Down'],
    ['Turn back', 'Page Up'],
    ['Stop', 'Esc'],
  ],
  'On a pod': [
    ['Go to the next or previous pod', '←', '→'],
    ['Move it to another node', 'M'],
    ['Put it back', 'Esc'],
  ],
  'On the map': [
    ['Go from node to node', '←', '↑', '→', '↓'],
    ['Select the node', 'Enter'],
    ['Zoom', '+', '−'],
  ],
  'On the timeline': [
    ['Previous or next event', '←', '→'],
    ['Previous or next step', 'Page Down', 'Page Up'],
    ['Start or end', 'Home', 'End'],
  ],
};

export function Shortcuts({ onClose }: { onClose(): void }): ReactNode {
  return (
    <Dialog title="Keyboard shortcuts" className={styles.wide} onClose={onClose}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: on a small screen it scrolls, and holds nothing to focus */}
      <div tabIndex={0} className={styles.shortcuts}>
        {Object.entries(SHORTCUTS).map(([title, rows]) => (
          <section key={title}>
            <h3>{title}</h3>
            <dl>
              {rows.map(([does, ...keys]) => (
                <div key={does}>
                  <dt>{does}</dt>
                  <dd>
                    {keys.map((key) => (
                      <kbd key={key}>{key}</kbd>
                    ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
