// Finds the unneeded nodes: those that are little used, and whose pods all fit elsewhere once the earlier ones have gone.

import { ANNOTATION, LABEL } from '../../../scenario/names.ts';
import { labelOf } from '../../../scenario/selectors.ts';
import { counted } from '../../../scenario/words.ts';
import { NONE } from '../../collections.ts';
import type { Hold, PodMove } from '../../scaling-types.ts';
import type { NodeInfo } from '../../state/node-info.ts';
import type { PodInfo } from '../../state/pod-info.ts';
import { isDaemon } from '../pods.ts';
import { allowedBy, blockedBy, type DrainContext, mustMove } from './drainability.ts';
import { RoundRobin } from './dry-run.ts';
import type { Group } from './node-groups.ts';
import type { Loop } from './scale-up.ts';
import { GPU_UTILIZATION_THRESHOLD } from './settings.ts';

const GPU = 'nvidia.com/gpu';
const MAX_ORDERS = 4;

export interface Removable {
  node: NodeInfo;
  group: Group;
  /** With those that the removal of earlier nodes would send to it. */
  pods: readonly PodInfo[];
  /** A budget would let its pods go only one after another. */
  risky: boolean;
}

interface Removal {
  /** In the order that was tried last. */
  pods: readonly PodInfo[];
  moves: PodMove[];
  stuck?: PodInfo;
}

/** The greater share of CPU and memory that is requested; on a node with GPUs, only their share. */
function utilizationHold({ index, allocatable, pods }: NodeInfo, { dry, settings }: Loop): Hold | undefined {
  const isIgnored = (pod: PodInfo): boolean => settings.ignoreDaemonSetsUtilization && isDaemon(pod);
  const uncounted = pods.filter((pod) => pod.terminating || isIgnored(pod));
  const shareOf = (resource: string): number => {
    let [requested, available] = [dry.cluster.resources.column(resource).requested[index], allocatable[resource]];
    for (const pod of uncounted) {
      requested -= pod.requests[resource] ?? 0;
      if (isIgnored(pod)) available -= pod.requests[resource] ?? 0;
    }
    return requested / available || 0;
  };
  const resource = allocatable[GPU] > 0 ? GPU : shareOf('cpu') > shareOf('memory') ? 'cpu' : 'memory';
  const threshold = resource === GPU ? GPU_UTILIZATION_THRESHOLD : settings.scaleDownUtilizationThreshold;
  const share = shareOf(resource);
  if (share <= threshold) return undefined;
  const [used, limit] = [share, threshold].map((value) => `${Number((100 * value).toFixed(1))}%`);
  return {
    heldBy: 'utilization',
    detail: `${used} of its ${resource === 'cpu' ? 'CPU' : resource} is requested, which is above the threshold of ${limit}.`,
    message: 'NotUnderutilized',
  };
}

export const minSizeHold = ({ name, min }: Group): Hold => ({
  heldBy: 'rule',
  detail: `Its group, ${name}, may not go below ${counted(min, 'node')}.`,
  message: 'NodeGroupMinSizeReached',
});

/** Why the autoscaler does not even simulate the node's removal, if it does not. */
export function ineligibility(node: NodeInfo, group: Group, loop: Loop): Hold | undefined {
  if (group.nodes.length <= group.min) return minSizeHold(group);
  if (node.resolved.annotations?.[ANNOTATION.scaleDownDisabled] === 'true')
    return {
      heldBy: 'rule',
      detail: `It has the annotation ${ANNOTATION.scaleDownDisabled}.`,
      message: 'ScaleDownDisabledAnnotation',
    };
  return utilizationHold(node, loop);
}

/** Upstream's RemovalSimulator. Each removal that succeeds stays in the dry run, for the next to build on. */
export class RemovalSimulator {
  private readonly loop: Loop;
  private readonly context: DrainContext;
  private readonly anywhere: RoundRobin;
  private readonly gone = new Set<NodeInfo>();
  /** The same in order, and how many of them `hideEmptyDomains` has seen for each topology key. */
  private readonly order: NodeInfo[] = [];
  private checked = new Map<string, number>();

