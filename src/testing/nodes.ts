import { type ResolvedNode, resolveNodes } from '../engine/kubelet/nodes.ts';
import { readScenario } from '../scenario/read/index.ts';
import type { KubernetesVersion, Scenario } from '../scenario/types.ts';

export const [MI, GI] = [2 ** 20, 2 ** 30];
export const CAPACITY = { cpu: '4', memory: '16Gi', 'ephemeral-storage': '100Gi' };

const podfit = (kind: string, name: string, spec: object): object => ({
  apiVersion: 'podfit/v1',
  kind,
  metadata: { name },
  spec,
});

export const pool = (spec: object = { capacity: CAPACITY }, name = 'general'): object => podfit('NodePool', name, spec);
export const reservation = (spec: object, name = 'reserved'): object => podfit('Reservation', name, spec);
export const node = (name: string, status: object, labels?: object): object => ({
  apiVersion: 'v1',
  kind: 'Node',
  metadata: { name, labels },
  status,
});

export const textOf = (objects: object[]): string => objects.map((object) => JSON.stringify(object)).join('\n---\n');

/** The objects as the reader gives them. Throws if it finds an error. */
export function scenarioOf(objects: object[], kubernetesVersion: KubernetesVersion = '1.34'): Scenario {
  const { scenario, problems } = readScenario(textOf(objects));
  const error = problems.find(({ severity }) => severity === 'error');
  if (error) throw new Error(error.message);
  return { ...scenario, spec: { kubernetesVersion } };
}

export const resolve = (objects: object[], version: KubernetesVersion = '1.34'): ReturnType<typeof resolveNodes> =>
  resolveNodes(scenarioOf(objects).objects, version);

/** A node of a pool with these kubelet settings. */
export const withSettings = (kubelet: object, version?: KubernetesVersion, capacity: object = CAPACITY): ResolvedNode =>
  resolve([pool({ capacity }), reservation({ kubelet })], version).nodes[0];
