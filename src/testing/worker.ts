import { Client } from '../worker/client.ts';
import { createHost, type HostOptions } from '../worker/host.ts';
import type { Reply, Request } from '../worker/protocol.ts';

export interface TestWorker {
  client: Client;
  /** Everything that the page has posted. */
  requests: Request[];
  kill(): void;
}

/** A client joined to a host in this thread. Messages are cloned and arrive later, as they do between threads. */
export function connectWorker(options: Omit<HostOptions, 'post'>): TestWorker {
  const requests: Request[] = [];
  let kill = (): void => {};
  const client = new Client((onReply, onDeath) => {
    let alive = true;
    const later =
      <Message>(deliver: (message: Message) => void) =>
      (message: Message): void => {
        const copy = structuredClone(message);
        setImmediate(() => alive && deliver(copy));
      };
    const send = later(createHost({ ...options, post: later<Reply>(onReply) }));
    kill = onDeath;
    return {
      post(request) {
        requests.push(request);
        send(request);
      },
      terminate() {
        alive = false;
      },
    };
  });
  return { client, requests, kill: () => kill() };
}
