import type { ReactNode } from 'react';
import { useSettled } from './steady.ts';

/** Reads `text` to a screen reader whenever it changes and then holds still. */
export function Announcement({ label, text }: { label: string; text: string }): ReactNode {
  return (
    <p role="status" aria-label={label} className="sr-only">
      {useSettled(text, 400)}
    </p>
  );
}
