// EKS caps a node's pods only in a managed node group, and a scenario does not say whether a pool is one.
import { keyOf } from '../../scenario/objects.ts';
import { remember } from '../../scenario/remember.ts';
import type { Problem } from '../../scenario/types.ts';
import type { DoubtName } from '../../scenario/unmodelled.ts';
import type { World } from '../controllers/world.ts';
import type { ResolvedNode } from '../resolved-node.ts';
import type { NodeInfo } from '../state/node-info.ts';
import { PodStatus } from '../state/pod-info.ts';

const UNMODELLED: DoubtName = 'ManagedNodeGroup';

/** Infinite for a node that is not of EKS, or whose limit is stated. */
export const managedCapOf = ({ kubelet }: ResolvedNode): number => kubelet.preset?.managedMaxPods ?? Infinity;

const isUncapped = (node: NodeInfo): boolean => node.allocatable.pods > managedCapOf(node.resolved);

interface PodCount {
  held: number;
  peak: number;
}

const countOn = ({ pods }: NodeInfo): PodCount => ({ held: pods.length, peak: pods.length });

/** The most pods that each node held since the position `from`. It counts back, since a step may have thinned them. */
function peakPods({ journal: { events } }: World, from: number, nodes: readonly NodeInfo[]): Map<NodeInfo, PodCount> {
  const counts = new Map(nodes.filter(isUncapped).map((node) => [node, countOn(node)]));
  function undo(node: NodeInfo | null | undefined, change: number): void {
    if (!node || !isUncapped(node)) return;
    const count = remember(counts, node, countOn);
    count.held -= change;
    count.peak = Math.max(count.peak, count.held);
  }
  for (let at = events.length - 1; at >= from; at--) {
    const event = events[at];
    if (!(event instanceof PodStatus)) continue;
    undo(event.node, 1);
    undo(event.previous?.node, -1);
  }
  return counts;
}

/** A doubt at a node past the cap, among those whose pods have changed since `from`, and `nodes`. The run must be at its end. */
export function pastTheCapSince(world: World, from: number, nodes: readonly NodeInfo[]): Problem[] {
  for (const [node, { peak }] of peakPods(world, from, nodes)) {
    const cap = managedCapOf(node.resolved);
    if (peak <= cap) continue;
    const message = `${node.name} takes ${peak} pods, but in an EKS managed node group it would stop at ${cap}. List pods in its capacity: ${cap} for such a group, or else ${node.allocatable.pods}.`;
    return [{ severity: 'warning', object: keyOf(node.resolved.source), message, unmodelled: UNMODELLED }];
  }
  return [];
}

/** The same for the whole run. */
export const managedNodeGroupProblems = (world: World): Problem[] =>
  world.cluster.nodes.some(isUncapped) ? pastTheCapSince(world, 0, world.cluster.nodes) : [];
