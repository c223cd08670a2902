import { type ChildProcess, spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { basename } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

export const LOOPBACK = '127.0.0.1';
const PATIENCE_MS = 120_000;
const KEPT_LINES = 50_000;

const children = new Set<ChildProcess>();
process.on('exit', () => {
  for (const child of children) child.kill('SIGKILL');
});
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(1));

/** A server that ends with this process at the latest, and whose log can be followed. */
export class Daemon {
  readonly #child: ChildProcess;
  readonly #closed: Promise<unknown>;
  readonly #news = new EventEmitter();
  #unread: string[] = [];

  constructor(program: string, flags: Record<string, string | number | boolean>, env: NodeJS.ProcessEnv = {}) {
    const args = Object.entries(flags).map(([name, value]) => `--${name}=${value}`);
    const child = spawn(program, args, { stdio: ['ignore', 'ignore', 'pipe'], env });
    children.add(child);
    this.#child = child;
    this.#closed = once(child, 'close').then(() => {
      children.delete(child);
      this.#news.emit('news');
    });
    createInterface({ input: child.stderr }).on('line', (line) => {
      if (this.#unread.push(line) > 2 * KEPT_LINES) this.#unread = this.#unread.slice(KEPT_LINES);
      this.#news.emit('news');
    });
  }

  assertAlive(): void {
    if (!children.has(this.#child)) throw this.#failure('exited');
  }

  /** The unread lines, up to and including the first that matches. */
  async readThrough(pattern: RegExp): Promise<string[]> {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    for (let index = 0; ; index++) {
      while (index >= this.#unread.length) {
        this.assertAlive();
        await once(this.#news, 'news', { signal }).catch(() => {
          throw this.#failure(`never logged ${pattern}`);
        });
      }
      if (pattern.test(this.#unread[index])) return this.#unread.splice(0, index + 1);
    }
  }

  async stop(): Promise<void> {
    this.#child.kill('SIGKILL');
    await this.#closed;
  }

  #failure(what: string): Error {
    return new Error([`${basename(this.#child.spawnfile)} ${what}:`, ...this.#unread.slice(-5)].join('\n'));
  }
}

/** Asks again, less and less often, until there is an answer. */
export async function eventually<Value>(what: string, ask: () => Promise<Value | undefined | false>): Promise<Value> {
  const deadline = Date.now() + PATIENCE_MS;
  for (let pause = 2; Date.now() < deadline; pause = Math.min(2 * pause, 250)) {
    await sleep(pause);
    const value = await ask();
    if (value) return value;
  }
  throw new Error(`Gave up waiting for ${what}.`);
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, LOOPBACK);
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
