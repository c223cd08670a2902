import type { Spawn } from './client.ts';
import workerUrl from './main.ts?worker&url';

// A worker loaded from a file obeys only that file's headers. One started from a blob inherits the page's
// Content-Security-Policy, on any host.
const starter = new Blob([`import ${JSON.stringify(new URL(workerUrl, import.meta.url))};`], {
  type: 'text/javascript',
});
const starterUrl = URL.createObjectURL(starter);

export const spawnWorker: Spawn = (onReply, onDeath) => {
  const worker = new Worker(starterUrl, { type: 'module' });
  worker.onerror = (event) => {
    event.preventDefault();
    onDeath();
  };
  worker.onmessage = ({ data }) => {
    // A worker that is killed raises no event, but it lets go of the lock that it names in its first message.
    if (typeof data === 'string') void navigator.locks.request(data, onDeath);
    else onReply(data);
  };
  return { post: (request) => worker.postMessage(request), terminate: () => worker.terminate() };
};
