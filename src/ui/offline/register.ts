/// <reference types="vite-plugin-pwa/vanillajs" />
import { registerSW } from 'virtual:pwa-register';
import { session, store } from '../../store/index.ts';

const HOUR = 3_600_000;

/** Runs `leave` once the open scenario is saved, and not at all if it could be lost. */
async function afterSaving(leave: () => unknown): Promise<void> {
  await session.settle();
  if (!session.atRisk) return void leave();
  const message = 'Your edits could not be saved, so Podfit was not reloaded. Use Share to keep a file, then reload.';
  store.getState().notify({ topic: 'reload', tone: 'warning', message });
}

function offer(message: string, leave: () => unknown): void {
  const actions = [{ label: 'Reload', run: () => void afterSaving(leave) }];
  store.getState().notify({ topic: 'update', tone: 'accent', message, actions });
}

/** Keeps a copy of the app for use offline. A new release waits until the user asks for it, or closes every tab. */
export function keepOffline(): void {
  let asked = false;
  const reload = (): void => location.reload();
  const update = registerSW({
    immediate: true,
    onNeedRefresh: () =>
      offer('A new version of Podfit is ready. Reloading keeps your scenario.', async () => {
        asked = true;
        // With no worker in charge yet, the new one does not wait.
        if ((await navigator.serviceWorker.getRegistration())?.waiting) await update();
        else reload();
      }),
    // Reloading is left to the listener below, which also hears of it in the tab of the very first visit.
    onNeedReload() {},
    onRegisteredSW(_, registration) {
      if (!registration) return;
      // A tab can stay open for weeks. Offline, the check fails, and the next one is soon enough.
      setInterval(() => registration.update().catch(() => {}), HOUR);
      let controlled = navigator.serviceWorker.controller !== null;
      navigator.serviceWorker.addEventListener('controllerchange', () => {
        if (asked) void afterSaving(reload);
        else if (controlled) offer('Podfit was updated in another tab. Reload to use the new version here.', reload);
        controlled = true;
      });
    },
  });
}
