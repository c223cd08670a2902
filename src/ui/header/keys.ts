import { useEffect } from 'react';
import { store } from '../../store/index.ts';

const TEXT_ENTRY = 'textarea, [contenteditable=true], input:not([type=range], [type=radio], [type=checkbox])';

/** Whether a key or a paste belongs to a text field or an open dialog, rather than to the page. */
export const isTaken = ({ target, defaultPrevented }: Event): boolean =>
  defaultPrevented ||
  (target instanceof Element && target.closest(TEXT_ENTRY) !== null) ||
  document.querySelector('dialog[open]') !== null;

export const MODIFIER = /Mac|iPhone|iPad/.test(navigator.platform) ? '⌘' : 'Ctrl+';

function onKeyDown(event: KeyboardEvent): void {
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || isTaken(event)) return;
  if (key !== 'z' && !(key === 'y' && event.ctrlKey)) return;
  event.preventDefault();
  if (key === 'z' && !event.shiftKey) store.getState().undo();
  else store.getState().redo();
}

export function useUndoKeys(): void {
  useEffect(() => {
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);
}
