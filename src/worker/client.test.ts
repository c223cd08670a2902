import { expect, test, vi } from 'vitest';
import type { Run, Task } from '../engine/types.ts';
import { nextTurn } from '../scenario/next-turn.ts';
import type { Scenario } from '../scenario/types.ts';
import { Watch } from '../store/watch.ts';
import { connectWorker } from '../testing/worker.ts';
import { WorkerStopped } from './client.ts';
import type { RunStatus } from './protocol.ts';

const END = 10;

const titled = (title: string): Scenario => ({ spec: { title }, objects: [] });

/** The engine's place is taken by runs that the test can hold up: one stays unfinished while its title is in `held`. */
function setUp() {
  const held = new Set<string>();
  const log: string[] = [];
  const statuses: RunStatus[] = [];
  function* holding(name: string): Task<void> {
    log.push(`start ${name}`);
    try {
      while (held.has(name)) yield { done: 1, total: 2 };
    } finally {
      log.push(`${held.has(name) ? 'drop' : 'end'} ${name}`);
    }
  }
  function* startRun(scenario: Scenario): Task<Run> {
    if (scenario.spec.title === 'broken') throw new Error('It broke.');
    yield* holding(scenario.spec.title ?? '');
    const run = { scenario, length: END, position: END, seek: (position: number) => Object.assign(run, { position }) };
    return run as unknown as Run;
  }
  const queries = {
    where: (run: Run, tag = '') => `${run.scenario.spec.title}@${run.position}${tag}`,
    names: (run: Run) => run.scenario.objects.map((object) => 'metadata' in object && object.metadata.name),
    logged: (_: Run, tag: string) => log.push(`query ${tag}`) && tag,
    retitle: (run: Run, title: string) => ({ ...run.scenario, spec: { title } }),
    unclonable: () => () => {},
    *wander(run: Run): Task<string> {
      run.seek(3);
      yield* holding('wander');
      return queries.where(run);
    },
  };
  const worker = connectWorker({
    loadEngine: async (scenario) => () => startRun(scenario),
    queries: { test: async () => queries },
    commands: {},
  });
  worker.client.onRun = (status) => statuses.push(status);
  function watch(name: string, args?: unknown) {
    const watch = new Watch<unknown>(worker.client, `test.${name}`);
    const seen: unknown[] = [];
    watch.subscribe(
      () => watch.state.data !== undefined && watch.state.data !== seen.at(-1) && seen.push(watch.state.data),
    );
    watch.ask(args);
    const shows = (data: unknown) =>
      vi.waitFor(() => expect(watch.state).toMatchObject({ data, stale: false }), 10_000);
    return Object.assign(watch, { seen, shows });
  }
  const logs = (line: string) => vi.waitFor(() => expect(log).toContain(line), 10_000);
  return { ...worker, held, log, logs, statuses, watch };
}

test('a watch follows edits and the position, and is stale in between', async () => {
  const { client, watch } = setUp();
  client.update(titled('a'), undefined);
  const where = watch('where');
  await where.shows('a@10');
  const b = titled('b');
  client.update(b, 4);
  expect(where.state).toMatchObject({ data: 'a@10', stale: true });
  await where.shows('b@4');
  client.update(b, 99);
  await where.shows('b@10');
});

test('a long run reports progress and gives way to a newer edit', async () => {
  const { client, held, log, statuses, watch } = setUp();
  held.add('slow');
  client.update(titled('slow'), undefined);
  const where = watch('where');
  await vi.waitFor(() => expect(statuses.at(-1)?.progress).toEqual({ done: 1, total: 2 }), 10_000);
  client.update(titled('quick'), undefined);
  await where.shows('quick@10');
  expect(log).toEqual(['start slow', 'drop slow', 'start quick', 'end quick']);
  expect(where.seen).toEqual(['quick@10']);
});

test('a short run is finished and shown although a newer edit waits', async () => {
  const { client, held, log, watch } = setUp();
  // Time passes only as the clock is read, so the run stays short however busy the machine is.
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now++ / 100);
  held.add('first');
  client.update(titled('first'), undefined);
  const where = watch('where');
  while (!log.includes('start first')) await new Promise(setImmediate);
  client.update(titled('second'), undefined);
  await new Promise(setImmediate);
  held.clear();
  await where.shows('second@10');
  clock.mockRestore();
  expect(where.seen).toEqual(['first@10', 'second@10']);
});

