import type { RunCache } from '../../engine/run/run-with.ts';
import { startRun } from '../../engine/run/start.ts';
import type { Reason, Run, Task } from '../../engine/types.ts';
import { applyEdit, type Edit } from '../../scenario/edit.ts';
import type { Scenario } from '../../scenario/types.ts';
import { checkRegressions, podRegressions, troublesIn } from '../change/regressions.ts';
import { withSteps } from '../change/steps.ts';
import { rerun } from '../rerun.ts';
import { atEnd } from '../tasks.ts';
import { type Totals, totalsOf } from '../totals.ts';
import { DEFAULT_MARGIN } from './margin.ts';
import { type ContainerSizing, proposeRequests, type Unsized } from './proposals.ts';
import { isAutoscaled, type ScaledDown, scaleDown } from './scale-down.ts';

/** Requests that follow use. The containers that free the most come first. */
export interface RequestProposals {
  margin: number;
  containers: ContainerSizing[];
  unsized: Unsized[];
  /** Sets the proposed requests. */
  edit: Edit;
}

export interface RightSizing extends RequestProposals {
  /** Whether the scenario says what any pod uses, be it one that is sized or not. */
  hasUse: boolean;
  /** Whether an autoscaler removes the nodes, and not a drain of each. */
  autoscaled: boolean;
  now: Totals;
  /** After scale-down, with today's requests and with the proposed ones. Absent if no request changes. */
  unchanged?: ScaledDown;
  proposed?: ScaledDown;
  /** What the proposed requests make worse. With any, the saving is not to be had as it stands. */
  obstacles: string[];
  /** What Podfit leaves out that could change the answer. */
  doubts: Reason[];
}

/** Whether the scenario says what any pod uses. */
export const hasUse = ({ objects }: Scenario): boolean =>
  objects.some(
    (one) => one.kind === 'PodMetrics' || (one.kind === 'VerticalPodAutoscaler' && one.status?.recommendation),
  );

/** A core is worth about this much memory, in price and in machines' shapes. */
const BYTES_PER_MILLICORE = 4 * 2 ** 20;

const freedBy = ({ cpu, memory, replicas }: ContainerSizing): number =>
  replicas * (cpu.request - cpu.proposed + (memory.request - memory.proposed) / BYTES_PER_MILLICORE);

/** The scenario with the proposals, as edits to a live cluster: they roll out, and `patches` gives them back. */
export const withProposals = (scenario: Scenario, { edit }: RequestProposals): Scenario =>
  applyEdit({ ...scenario, spec: { ...scenario.spec, imported: true } }, edit);

/** The quick half of `rightSize`. */
export const proposalsFor = (
  given: Run,
  margin = given.scenario.spec.review?.margin ?? DEFAULT_MARGIN,
): Task<RequestProposals> =>
  atEnd(given, function* (run) {
    const plain = run.steps.length > 0 && hasUse(run.scenario) ? yield* rerun(withSteps(run.scenario, [])) : run;
    const { containers, unsized, workloads } = proposeRequests(plain, margin);
    return {
      margin,
      containers: containers.sort((a, b) => freedBy(b) - freedBy(a)),
      unsized,
      edit: { put: workloads },
    };
  });

/** Proposes requests, rolls them out, scales down, and sets that beside scaling down alone. */
export const rightSize = (given: Run, margin?: number): Task<RightSizing> =>
  atEnd(given, function* (run) {
    const { scenario } = run;
    const proposals = yield* proposalsFor(run, margin);
    // A run of its own, since scale-down is tried in its world while `run` is read as it was.
    const cache: RunCache = {};
    const before = yield* startRun(withSteps(scenario, []), cache);
    const result = {
      ...proposals,
      hasUse: hasUse(scenario),
      autoscaled: isAutoscaled(scenario),
      now: totalsOf(before),
      obstacles: [],
      doubts: [],
    };
    if (!proposals.edit.put?.length) return result;
    const [troubles, stalledBefore, unchanged] = [
      troublesIn(before),
      before.stalledEdits,
      yield* scaleDown(before, run),
    ];
    const edited = withProposals(scenario, proposals);
    const checks = checkRegressions(run, yield* startRun(edited, cache));
    const after = yield* startRun(withSteps(edited, []), cache);
    const stalled = new Set(after.stalledEdits.map(({ workload }) => workload));
    for (const { workload } of stalledBefore) stalled.delete(workload);
    const regressions = [...podRegressions(after, troubles, stalled), ...checks];
    const proposed = yield* scaleDown(after, run);
    const obstacles =
      regressions.length > 0 ? regressions.map(({ title, detail }) => `${title}. ${detail}`) : proposed.broken;
    return {
      ...result,
      unchanged,
      proposed,
      obstacles,
      doubts: after.reasons.filter(({ verdict }) => verdict === 'unknown').concat(proposed.doubt ?? []),
    };
  });
