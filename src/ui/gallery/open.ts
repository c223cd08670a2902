import type { Entry } from '../../examples/catalog.ts';
import { store } from '../../store/index.ts';

/** Opens an example where it is best seen, with its notes on what to try. A presentation carries on. */
export async function openEntry({ name, title, tab }: Entry): Promise<void> {
  const { view, openExample, notify } = store.getState();
  await openExample(name, { ...(tab && { tab }), ...(view.present && { present: true }) });
  const { spec } = store.getState().scenario;
  if (spec.title === title && spec.notes) notify({ topic: 'open', tone: 'accent', message: spec.notes });
}