  constructor(loop: Loop, context: DrainContext) {
    this.loop = loop;
    this.context = context;
    this.anywhere = new RoundRobin(loop.dry, loop.nodes);
  }

  simulate(node: NodeInfo, group: Group): Removable | Hold {
    const { context } = this;
    const pods = podsToMove(node);
    for (const pod of pods) {
      const hold = blockedBy(pod, context);
      if (hold) return hold;
    }
    const { stuck } = this.remove(node, pods);
    if (stuck) {
      return {
        heldBy: 'room',
        pod: stuck.id,
        detail: `${stuck.id} would fit on no other node.`,
        message: 'NoPlaceToMovePods',
      };
    }
    const budgets = pods.flatMap((pod) => context.cluster.budgets.covering(pod.template));
    for (const budget of budgets) context.spent.set(budget, (context.spent.get(budget) ?? 0) + 1);
    return { node, group, pods, risky: budgets.some((budget) => allowedBy(budget, context) < 0) };
  }

  /** Where each pod would go, in the last order that `simulate` tries. */
  explain(node: NodeInfo): PodMove[] {
    const listed = podsToMove(node);
    const { moves, pods, stuck } = this.remove(node, listed);
    const all = stuck ? this.move(node, pods, false) : moves;
    return listed.map((pod) => all[pods.indexOf(pod)]);
  }

  /**
   * Upstream tries the pods in a random order, and in a new one every five minutes, so in time it finds a way that only
   * some orders do. Here a pod that is stuck goes first in the next try. A removal that fails is undone.
   */
  private remove(node: NodeInfo, pods: PodInfo[], tries = MAX_ORDERS): Removal {
    const [mark, checked] = [this.loop.dry.fork(), new Map(this.checked)];
    const moves = this.move(node, pods, true);
    const at = moves.findIndex(({ to }) => !to);
    if (at < 0) return { pods, moves };
    this.loop.dry.revert(mark);
    this.gone.delete(node);
    this.order.pop();
    this.checked = checked;
    const stuck = pods[at];
    if (tries === 1 || stuck.template === pods[0].template) return { pods, moves, stuck };
    return this.remove(node, [stuck, ...pods.toSpliced(at, 1)], tries - 1);
  }

  /** Takes the node away and finds its pods a place. */
  private move(node: NodeInfo, pods: readonly PodInfo[], stopAtFailure: boolean): PodMove[] {
    for (const pod of node.pods.toReversed()) this.loop.dry.lift(pod);
    this.gone.add(node);
    this.order.push(node);
    const moves: PodMove[] = [];
    for (const pod of pods) {
      this.hideEmptyDomains(pod);
      const target = this.anywhere.place(pod, this.gone);
      moves.push(
        target
          ? { pod: pod.id, to: { node: target.name } }
          : { pod: pod.id, to: null, detail: 'No other node can take it.' },
      );
      if (!target && stopAtFailure) break;
    }
    return moves;
  }

  /** Removing a node recompiles every plan, and matters only to spread over a domain that it leaves with no node. */
  private hideEmptyDomains({ spec }: PodInfo): void {
    const { dry } = this.loop;
    const { gone, order } = this;
    for (const { topologyKey: key, whenUnsatisfiable } of spec.topologySpreadConstraints ?? NONE) {
      if (whenUnsatisfiable === 'ScheduleAnyway') continue;
      const picky = key === LABEL.hostname || spec.nodeSelector || spec.affinity?.nodeAffinity;
      const id = `${picky ? 'all' : 'last'} ${key}`;
      for (let at = this.checked.get(id) ?? 0; at < order.length; at++) {
        const value = labelOf(order[at].labels, key);
        if (value === undefined) continue;
        const domain = picky ? [order[at]] : dry.cluster.nodesWith(key, value);
        if (domain.some((node) => node.present && !gone.has(node))) continue;
        for (const node of domain) if (node.present) dry.setPresent(node, false);
      }
      this.checked.set(id, order.length);
    }
  }
}

/** In the order of their making, which dry runs do not disturb as they do the node's own list. */
export const podsToMove = (node: NodeInfo): PodInfo[] => node.pods.filter(mustMove).sort((a, b) => a.serial - b.serial);
