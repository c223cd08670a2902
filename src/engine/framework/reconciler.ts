import type { ScenarioObject } from '../../scenario/types.ts';
import type { NodeInfo, NodeSettings } from '../state/node-info.ts';
import type { PodInfo, PodStatus } from '../state/pod-info.ts';
import type { Task } from '../types.ts';

/**
 * A control loop. The hooks tell it of a change: they note what to look at and call `world.wake`, and `reconcile` acts.
 * What it must remember once the cluster is quiet goes through the journal.
 */
export interface Reconciler {
  /** `status` is the pod's new state, and `status.previous` its old one. */
  podChanged?(pod: PodInfo, status: PodStatus): void;
  /** Whether `podChanged` is also to hear that a pod has been created and is Pending. */
  readonly watchesNewPods?: boolean;
  nodeChanged?(node: NodeInfo, before: NodeSettings): void;
  /** A step has created, replaced or deleted an object other than a pod or a node. */
  objectChanged?(before: ScenarioObject | undefined, after: ScenarioObject | undefined): void;
  /** Listed pods and workloads have come in, at the start or by a step, and no missing replica has been made yet. */
  loaded?(): void;
  reconcile?(): void;
  /** Called when all else is quiet. Returns whether it changed anything. */
  idle?(): boolean | Task<boolean>;
  /** Drops the work that it has noted, when a run is given up half-way. */
  clear?(): void;
}
