import type { Run, Task } from '../../engine/types.ts';
import { atEnd, during } from '../tasks.ts';
import { drainProbes } from './drains.ts';
import { type Cause, type Finding, type FindingsProgress, ranked } from './finding.ts';
import { openPoolProbes } from './open-pools.ts';
import { outageProbes } from './outages.ts';
import { peakProbes } from './peaks.ts';
import { pendingProbes } from './pending.ts';
import { rolloutProbes } from './rollouts.ts';
import { type Focus, type Probe, Survey } from './survey.ts';

/** Each way of looking, with the causes that it can find. */
const SEARCHES: [probes: (survey: Survey) => Probe[], causes: Cause[]][] = [
  [pendingProbes, ['pending', 'refused', 'daemon-pending']],
  [drainProbes, ['drain-blocked', 'no-controller']],
  [rolloutProbes, ['rollout-stalls', 'rollout-gap', 'restart-gap', 'in-doubt']],
  [peakProbes, ['peak-too-large', 'in-doubt']],
  [openPoolProbes, ['open-pool']],
  [
    outageProbes,
    [
      ...(['lost-with-node', 'node-no-room', 'on-one-node', 'one-replica', 'only-node'] as const),
      ...(['lost-with-zone', 'zone-no-room', 'in-one-zone', 'short-after-loss', 'in-doubt'] as const),
    ],
  ],
];

export interface FindingsOptions extends Focus {
  /** Only the search that can find this. */
  cause?: Cause;
}

/** What will go wrong in a drain, a rollout, an outage or a peak, each tried from the end of the run. The worst first. */
export const findFindings = (run: Run, { cause, ...focus }: FindingsOptions = {}): Task<Finding[]> =>
  atEnd(run, function* () {
    const findings: Finding[] = [];
    const keys = new Set<string>();
    const progressAt = (done: number, total: number): FindingsProgress => ({ done, total, findings });
    const survey = yield* during(progressAt(0, 0), Survey.of(run, focus));
    const probes: Probe[] = [];
    for (const [probesOf, causes] of SEARCHES) {
      if (cause === undefined || causes.includes(cause)) for (const probe of probesOf(survey)) probes.push(probe);
      yield progressAt(0, 0);
    }
    probes.sort((a, b) => Number(b.likely) - Number(a.likely));
    for (const [done, probe] of probes.entries()) {
      const [progress, result] = [progressAt(done, probes.length), probe.run()];
      for (const one of Array.isArray(result) ? result : yield* during(progress, result)) {
        if (keys.has(one.key) || !one.workloads.some((id) => survey.wants(id))) continue;
        keys.add(one.key);
        findings.push(one);
      }
      yield progress;
    }
    return ranked(findings);
  });
