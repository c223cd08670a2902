import type { Failure } from '../engine/explanation-types.ts';
import { blame } from '../engine/run/what-if/blame.ts';
import { isNodeBound, subjectOf } from '../engine/run/what-if/subjects.ts';
import type { WorkloadChange } from '../engine/run/what-if/trial.ts';
import type { PodState, Run } from '../engine/types.ts';
import { remember } from '../scenario/remember.ts';
import type { PodSpec } from '../scenario/types.ts';

/** `stuck`: nothing replaces the pod while its node is unreachable. `bare`: it has no controller to bring it back. */
export type Fault = Failure['cause'] | 'stuck' | 'bare';

/** Pods of one workload that stay down for one cause. */
export interface Loss {
  workload: string;
  /** How many of all its pods are ready. */
  before: number;
  after: number;
  count: number;
  cause: Fault;
  detail: string;
  /** The node that comes closest to taking the pod, with whose name `detail` then starts. */
  node?: string;
  /** One of its pods that is Pending, stuck or lost. */
  pod: string;
}

type Diagnosis = Pick<Loss, 'cause' | 'detail' | 'node'>;

const BARE: Diagnosis = { cause: 'bare', detail: 'it has no controller to bring it back' };

/** Whether the pod holds a place among its replicas without being ready. A Deployment replaces one that is terminating. */
function isMissing({ exists, phase, ready, terminating, reason, workloadKind }: PodState): boolean {
  if (!exists || ready) return false;
  if (phase === 'Gone') return reason === 'Forbidden';
  return !terminating || workloadKind === 'StatefulSet';
}

function diagnose(run: Run, pod: PodState, blamed: Map<PodSpec, Diagnosis>): Diagnosis {
  const { reason, node, terminating, message, workloadKind } = pod;
  if (reason === 'Unschedulable') return remember(blamed, pod.spec, () => blame(run, pod));
  if (workloadKind === 'Pod') return BARE;
  if (node?.unreachable)
    return {
      cause: 'stuck',
      detail: terminating
        ? `${pod.name} stays Terminating, and is not replaced until ${node.name} is removed`
        : `${pod.name} is never evicted from ${node.name}`,
    };
  const detail = (reason !== 'NodeLost' && message) || 'its replacement is refused or cannot start';
  return { cause: reason === 'FailedAttachVolume' ? 'volume' : 'rule', detail };
}

/** The workloads that have fewer ready pods after a trial than `ready` says that they had. The worst first. */
export function lossesIn(
  run: Run,
  changes: ReadonlyMap<string, WorkloadChange>,
  ready: ReadonlyMap<string, number>,
): Loss[] {
  const losses: Loss[] = [];
  for (const [workload, { ready: change, pods }] of changes) {
    if (change >= 0) continue;
    const touched = [...pods];
    if (isNodeBound(touched[0])) continue;
    const before = ready.get(workload) ?? 0;
    // The newest are the replacements; any others were not ready before.
    const missing = touched.filter(isMissing).slice(change);
    // An ordered StatefulSet makes no replacement while an earlier pod is Pending.
    if (missing.length === 0) missing.push(waitingPodOf(run, workload) ?? touched[0]);
    const [blamed, byCause] = [new Map<PodSpec, Diagnosis>(), new Map<Fault, Loss>()];
    for (const [place, pod] of missing.entries()) {
      const diagnosis = diagnose(run, pod, blamed);
      const loss = remember(byCause, diagnosis.cause, () => ({
        workload,
        before,
        after: before + change,
        count: 0,
        pod: pod.id,
        ...diagnosis,
      }));
      // Pods that were never made wait behind the first.
      loss.count += place === 0 ? 1 - change - missing.length : 1;
    }
    losses.push(...byCause.values());
  }
  const share = ({ before, after }: Loss): number => after / before;
  return losses.sort((a, b) => share(a) - share(b) || b.before - a.before);
}

const waitingPodOf = (run: Run, workload: string): PodState | undefined =>
  subjectOf(run, workload)?.pods.find(({ phase }) => phase === 'Pending');
