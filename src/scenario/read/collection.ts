import { LIMITS } from '../limits.ts';
import { isWorkload, keyOf } from '../objects.ts';
import type { Problem, ScenarioObject } from '../types.ts';
import { counted, formatCount, quoted } from '../words.ts';
import { Refusal } from './problems.ts';

export type Place = Pick<Problem, 'file' | 'line'>;

function replicasOf(object: ScenarioObject): number {
  // What has an owner is counted there.
  if (!isWorkload(object) || object.metadata.ownerReferences || object.kind === 'DaemonSet') return 0;
  const spec = object.kind === 'CronJob' ? object.spec.jobTemplate.spec : object.spec;
  return ('replicas' in spec ? spec.replicas : 'parallelism' in spec ? spec.parallelism : undefined) ?? 1;
}

const nodesOf = (object: ScenarioObject): number =>
  object.kind === 'NodePool' ? object.spec.count : Number(object.kind === 'Node');

/** Keeps count of a scenario's size, and refuses it as soon as it passes a limit. */
export class Census {
  #objects = 0;
  #nodes = 0;
  #pods = 0;
  #replicas = 0;

  count(object: ScenarioObject, sign = 1): void {
    this.#objects += sign;
    this.#nodes += sign * nodesOf(object);
    this.#pods += object.kind === 'Pod' ? sign : 0;
    this.#replicas += sign * replicasOf(object);
    const refuse = (what: 'objects' | 'nodes' | 'pods'): never => {
      throw new Refusal(`This makes more than ${formatCount(LIMITS[what])} ${what}, which is the limit.`);
    };
    if (this.#objects > LIMITS.objects) refuse('objects');
    if (this.#nodes > LIMITS.nodes) refuse('nodes');
    // In a dump, the pods listed are the replicas.
    if (Math.max(this.#pods, this.#replicas) > LIMITS.pods) refuse('pods');
  }
}

function nodeNames(objects: readonly ScenarioObject[], names: Set<string>): void {
  for (const object of objects) {
    if (object.kind === 'Node') names.add(object.metadata.name);
    if (object.kind !== 'NodePool') continue;
    for (let index = 0; index < object.spec.count; index++) names.add(`${object.metadata.name}-${index}`);
  }
}

/** The objects read so far, each with its place. */
export class Collection {
  readonly objects: ScenarioObject[] = [];
  readonly census = new Census();
  readonly #places: Place[] = [];
  readonly #indexes = new Map<string, number>();

  /** A later object replaces its namesake, as with `kubectl apply`; the place of that one is returned. */
  add(object: ScenarioObject, place: Place): Place | undefined {
    const key = keyOf(object);
    const index = this.#indexes.get(key) ?? this.objects.length;
    const earlier: Place | undefined = this.#places[index];
    if (earlier) this.census.count(this.objects[index], -1);
    this.census.count(object);
    this.#indexes.set(key, index);
    this.objects[index] = object;
    this.#places[index] = place;
    return earlier;
  }

  /** A problem for each node that unfinished pods name, and that is neither here nor among `others`. */
  absentNodes(others: readonly ScenarioObject[]): Problem[] {
    const names = new Set<string>();
    nodeNames(this.objects, names);
    nodeNames(others, names);
    const strays = new Map<string, { index: number; count: number }>();
    for (const [index, object] of this.objects.entries()) {
      if (object.kind !== 'Pod' || !object.spec.nodeName || names.has(object.spec.nodeName)) continue;
      if (object.status?.phase === 'Succeeded' || object.status?.phase === 'Failed') continue;
      const stray = strays.get(object.spec.nodeName) ?? { index, count: 0 };
      stray.count++;
      strays.set(object.spec.nodeName, stray);
    }
    return Array.from(strays, ([node, { index, count }]) => ({
      severity: 'warning',
      message: `This pod${count > 1 ? ` and ${counted(count - 1, 'other')} are` : ' is'} on the node ${quoted(node)}, which is not in the scenario. Import the nodes too, or remove nodeName to have the scheduler choose.`,
      ...this.#places[index],
      object: keyOf(this.objects[index]),
      field: 'spec.nodeName',
    }));
  }
}
