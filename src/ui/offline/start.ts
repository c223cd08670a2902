import { store } from '../../store/index.ts';

/** Milliseconds after the first result, so that fetching the rest of the app competes with nothing. */
const DELAY = 1500;

/** An embedded page stores nothing on the reader's machine that they did not ask for. */
export function startOffline(): void {
  const stop = store.subscribe(({ opened, run, view }) => {
    if (opened === 0 || run.state === 'running') return;
    stop();
    if (view.embed) return;
    // If the network has gone already, the next visit tries again.
    setTimeout(
      () =>
        import('./register.ts').then(
          ({ keepOffline }) => keepOffline(),
          () => {},
        ),
      DELAY,
    );
  });
}
