import { TAINT } from '../../scenario/names.ts';
import type { Amounts } from '../../scenario/quantity.ts';
import type { Labels, NodeCondition, Taint } from '../../scenario/types.ts';
import { emptyList } from '../collections.ts';
import type { ResolvedNode } from '../resolved-node.ts';
import type { NodeState } from '../types.ts';
import type { PodInfo } from './pod-info.ts';
import type { Resources } from './resources.ts';
import type { HostPort } from './template.ts';

/** What steps and the kubelet can change about a node. Replaced whole, so that it can be put back. */
export interface NodeSettings {
  present: boolean;
  unschedulable: boolean;
  /** Without those that conditions and a cordon bring. */
  taints: readonly Taint[];
  conditions: readonly NodeCondition[];
  /** The clock when its kubelet last found pressure. */
  pressuredAt?: number;
  /** A step has silenced its kubelet, for longer than any finite toleration. */
  silenced?: boolean;
  /** It is not ready, but so many others are not that the node controller holds back its NoExecute taint. */
  evictionsHeld?: boolean;
}

/** Upstream's NodeInfo. Its resource totals are rows of the cluster's columns. */
export class NodeInfo implements NodeState {
  readonly index: number;
  readonly name: string;
  labels: Labels;
  resolved: ResolvedNode;
  readonly pods = emptyList<PodInfo>();
  readonly usedPorts: HostPort[] = [];
  settings: NodeSettings;
  taints: readonly Taint[];
  generation = 0;
  /** Its kubelet has stopped reporting, so its pods can neither start nor stop. */
  unreachable = false;
  /** The node that it was made to replace. */
  predecessor: NodeInfo | undefined = undefined;
  private readonly resources: Resources;

  constructor(index: number, resolved: ResolvedNode, resources: Resources, present: boolean) {
    const { name, labels, taints, conditions, unschedulable } = resolved;
    this.index = index;
    this.name = name;
    this.labels = labels;
    this.resolved = resolved;
    this.resources = resources;
    this.taints = taints;
    this.settings = { present, unschedulable, taints, conditions };
  }

  get allocatable(): Amounts {
    return this.resolved.allocatable;
  }

  get requested(): Amounts {
    return this.resources.requestedOn(this.index);
  }

  get conditions(): readonly NodeCondition[] {
    return this.settings.conditions;
  }

  get unschedulable(): boolean {
    return this.settings.unschedulable;
  }

  get present(): boolean {
    return this.settings.present;
  }

  condition(type: string): NodeCondition['status'] | undefined {
    return this.conditions.find((condition) => condition.type === type)?.status;
  }
}

export const withCondition = ({ conditions }: NodeSettings, condition: NodeCondition): NodeCondition[] => [
  ...conditions.filter(({ type }) => type !== condition.type),
  condition,
];

const noSchedule = (key: string): Taint => ({ key, effect: 'NoSchedule' });
const both = (key: string): Taint[] => [noSchedule(key), { key, effect: 'NoExecute' }];

export const CORDON_TAINT = noSchedule(TAINT.unschedulable);
const CONDITION_TAINTS = new Map<string, Taint[]>([
  ['Ready=False', both(TAINT.notReady)],
  ['Ready=Unknown', both(TAINT.unreachable)],
  ['MemoryPressure=True', [noSchedule(TAINT.memoryPressure)]],
  ['DiskPressure=True', [noSchedule(TAINT.diskPressure)]],
  ['PIDPressure=True', [noSchedule(TAINT.pidPressure)]],
  ['NetworkUnavailable=True', [noSchedule(TAINT.networkUnavailable)]],
]);

/** The node's own taints, then those that the node controller would add. */
export function taintsWithConditions(settings: NodeSettings): readonly Taint[] {
  const { taints, conditions, unschedulable, evictionsHeld } = settings;
  if (!unschedulable && conditions.length === 0) return taints;
  const brought = conditions
    .flatMap(({ type, status }) => CONDITION_TAINTS.get(`${type}=${status}`) ?? [])
    .filter(({ effect }) => !evictionsHeld || effect !== 'NoExecute');
  if (unschedulable) brought.push(CORDON_TAINT);
  const added = brought.filter(({ key, effect }) => !taints.some((own) => own.key === key && own.effect === effect));
  return added.length ? [...taints, ...added] : taints;
}

/** The event for a change of a node's status, such as NodeNotReady. */
export const statusNotice = (
  { name }: NodeInfo,
  reason: string,
): { type: 'Normal'; reason: string; message: string } => ({
  type: 'Normal',
  reason,
  message: `Node ${name} status is now: ${reason}`,
});
