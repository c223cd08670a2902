import { type Trial, trying } from '../../engine/run/what-if/trial.ts';
import type { PodState, Run, Task, WorkloadState } from '../../engine/types.ts';
import type { Step } from '../../scenario/types.ts';
import { counted, formatCount } from '../../scenario/words.ts';
import { type Finding, finding, inDoubt, WHOLE_CLUSTER } from './finding.ts';
import { whyWaiting } from './pending.ts';
import type { Probe, Survey } from './survey.ts';

const leftOut = (trial: Trial): PodState[] =>
  [...trial.changes().values()]
    .flatMap(({ pods }) => [...pods])
    .filter(({ phase, reason }) => reason === 'Forbidden' || (phase === 'Pending' && reason === 'Unschedulable'));

const peakOf = (run: Run, { id, ready, autoscaler }: WorkloadState): Task<Finding[]> =>
  trying(run, function* (trial) {
    const step: Step = { peak: { workload: id } };
    yield* trial.play(step);
    const pod = leftOut(trial).find(({ workload }) => workload === id);
    if (!pod || !autoscaler) return inDoubt(trial.doubt(), id, 'At its maximum', { workloads: [id], steps: [step] });
    const reached = ready + (trial.changes().get(id)?.ready ?? 0);
    const detail = `It reaches ${formatCount(reached)} of ${counted(autoscaler.max, 'replica')}. ${whyWaiting(run, pod)}`;
    const checks = [{ noPending: { workload: id } }];
    return [finding('peak-too-large', id, { detail, workloads: [id], steps: [step], pod: pod.id, checks })];
  });

const peakOfAll = (run: Run, scaled: ReadonlySet<string>): Task<Finding[]> =>
  trying(run, function* (trial) {
    const step: Step = { peak: {} };
    yield* trial.play(step);
    const pods = leftOut(trial).filter(({ workload }) => scaled.has(workload));
    if (pods.length === 0)
      return inDoubt(trial.doubt(), WHOLE_CLUSTER, 'At every maximum', { workloads: [...scaled], steps: [step] });
    const detail = `Each maximum fits alone, but with all ${scaled.size} at once ${counted(pods.length, 'pod')} cannot run. ${whyWaiting(run, pods[0])}`;
    const workloads = [...new Set(pods.map(({ workload }) => workload))];
    const checks = [{ noPending: {} }];
    return [finding('peak-too-large', WHOLE_CLUSTER, { detail, workloads, steps: [step], pod: pods[0].id, checks })];
  });

/** Takes each pod autoscaler to its maximum, and then, if each fits alone, all at once. */
export function peakProbes({ run, workloads }: Survey): Probe[] {
  const scaled = workloads.filter(
    ({ autoscaler, replicas, pending, refused }) => autoscaler && autoscaler.max > replicas && pending + refused === 0,
  );
  let eachFits = true;
  const probes = scaled.map((workload) => ({
    likely: false,
    *run(): Task<Finding[]> {
      const found = yield* peakOf(run, workload);
      eachFits &&= found.length === 0;
      return found;
    },
  }));
  const ids = new Set(scaled.map(({ id }) => id));
  return scaled.length > 1 ? [...probes, { likely: false, run: () => (eachFits ? peakOfAll(run, ids) : []) }] : probes;
}
