import type { ScenarioObject } from '../../scenario/types.ts';
import type { NodeInfo, NodeSettings } from '../state/node-info.ts';
import type { PodInfo, PodStatus } from '../state/pod-info.ts';
import type { Task } from '../types.ts';

/** What a change to a pod may be, as bits. Most are none but `any`, and so concern no reconciler. */
export const POD_CHANGE = { any: 1, stopping: 2, withClaims: 4, annotated: 8, onTaintedNode: 16 } as const;

export const kindsOfChange = ({ phase, template, node }: PodStatus): number =>
  POD_CHANGE.any |
  (phase === 'Gone' || template.terminating ? POD_CHANGE.stopping : 0) |
  (template.claims.length > 0 ? POD_CHANGE.withClaims : 0) |
  (template.draft.annotations ? POD_CHANGE.annotated : 0) |
  (node && node.taints.length > 0 ? POD_CHANGE.onTaintedNode : 0);

/**
 * A control loop. The hooks tell it of a change: they note what to look at and call `world.manager.wake`, and `reconcile` acts.
 * What it must remember once the cluster is quiet goes through the journal.
 */
export interface Reconciler {
  /** `status` is the pod's new state, and `status.previous` its old one. */
  podChanged?(pod: PodInfo, status: PodStatus): void;
  /** A hint: some of `POD_CHANGE`, if `podChanged` does nothing for a change that is none of them. It is then not called. */
  readonly watches?: number;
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
