import type { Spawn } from './client.ts';

export const spawnWorker: Spawn = (onReply, onDeath) => {
  const worker = new Worker(new URL('./main.ts', import.meta.url), { type: 'module' });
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
