import { hasLabels } from '../../../scenario/selectors.ts';
import { counted } from '../../../scenario/words.ts';
import type { Failure } from '../../explanation-types.ts';
import type { ResolvedNode } from '../../kubelet/nodes.ts';
import type { NoLaunchExplanation } from '../../scaling-types.ts';
import { blockingTaints } from '../../scheduler/plugins/taint-toleration.ts';
import type { NodeInfo } from '../../state/node-info.ts';
import type { PodInfo } from '../../state/pod-info.ts';
import type { Task } from '../../types.ts';
import { areSimilar, roomIn } from './balancing.ts';
import { type DryRun, RoundRobin } from './dry-run.ts';
import { equivalenceGroups, estimate } from './estimator.ts';
import type { Option } from './expanders.ts';
import { type Group, isHealthy } from './node-groups.ts';
import type { NodeTemplate } from './node-template.ts';
import { type Settings, whyExpendable } from './settings.ts';

/** Everything that one loop of the autoscaler reads. */
export interface Loop {
  dry: DryRun;
  settings: Settings;
  groups: readonly Group[];
  /** Those that are present. */
  nodes: readonly NodeInfo[];
  /** The templates that the autoscaler might take for the group, in the order in which to try them. */
  templatesOf(group: Group): readonly NodeTemplate[];
}

type Words = Omit<NoLaunchExplanation['pools'][number], 'pool'>;

/** Why the autoscaler does nothing at all, if that is so. */
export const whyHalted = ({ nodes }: Loop): string | undefined =>
  isHealthy(nodes) ? undefined : 'More than 45% of the nodes are not Ready, so the cluster autoscaler has stopped.';

function whySkipped(group: Group, loop: Loop): Words | undefined {
  if (!isHealthy(group.nodes))
    return { detail: 'More than 45% of its nodes are not Ready.', message: 'not ready for scale-up' };
  if (roomIn(group) === 0)
    return { detail: `It is at its maximum of ${counted(group.max, 'node')}.`, message: 'max node group size reached' };
  if (loop.templatesOf(group).length > 0) return undefined;
  const detail = group.models.length
    ? 'Every zone that it has nodes in has failed.'
    : 'No node or NodePool shows what its nodes are like.';
  return { detail, message: 'not ready for scale-up' };
}

/** Spares the filters, and the cost of adding a node to try them on, for most pods that are stuck for good. */
const mightFit = ({ requests, spec }: PodInfo, { allocatable, labels, taints }: ResolvedNode): boolean =>
  Object.keys(requests).every((name) => requests[name] <= (allocatable[name] ?? 0)) &&
  hasLabels(labels, spec.nodeSelector) &&
  blockingTaints(taints, spec.tolerations).length === 0;

function onEmptyNode<Result>(dry: DryRun, template: NodeTemplate, read: (node: NodeInfo) => Result): Result {
  const mark = dry.fork();
  const result = read(dry.addNode(template));
  dry.revert(mark);
  return result;
}

function schedulableOn(dry: DryRun, template: NodeTemplate, groups: readonly PodInfo[][]): PodInfo[][] {
  const likely = groups.filter(([pod]) => mightFit(pod, template.node));
  return likely.length ? onEmptyNode(dry, template, (node) => likely.filter(([pod]) => dry.fits(pod, node))) : likely;
}

/** Leaves out expendable pods, and those that would fit if the running expendable ones were gone. */
function podsToHelp({ dry, settings, nodes }: Loop, pending: readonly PodInfo[]): PodInfo[] {
  const cutoff = settings.expendablePodsPriorityCutoff;
  const pods = pending.filter(({ priority }) => priority >= cutoff);
  if (pods.length === 0 || !dry.liftExpendable(cutoff)) return pods;
  const anywhere = new RoundRobin(dry, nodes);
  return pods.sort((a, b) => b.priority - a.priority).filter((pod) => !anywhere.place(pod));
}

/** Each group's estimate for the pods that its nodes could take. It leaves the dry run to be reverted. */
export function* expansionOptions(loop: Loop, pending: readonly PodInfo[], maxNodes: number): Task<Option[]> {
  const { dry, settings, nodes } = loop;
  const clusterRoom = Math.min(maxNodes, settings.maxNodesTotal - nodes.length);
  const open = whyHalted(loop) || clusterRoom <= 0 ? [] : loop.groups.filter((group) => !whySkipped(group, loop));
  const equal = open.length ? equivalenceGroups(podsToHelp(loop, pending)) : [];
  const useful = open.flatMap((group) => {
    for (const template of loop.templatesOf(group)) {
      const pods = schedulableOn(dry, template, equal);
      if (pods.length > 0) return [{ group, template, pods }];
    }
    return [];
  });
  const options: Option[] = [];
  for (const { group, template, pods } of useful) {
    const takesAll = (other: readonly PodInfo[][]): boolean => new Set([...other, ...pods]).size === other.length;
    const similar = useful
      .filter(
        (other) =>
          settings.balanceSimilarNodeGroups &&
          other.group !== group &&
          areSimilar(template, other.template) &&
          takesAll(other.pods),
      )
      .map((other) => other.group);
    const room = [group, ...similar].reduce((sum, one) => sum + roomIn(one), 0);
    const { nodes: packed } = yield* estimate(dry, pods, [template], Math.min(room, clusterRoom));
    if (packed.length > 0) options.push({ group, template, nodes: packed, similar });
  }
  return options;
}

/** Upstream's NotTriggerScaleUp event, group by group. It leaves the dry run to be reverted. */
export function explainNoScaleUp(loop: Loop, pod: PodInfo, pending: readonly PodInfo[]): NoLaunchExplanation {
  const { dry, settings, groups, nodes } = loop;
  const by = 'cluster-autoscaler';
  const ignored = (text: string): NoLaunchExplanation => ({ by, ignored: text, pools: [] });
  const halted = whyHalted(loop);
  if (halted) return ignored(halted);
  const expendable = whyExpendable(pod, settings);
  if (expendable) return ignored(`To the cluster autoscaler, ${expendable}.`);
  if (nodes.length >= settings.maxNodesTotal)
    return ignored(`The cluster is at its maximum of ${counted(settings.maxNodesTotal, 'node')}.`);
  if (groups.length === 0) return ignored('The cluster autoscaler has no groups.');
  if (!podsToHelp(loop, pending).includes(pod))
    return ignored('It would fit in place of expendable pods, so the autoscaler leaves it to preemption.');
  const wordsFor = (group: Group): Words => {
    const failures = loop
      .templatesOf(group)
      .map((template) => onEmptyNode(dry, template, (node) => dry.failureOn(pod, node)));
    if (failures.includes(undefined))
      return { detail: 'A new node of this group would take it.', message: 'pod triggered scale-up' };
    const { detail, reason } = failures[0] as Failure;
    const allowance =
      !group.hadNodes && reason === 'Insufficient cpu'
        ? ' With no node to copy, the autoscaler allows 100m for kube-proxy.'
        : '';
    return { detail: `A new node would not take it: ${detail}.${allowance}`, message: reason };
  };
  return { by, pools: groups.map((group) => ({ pool: group.name, ...(whySkipped(group, loop) ?? wordsFor(group)) })) };
}
