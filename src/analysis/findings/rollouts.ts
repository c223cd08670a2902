import { trying } from '../../engine/run/what-if/trial.ts';
import type { Run, Task, WorkloadState } from '../../engine/types.ts';
import { idOf } from '../../scenario/names.ts';
import { isWorkload } from '../../scenario/objects.ts';
import type { Step } from '../../scenario/types.ts';
import { counted } from '../../scenario/words.ts';
import { everyPod } from '../phrases.ts';
import { type Finding, finding, inDoubt } from './finding.ts';
import { whyWaiting } from './pending.ts';
import type { Probe, Survey } from './survey.ts';

const ROLLING_KINDS = ['Deployment', 'StatefulSet', 'DaemonSet', 'Rollout'];

const rollOut = (run: Run, { id, kind, ready }: WorkloadState): Task<Finding[]> =>
  trying(run, function* (trial) {
    const step: Step = { rollout: { workload: id } };
    const { rollouts: [stalled] = [] } = yield* trial.play(step);
    const change = trial.changes().get(id);
    const evidence = { workloads: [id], steps: [step] };
    if (stalled) {
      const pod = [...(change?.pods ?? [])].find(({ phase, reason }) => phase === 'Pending' || reason === 'Forbidden');
      const why = pod
        ? `The next is ${pod.phase === 'Pending' ? 'Pending' : 'refused'}. ${whyWaiting(run, pod)}`
        : stalled.cause;
      const detail = `It stops with ${stalled.updated.ready} of ${counted(stalled.replicas, 'pod')} replaced. ${why}`;
      return [finding('rollout-stalls', id, { ...evidence, detail, pod: pod?.id, checks: [] })];
    }
    // A DaemonSet on one node has no other way.
    if (!change || ready + change.lowest > 0 || (kind === 'DaemonSet' && ready === 1))
      return inDoubt(trial.doubt(), id, 'In its next rollout', evidence);
    const detail = `The rollout stops ${everyPod(ready)} before a new one is ready.`;
    const checks = [{ running: { workload: id, atLeast: 1, throughout: true } }];
    return [finding(ready > 1 ? 'rollout-gap' : 'restart-gap', id, { ...evidence, detail, checks })];
  });

/** Restarts each workload that is at rest. One that is known only by its pods has no known strategy, and is left out. */
export function rolloutProbes({ run, workloads }: Survey): Probe[] {
  const listed = new Set<string>();
  for (const object of run.scenario.objects) {
    if (object.kind === 'Pod' || !(isWorkload(object) || object.kind === 'Rollout')) continue;
    if (!('paused' in object.spec && object.spec.paused)) listed.add(`${object.kind} ${idOf(object)}`);
  }
  const isAtRest = ({ ready, replicas, rollout }: WorkloadState): boolean => ready > 0 && ready >= replicas && !rollout;
  return workloads
    .filter((one) => ROLLING_KINDS.includes(one.kind) && listed.has(`${one.kind} ${one.id}`) && isAtRest(one))
    .map((one) => ({ likely: false, run: () => rollOut(run, one) }));
}
