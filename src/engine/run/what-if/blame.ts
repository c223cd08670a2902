import type { Failure } from '../../explanation-types.ts';
import { failuresOn } from '../../scheduler/explain.ts';
import type { PodInfo } from '../../state/pod-info.ts';
import type { Template } from '../../state/template.ts';
import type { PodState, Run } from '../../types.ts';
import { worldOf } from './world-of.ts';

export interface Blame extends Pick<Failure, 'cause' | 'detail'> {
  /** The node that comes closest, if one does. `detail` then starts with its name. */
  node?: string;
}

/**
 * How far a failure puts a node from taking the pod. A taint or a selector says that the node was never meant for
 * it, so a rule that counts other pods is the likelier story.
 */
const DISTANCE = { capacity: 1, volume: 100, neighbours: 10_000, rule: 1_000_000 };

/** Once this many nodes lack only room, the cause is settled, and the rest of a large cluster is not searched. */
const ENOUGH_NODES = 50;

/** The largest share of any of its requests that the node lacks: less than one unit of distance. */
function shortfallOn({ demand }: Template, node: number): number {
  let worst = 0;
  for (const { column, requested } of demand.charges)
    if (requested > 0) worst = Math.max(worst, 1 - column.free(node) / requested);
  return Math.min(worst, 1) / 2;
}

/**
 * What keeps the pod Pending, judged by the node that comes closest to taking it. If some node lacks only room,
 * capacity is at fault; otherwise a volume is, if no node can reach it or nothing else is in the way; otherwise a rule.
 */
export function blame(run: Run, pod: PodState): Blame {
  const { cluster, loop } = worldOf(run);
  const { nodes, order } = cluster;
  const plan = loop.scheduler.planOf((pod as PodInfo).template);
  const { filters, rejection, template } = plan;
  if (order.every((index) => nodes[index].unreachable)) return { cause: 'capacity', detail: 'no node is left' };
  if (rejection) return { cause: rejection.cause, detail: rejection.detail };
  // Describing a failure costs far more than finding it, and all of one filter's have the same cause.
  const causes: Failure['cause'][] = [];
  let [closest, least, lackingRoom, reachesVolume] = [0, Number.POSITIVE_INFINITY, 0, false];
  for (let place = 0; place < order.length && lackingRoom < ENOUGH_NODES; place++) {
    const index = order[place];
    if (nodes[index].unreachable) continue;
    let distance = 0;
    let isCutOff = false;
    for (let at = 0; at < filters.length; at++) {
      const { filter } = filters[at];
      const code = filter.check(index);
      if (code === 0) continue;
      causes[at] ??= filter.describe(nodes[index], code)[0].cause;
      distance += DISTANCE[causes[at] === 'rule' && !filter.local ? 'neighbours' : causes[at]];
      isCutOff ||= causes[at] === 'volume';
    }
    reachesVolume ||= !isCutOff;
    if (distance < DISTANCE.volume) {
      lackingRoom++;
      distance += shortfallOn(template, index);
    }
    if (distance < least) [closest, least] = [index, distance];
  }
  const node = nodes[closest];
  const cause = lackingRoom > 0 ? 'capacity' : least < DISTANCE.neighbours || !reachesVolume ? 'volume' : 'rule';
  const found = failuresOn(cluster, plan, node).find((failure) => failure.cause === cause);
  return { cause, node: node.name, detail: `${node.name}: ${found?.detail ?? 'its room is promised to another pod'}` };
}
