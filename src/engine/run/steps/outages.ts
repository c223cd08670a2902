import { TAINT } from '../../../scenario/names.ts';
import { formatLabels } from '../../../scenario/selectors.ts';
import type { Labels } from '../../../scenario/types.ts';
import { counted } from '../../../scenario/words.ts';
import type { World } from '../../controllers/world.ts';
import { ScenarioError } from '../../errors.ts';
import { type NodeInfo, statusNotice, withCondition } from '../../state/node-info.ts';
import { bySerial, PodStatus } from '../../state/pod-info.ts';
import { done, nodesPhrase, type StepOf, type StepOutcome } from './outcome.ts';
import { isSelected } from './selecting.ts';

const podsOn = (nodes: readonly NodeInfo[]): number => nodes.reduce((sum, { pods }) => sum + pods.length, 0);

/** The kubelets fall silent. The nodes stay in the cluster, and the node controller does the rest. */
export function fail(world: World, nodes: readonly NodeInfo[], labels?: Labels): StepOutcome {
  if (labels) world.journal.assign(world, 'outages', [...world.outages, labels]);
  for (const node of nodes) {
    if (node.settings.silenced) continue;
    const conditions = withCondition(node.settings, { type: 'Ready', status: 'Unknown' });
    const notice = { ...statusNotice(node, 'NodeNotReady'), type: 'Warning' as const };
    world.configure(node, { conditions, silenced: true, evictionsHeld: true }, notice);
  }
  world.manager.reconcile();
  const held = nodes.some(({ settings }) => settings.evictionsHeld)
    ? ' So many nodes are down that the node controller holds back their evictions.'
    : '';
  return done(`${nodesPhrase(nodes)} failed with ${counted(podsOn(nodes), 'pod')}.${held}`);
}

export function remove(world: World, nodes: readonly NodeInfo[]): StepOutcome {
  const pods = podsOn(nodes);
  for (const node of nodes) world.deleteNode(node);
  return done(`${nodesPhrase(nodes)} removed with ${counted(pods, 'pod')}.`);
}

/** The kubelet reports again: it stops the pods that were deleted meanwhile, and the others are ready once more. */
function reconnect(world: World, node: NodeInfo): void {
  const { settings, resolved } = node;
  const wasListedSo = resolved.conditions.some(({ type, status }) => type === 'Ready' && status === 'Unknown');
  const conditions = wasListedSo
    ? withCondition(settings, { type: 'Ready', status: 'True' })
    : [
        ...settings.conditions.filter(({ type }) => type !== 'Ready'),
        ...resolved.conditions.filter(({ type }) => type === 'Ready'),
      ];
  const taints = settings.taints.filter(({ key }) => key !== TAINT.unreachable);
  world.configure(node, { conditions, taints, silenced: false, evictionsHeld: false }, statusNotice(node, 'NodeReady'));
  for (const pod of node.pods.toSorted(bySerial)) {
    if (pod.terminating) world.kubelets.stop(pod);
    else if (wasListedSo || pod.status?.outcome !== 'listed') world.kubelets.restart(pod);
  }
}

export function restore(world: World, { restore: labels }: StepOf<'restore'>): StepOutcome {
  const { cluster } = world;
  const nodes = cluster.nodesByName.filter(
    (node) => node.unreachable && cluster.node(node.name) === node && isSelected(node, labels),
  );
  if (nodes.length === 0)
    throw new ScenarioError(
      Object.keys(labels).length ? `No failed node has the labels ${formatLabels(labels)}.` : 'No node has failed.',
    );
  const isOver = (outage: Labels): boolean => nodes.some((node) => isSelected(node, outage));
  world.journal.assign(
    world,
    'outages',
    world.outages.filter((outage) => !isOver(outage)),
  );
  const removed = new Set(nodes.filter(({ present }) => !present));
  for (const node of nodes) {
    if (removed.has(node)) world.register(node);
    if (node.unreachable) reconnect(world, node);
  }
  // A kubelet starts its static pods again by itself.
  for (const pod of removed.size > 0 ? world.pods : []) {
    const node = pod.template.mirror && pod.reason === 'NodeLost' ? pod.status?.previous?.node : undefined;
    if (node && removed.has(node)) world.bind(new PodStatus(pod, 'Running', node).as('direct'), node);
  }
  return done(`${nodesPhrase(nodes)} back. Running pods do not move.`);
}
