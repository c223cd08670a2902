import { COMMANDS } from './commands/index.ts';
import { loadEngine } from './engine.ts';
import { createHost } from './host.ts';
import { QUERIES } from './queries/index.ts';

const receive = createHost({ loadEngine, queries: QUERIES, commands: COMMANDS, post: (reply) => postMessage(reply) });
addEventListener('message', ({ data }) => receive(data));

// Held for as long as this worker lives; the page waits for it to learn of a death. Plain HTTP has no locks.
const lock = `podfit-worker-${Math.random()}`;
navigator.locks
  ?.request(lock, () => {
    postMessage(lock);
    return new Promise(() => {});
  })
  // Refused where storage is blocked.
  .catch(() => {});
