import type { Failure } from '../engine/explanation-types.ts';
import { targetOf } from '../engine/run/what-if/subjects.ts';
import type { NodeState, PodState, Run } from '../engine/types.ts';
import type { Amounts } from '../scenario/quantity.ts';
import { REMOVE_GATES, type Remedy, remediesFor, USE_DEFAULT_SCHEDULER, unitOf } from './remedies.ts';

/** All that stands between a Pending pod and one node. */
export interface Way {
  remedies: Remedy[];
  /** What is free there, of each resource that it is short of. */
  free: Amounts;
}

export const partsOf = ({ remedies, free }: Way): string[] => [
  ...remedies.map(({ title }) => title),
  ...Object.keys(free),
];

function wayOnto(pod: PodState, node: NodeState, failures: readonly Failure[]): Way | undefined {
  const [remedies, free] = [new Map<string, Remedy>(), {} as Amounts];
  for (const failure of failures) {
    const { shortfall } = failure;
    if (shortfall) {
      const { resource, needed } = shortfall;
      if (needed <= unitOf(resource) || !node.allocatable[resource]) return undefined;
      free[resource] = shortfall.free;
    } else {
      const found = remediesFor(failure, pod, node);
      if (!found) return undefined;
      for (const remedy of found) remedies.set(remedy.title, remedy);
    }
  }
  return { remedies: [...remedies.values()], free };
}

/** The shortest first. Of the nodes that need the same changes, the roomiest stands for all. */
export function waysFor(run: Run, pod: PodState): Way[] {
  if (pod.reason === 'SchedulingGated') return [{ remedies: [REMOVE_GATES], free: {} }];
  if (pod.reason === 'NoSuchScheduler') return [{ remedies: [USE_DEFAULT_SCHEDULER], free: {} }];
  if (pod.reason !== 'Unschedulable') return [];
  const room = ({ free }: Way): number => Math.min(...Object.keys(free).map((name) => free[name] / pod.requests[name]));
  const ways = new Map<string, Way>();
  for (const [place, failures] of run.failures(pod.id).entries()) {
    const node = run.nodes[place];
    const way = node.present && (targetOf(pod) ?? node) === node && wayOnto(pod, node, failures);
    const key = way && partsOf(way).sort().join();
    if (!way || !key) continue;
    const known = ways.get(key);
    if (!known || room(way) > room(known)) ways.set(key, way);
  }
  return [...ways.values()].sort((a, b) => partsOf(a).length - partsOf(b).length);
}
