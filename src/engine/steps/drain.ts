import { idOf } from '../../scenario/names.ts';
import type { Step } from '../../scenario/types.ts';
import type { NodeInfo } from '../cluster/node-info.ts';
import type { PodInfo } from '../cluster/pod-info.ts';
import { plural } from '../collections.ts';
import type { World } from '../controllers/world.ts';
import type { Task } from '../types.ts';
import { setCordon } from './node-steps.ts';
import { done, nodesPhrase, type Outcome, presentNodes } from './outcome.ts';
import { podsInOrder } from './taint-eviction.ts';

type Drain = Extract<Step, { drain: unknown }>;

const isDaemon = ({ controller }: PodInfo): boolean => controller?.kind === 'DaemonSet';

/** Why kubectl would evict nothing from the node, in its words. */
function refusals(
  pods: readonly PodInfo[],
  { force, ignoreDaemonSets = true, deleteEmptyDirData = true }: Drain,
): string[] {
  const others = pods.filter((pod) => !isDaemon(pod));
  const groups: [boolean | undefined, string, PodInfo[]][] = [
    [ignoreDaemonSets, 'DaemonSet-managed Pods (use --ignore-daemonsets to ignore)', pods.filter(isDaemon)],
    [
      deleteEmptyDirData,
      'Pods with local storage (use --delete-emptydir-data to override)',
      others.filter(({ spec }) => spec.volumes?.some(({ emptyDir }) => emptyDir)),
    ],
    [
      force,
      'Pods that declare no controller (use --force to override)',
      others.filter(({ controller }) => !controller),
    ],
  ];
  return groups
    .filter(([allowed, , found]) => !allowed && found.length)
    .map(([, text, found]) => `cannot delete ${text}: ${found.map(({ id }) => id).join(', ')}`);
}

/** Why the eviction API would refuse the pod now. */
function budgetRefusal({ cluster }: World, { id, template }: PodInfo): string | undefined {
  const budgets = template.terminating ? [] : cluster.budgets.covering(template);
  if (budgets.length > 1) {
    const names = budgets.map(({ source }) => idOf(source)).join(', ');
    return `Pod ${id} has more than one PodDisruptionBudget (${names}), which the eviction subresource does not support.`;
  }
  const [budget] = budgets;
  if (!budget || budget.disruptionsAllowed > 0) return undefined;
  const figures = `needs ${budget.desiredHealthy} healthy pods and has ${budget.currentHealthy} currently`;
  return `Cannot evict pod ${id} as it would violate the pod's disruption budget. The disruption budget ${idOf(budget.source)} ${figures}.`;
}

/** Evicts what the budgets allow, lets the replacements start, and tries again. Returns what blocks it in the end. */
function* drainNode(world: World, node: NodeInfo, step: Drain, evicted: PodInfo[]): Task<string | undefined> {
  const pods = podsInOrder(node).filter(({ template }) => !template.mirror);
  const refused = refusals(pods, step);
  if (refused.length) return refused.join('; ');
  for (let left = pods.filter((pod) => !isDaemon(pod)); left.length > 0; ) {
    const before = evicted.length;
    for (const pod of left) {
      if (budgetRefusal(world, pod)) continue;
      world.evict(pod, 'Drained', `evicting pod ${pod.id}`);
      evicted.push(pod);
    }
    if (evicted.length === before) return budgetRefusal(world, left[0]);
    yield* world.settle(true);
    left = left.filter((pod) => pod.node === node);
  }
  return undefined;
}

/** As kubectl does: cordons all the nodes, then empties them one by one, and stops at the first that it cannot. */
export function* drain(world: World, step: Drain): Task<Outcome> {
  const nodes = presentNodes(world, step.drain);
  setCordon(world, nodes, true);
  const evicted: PodInfo[] = [];
  for (const node of nodes) {
    const blocker = yield* drainNode(world, node, step, evicted);
    if (!blocker) continue;
    const message = `unable to drain node "${node.name}": ${blocker}`;
    world.journal.record({
      type: 'Warning',
      reason: 'DrainBlocked',
      object: `node/${node.name}`,
      node: node.name,
      message,
    });
    return { outcome: 'blocked', message };
  }
  return done(`${nodesPhrase(nodes)} drained; ${plural(evicted.length, 'pod')} evicted.`);
}
