import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { session, store } from './store/index.ts';
import { browserTab } from './store/tab.ts';
import { App } from './ui/App.tsx';
import { startOffline } from './ui/offline/start.ts';

void session.start();
startOffline();
// Also fires when only the fragment changes.
addEventListener('popstate', () => void session.follow());
addEventListener('beforeunload', (event) => session.atRisk && event.preventDefault());
addEventListener('pagehide', () => session.stash());
// A page that the browser kept alive still has what it stashed.
addEventListener('pageshow', ({ persisted }) => persisted && browserTab.unstash());
document.addEventListener('visibilitychange', () => document.hidden && void session.settle());
// For styles, tests and benchmarks to see whether the result is current.
store.subscribe(({ run }) => document.documentElement.setAttribute('data-run', run.state));

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
