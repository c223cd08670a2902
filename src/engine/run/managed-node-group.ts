// EKS caps a node's pods only in a managed node group, and a scenario does not say whether a pool is one.
import { keyOf } from '../../scenario/objects.ts';
import type { Problem } from '../../scenario/types.ts';
import type { DoubtName } from '../../scenario/unmodelled.ts';
import type { World } from '../controllers/world.ts';
import type { NodeInfo } from '../state/node-info.ts';
import { PodStatus } from '../state/pod-info.ts';

const UNMODELLED: DoubtName = 'ManagedNodeGroup';

const capOf = ({ resolved }: NodeInfo): number => resolved.kubelet.preset?.managedMaxPods ?? Infinity;

/** The most pods that each node ever held, by its index. It counts back from the end, since a step may have thinned them. */
function peakPods({ cluster, journal: { events } }: World): number[] {
  const held = cluster.nodes.map(({ pods }) => pods.length);
  const peaks = [...held];
  for (let at = events.length - 1; at >= 0; at--) {
    const event = events[at];
    if (!(event instanceof PodStatus)) continue;
    if (event.node) held[event.node.index]--;
    const before = event.previous?.node;
    if (before) peaks[before.index] = Math.max(peaks[before.index], ++held[before.index]);
  }
  return peaks;
}

/** A doubt at the first node that passed the cap at any time. The run must be at its end. */
export function managedNodeGroupProblems(world: World): Problem[] {
  const uncapped = world.cluster.nodes.filter((node) => node.allocatable.pods > capOf(node));
  if (uncapped.length === 0) return [];
  const peaks = peakPods(world);
  const node = uncapped.find((one) => peaks[one.index] > capOf(one));
  if (!node) return [];
  const message = `${node.name} takes ${peaks[node.index]} pods, but in an EKS managed node group it would stop at ${capOf(node)}. List pods in its capacity: ${capOf(node)} for such a group, or else ${node.allocatable.pods}.`;
  return [{ severity: 'warning', object: keyOf(node.resolved.source), message, unmodelled: UNMODELLED }];
}
