import { type ReactNode, useEffect } from 'react';
import type { Region } from '../../scenario/types.ts';

/** Milliseconds for which a part may still be loading, or moving down as those above it load. */
const PATIENCE = 2000;
const RING = '3px solid var(--series-1)';
const PANELS: Region[] = ['scenario', 'inspector'];
const UNPADDED: Region[] = ['switches', 'summary', 'nodes'];

/** Scrolls only the part's own panel: `scrollIntoView` would also move a page that embeds this one. */
export function bringIntoView(part: Element | null | undefined): void {
  let panel = part?.parentElement;
  while (panel && getComputedStyle(panel).overflowY !== 'auto') panel = panel.parentElement;
  if (!part || !panel) return;
  const [inner, outer] = [part.getBoundingClientRect(), panel.getBoundingClientRect()];
  const above = inner.top - outer.top - (Number.parseFloat(getComputedStyle(panel).scrollPaddingTop) || 0);
  panel.scrollTop += Math.min(above, Math.max(0, inner.bottom - outer.bottom));
}

/** Rings a part of the screen, and brings it into view. */
export function Highlight({ region }: { region: Region }): ReactNode {
  const selector = `[data-region="${region}"]`;
  useEffect(() => {
    const reveal = (): void => bringIntoView(document.querySelector(selector));
    const observer = new MutationObserver(reveal);
    observer.observe(document.body, { childList: true, subtree: true });
    reveal();
    const over = AbortSignal.timeout(PATIENCE);
    const stop = (): void => observer.disconnect();
    over.onabort = stop;
    for (const type of ['wheel', 'pointerdown', 'keydown']) addEventListener(type, stop, { signal: over });
    return stop;
  }, [selector]);
  // A whole panel needs a border too, or its sticky heading would cover the outline.
  const border = PANELS.includes(region) ? `border: ${RING} !important;` : '';
  const offset = UNPADDED.includes(region) ? '3px' : '-3px';
  const rule = `outline: ${RING}; outline-offset: ${offset}; border-radius: var(--radius-md); ${border}`;
  return <style>{`${selector} { ${rule} }`}</style>;
}
