import type { Entry } from '../../examples/catalog.ts';
import { store } from '../../store/index.ts';

/** Opens an example where it is best seen. A presentation carries on. */
export function openEntry({ name, tab }: Entry): void {
  const { view, openExample } = store.getState();
  void openExample(name, { ...(tab && { tab }), ...(view.present && { present: true }) });
}
