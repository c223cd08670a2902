import { Command, Minimize2, Presentation, SlidersHorizontal } from 'lucide-react';
import type { ReactNode } from 'react';
import { useStore } from '../../store/index.ts';
import { IconButton } from '../controls/Button.tsx';
import { MODIFIER } from '../header/keys.ts';
import { openOverlay } from '../palette/overlay.ts';
import styles from './ModeActions.module.css';
import { isPaged, setEditor, setPresenting, showsEditor } from './mode.ts';

/** The header's buttons for the scenario panel, the command palette and presenting. */
export function ModeActions(): ReactNode {
  const paged = useStore(isPaged);
  const editing = useStore(showsEditor);
  const present = useStore(({ view }) => view.present);
  const embed = useStore(({ view }) => view.embed);
  return (
    <div className={styles.modes}>
      {paged && (
        <IconButton
          icon={SlidersHorizontal}
          label="Edit the scenario"
          aria-pressed={editing}
          className={styles.wide}
          onClick={() => setEditor(!editing)}
        />
      )}
      {!embed && (
        <>
          <IconButton
            icon={Command}
            label="Commands"
            title={`Commands (${MODIFIER}K)`}
            className={styles.wide}
            onClick={() => openOverlay('palette')}
          />
          <IconButton
            icon={present ? Minimize2 : Presentation}
            label={present ? 'Stop presenting' : 'Present'}
            className={present ? undefined : styles.wide}
            onClick={() => setPresenting(!present)}
          />
        </>
      )}
    </div>
  );
}