test('answers never go backwards during a stream of edits', async () => {
  const { client, watch } = setUp();
  const where = watch('where');
  for (let edit = 100; edit < 300; edit++) {
    client.update(titled(String(edit)), undefined);
    if (edit % 3) await nextTurn();
    else await new Promise(setImmediate);
  }
  await where.shows('299@10');
  expect(where.seen).toEqual(where.seen.toSorted());
});

test('only the latest arguments are computed', async () => {
  const { client, held, log, logs, watch } = setUp();
  held.add('a');
  client.update(titled('a'), undefined);
  const logged = watch('logged', 'one');
  await logs('start a');
  logged.ask('two');
  logged.ask('three');
  await new Promise(setImmediate);
  held.clear();
  await logged.shows('three');
  expect(log.filter((line) => line.startsWith('query'))).toEqual(['query three']);
});

test('other queries never see where a paused task has left the run, and restart it only once', async () => {
  const { client, held, log, logs, watch } = setUp();
  held.add('wander');
  client.update(titled('a'), undefined);
  const wander = watch('wander');
  await logs('start wander');
  for (const tag of ['!', '?', '.']) expect(await client.call('once', 'test.where', tag)).toBe(`a@10${tag}`);
  await vi.waitFor(() => expect(wander.state.progress).toEqual({ done: 1, total: 2 }), 10_000);
  held.clear();
  await wander.shows('a@3');
  expect(log.filter((line) => line === 'start wander')).toHaveLength(2);
});

test('a task can be cancelled and tried again', async () => {
  const { client, held, logs, watch } = setUp();
  held.add('wander');
  client.update(titled('a'), undefined);
  const wander = watch('wander');
  await logs('start wander');
  wander.cancel();
  await logs('drop wander');
  expect(wander.state).toMatchObject({ cancelled: true, data: undefined });
  held.clear();
  wander.retry();
  await wander.shows('a@3');
});

test('when a run throws, the last good result stays, with a message', async () => {
  const { client, statuses, watch } = setUp();
  client.update(titled('good'), undefined);
  const where = watch('where');
  await where.shows('good@10');
  client.update(titled('broken'), undefined);
  await expect(client.call('once', 'test.where', '')).rejects.toThrow('It broke.');
  await vi.waitFor(() => expect(statuses.at(-1)).toEqual({ state: 'failed', error: 'It broke.' }), 10_000);
  expect(where.state).toMatchObject({ data: 'good@10', stale: true, error: undefined });
  client.update(titled('mended'), undefined);
  await where.shows('mended@10');
});

test('one query that fails leaves the others alone', async () => {
  const { client, watch } = setUp();
  const [bad, where] = [watch('unclonable'), watch('where')];
  client.update(titled('a'), undefined);
  await where.shows('a@10');
  expect(bad.state.error).toMatch(/could not be cloned/);
});

test('a dead worker is restarted with the scenario, even in the middle of a large transfer', async () => {
  const { client, kill, watch } = setUp();
  const names = Array.from({ length: 50_000 }, (_, index) => `ns-${index}`);
  const objects = names.map((name) => ({ apiVersion: 'v1', kind: 'Namespace' as const, metadata: { name } }));
  const where = watch('where');
  client.update({ spec: { title: 'a' }, objects }, 2);
  const pending = client.call('once', 'test.where', '');
  kill();
  await expect(pending).rejects.toBeInstanceOf(WorkerStopped);
  await where.shows('a@2');
  expect(await client.call('once', 'test.names', {})).toEqual(names);
});

test('a worker that keeps dying stays down until the next edit', async () => {
  const { client, kill, statuses, watch } = setUp();
  const where = watch('where');
  client.update(titled('a'), undefined);
  for (let death = 0; death < 3; death++) kill();
  expect(statuses.at(-1)).toMatchObject({ state: 'failed' });
  client.update(titled('b'), undefined);
  await where.shows('b@10');
});

test('a scenario made in the worker is not sent back to it', async () => {
  const { client, requests, watch } = setUp();
  client.update(titled('a'), undefined);
  await client.call('rewrite', 'test.retitle', 'b', { onScenario: (scenario) => client.update(scenario, undefined) });
  await watch('where').shows('b@10');
  expect(requests.findLast(({ type }) => type === 'scenario')).toMatchObject({ change: expect.any(Number) });
});
