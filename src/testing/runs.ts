// Reads and plays what the builders make, and says how it ended.
import { type ResolvedNode, resolveNodes } from '../engine/kubelet/nodes.ts';
import { simulate } from '../engine/run/simulate.ts';
import { trying } from '../engine/run/what-if/trial.ts';
import { finish } from '../engine/task.ts';
import type { Run, Simulation } from '../engine/types.ts';
import { readScenario } from '../scenario/read/index.ts';
import type { KubernetesVersion, Scenario, Step } from '../scenario/types.ts';
import { CAPACITY, pool, reservation } from './builders.ts';

/** One of each era. */
export const VERSIONS = ['1.34', '1.9'] as const;

export const textOf = (objects: object[]): string => objects.map((object) => JSON.stringify(object)).join('\n---\n');

/** As the reader gives it. Throws if it finds an error. */
export function scenarioOf(objects: object[], spec: object = {}): Scenario {
  const { scenario, problems } = readScenario(
    textOf([{ apiVersion: 'podfit/v1', kind: 'Scenario', spec }, ...objects]),
  );
  const error = problems.find(({ severity }) => severity === 'error');
  if (error) throw new Error(error.message);
  return scenario;
}

export const play = (objects: object[], spec?: object): Simulation => simulate(scenarioOf(objects, spec));

export const played = (kubernetesVersion: string, objects: object[], ...steps: object[]): Simulation =>
  play(objects, { kubernetesVersion, steps });

/** What `read` gives after further steps, which are then taken back. */
export const branched = <Result>(run: Run, steps: Step[], read: () => Result): Result =>
  finish(
    trying(run, function* (trial) {
      yield* trial.playAll(steps);
      return read();
    }),
  );

export const resolve = (objects: object[], version: KubernetesVersion = '1.34'): ReturnType<typeof resolveNodes> =>
  resolveNodes(scenarioOf(objects).objects, version);

/** A node of a pool with these kubelet settings. */
export const withSettings = (kubelet: object, version?: KubernetesVersion, capacity: object = CAPACITY): ResolvedNode =>
  resolve([pool({ capacity }), reservation({ kubelet })], version).nodes[0];

/** Each pod's node, or else its reason, by name. */
export const fates = ({ pods }: Simulation): Record<string, string | undefined> =>
  Object.fromEntries(pods.map(({ id, node, reason }) => [id.replace('default/', ''), node ?? reason]));

/** Where the pods whose names start so have ended up: nodes' names and `Pending`, sorted. */
export const whereAre = ({ pods }: Simulation, prefix = ''): string[] =>
  pods
    .filter(({ id, phase }) => phase !== 'Gone' && id.startsWith(`default/${prefix}`))
    .map(({ node }) => node ?? 'Pending')
    .sort();

export const pendingIn = ({ pods }: Simulation): string[] =>
  pods.filter(({ phase }) => phase === 'Pending').map(({ id }) => id);

export const pendingCount = ({ pods }: Simulation): number => pods.filter(({ phase }) => phase === 'Pending').length;

/** Each action as `+type` or `+pool` for a node added and `-name` for one removed. */
export const deeds = ({ scaling }: Simulation): string[] =>
  scaling.map(({ added, removed }) =>
    [
      ...added.map((node) => `+${node.instanceType ?? node.pool}`).sort(),
      ...removed.map((name) => `-${name}`).sort(),
    ].join(' '),
  );

/** All that an analysis must leave as it found it. */
export const stateOf = ({ run }: Simulation): unknown => ({
  at: [run.position, run.length],
  nodes: run.nodes.map(({ name, present, requested, taints, pods }) => [
    name,
    present,
    requested,
    taints,
    pods.map(({ id }) => id).sort(),
  ]),
  pods: run.pods.map(({ id, phase, node: host, message }) => [id, phase, host?.name, message]),
});
