import { BookOpen, Download, ExternalLink, Monitor, Moon, Redo2, Share2, Sun, Undo2, Upload } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useEffect, useState } from 'react';
import { EXAMPLE_NAMES } from '../../store/examples.ts';
import { client, store, useStore } from '../../store/index.ts';
import { Button, IconButton } from '../controls/Button.tsx';
import { Menu, type MenuItem } from '../controls/Menu.tsx';
import { ImportHost } from '../import/ImportHost.tsx';
import { openImport } from '../import/state.ts';
import styles from './Header.module.css';
import { MODIFIER, useUndoKeys } from './keys.ts';
import { PageNotices } from './PageNotices.tsx';
import { Switches } from './Switches.tsx';
import { TitleMenu } from './TitleMenu.tsx';
import { setTheme, useTheme } from './theme.ts';
import { titleOf } from './title.ts';

const ShareDialog = lazy(async () => ({ default: (await import('../share/ShareDialog.tsx')).ShareDialog }));
const ExportDialog = lazy(async () => ({ default: (await import('../export/ExportDialog.tsx')).ExportDialog }));

const THEMES = {
  system: { label: 'System', icon: Monitor },
  light: { label: 'Light', icon: Sun },
  dark: { label: 'Dark', icon: Moon },
};

export function Header(): ReactNode {
  const title = useStore((state) => (state.opened > 0 ? titleOf(state.scenario.spec) : ''));
  const embed = useStore((state) => state.view.embed);
  useUndoKeys();
  useEffect(() => {
    // Tab titles go into the browser's synced history too.
    document.title = title && !store.getState().scenario.spec.imported ? `${title} · Podfit` : 'Podfit';
  }, [title]);
  return (
    <header className={styles.header}>
      <div className={styles.bar}>
        <h1 className={styles.brand}>
          <img src="./icon.svg" alt="" />
          <span>Podfit</span>
        </h1>
        {embed ? <span className={`${styles.title} truncate`}>{title}</span> : title && <TitleMenu title={title} />}
        <Switches />
        <UndoRedo />
        <div className={styles.actions}>{embed ? <OpenInFull /> : <Actions />}</div>
      </div>
      <PageNotices />
      {!embed && <ImportHost />}
    </header>
  );
}

function UndoRedo(): ReactNode {
  const canUndo = useStore((state) => state.canUndo);
  const canRedo = useStore((state) => state.canRedo);
  const { undo, redo } = store.getState();
  return (
    <div className={styles.history}>
      <IconButton icon={Undo2} label="Undo" title={`Undo (${MODIFIER}Z)`} disabled={!canUndo} onClick={undo} />
      <IconButton icon={Redo2} label="Redo" title={`Redo (Shift+${MODIFIER}Z)`} disabled={!canRedo} onClick={redo} />
    </div>
  );
}

function Actions(): ReactNode {
  const theme = useTheme();
  const [sharing, setSharing] = useState(false);
  const [exporting, setExporting] = useState(false);
  const themes = (['system', 'light', 'dark'] as const).map((name) => ({
    ...THEMES[name],
    onSelect: () => setTheme(name),
  }));
  const examples = (): MenuItem[] =>
    EXAMPLE_NAMES.map((name) => ({ label: name, onSelect: () => store.getState().openExample(name) }));
  return (
    <>
      <Menu label={`Theme: ${THEMES[theme].label}`} icon={THEMES[theme].icon} items={themes} />
      <Menu label="Examples" variant="ghost" icon={BookOpen} items={examples} className={styles.collapsing}>
        <span>Examples</span>
      </Menu>
      <Button icon={Upload} className={styles.collapsing} onClick={openImport}>
        <span>Import</span>
      </Button>
      <Button icon={Download} className={styles.collapsing} onClick={() => setExporting(true)}>
        <span>Export</span>
      </Button>
      <Button icon={Share2} variant="primary" className={styles.collapsing} onClick={() => setSharing(true)}>
        <span>Share</span>
      </Button>
      <Suspense>{exporting && <ExportDialog onClose={() => setExporting(false)} />}</Suspense>
      <Suspense>{sharing && <ShareDialog onClose={() => setSharing(false)} />}</Suspense>
    </>
  );
}

function OpenInFull(): ReactNode {
  const open = async (): Promise<void> => {
    // Opened before the link is ready, while the click still counts as the user's.
    const tab = window.open();
    const { addressOf } = await import('../share/address.ts');
    const link = await client.command('share.link', {});
    if (tab) tab.location.href = addressOf(link, store.getState().view);
  };
  return (
    <Button icon={ExternalLink} className={styles.collapsing} onClick={open}>
      <span>Open in Podfit</span>
    </Button>
  );
}
