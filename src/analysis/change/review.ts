import type { FinishedRun } from '../../engine/run/finished-run.ts';
import type { RunCache } from '../../engine/run/run-with.ts';
import { startRun } from '../../engine/run/start.ts';
import { verdictOf } from '../../engine/run/verdict.ts';
import { trying } from '../../engine/run/what-if/trial.ts';
import type { Reason, Run, StepResult, Task, Verdict } from '../../engine/types.ts';
import type { Scenario, Step } from '../../scenario/types.ts';
import { type FindingsOptions, findFindings } from '../findings/find.ts';
import type { Finding } from '../findings/finding.ts';
import { firstFew, shortId } from '../phrases.ts';
import { type Totals, totalsOf } from '../totals.ts';
import { type ObjectChange, objectChanges } from './objects.ts';
import { checkRegressions, podRegressions, type Regression, troublesIn } from './regressions.ts';
import { withSteps } from './steps.ts';

export interface ChangeReview {
  /** Of the change alone. */
  verdict: Verdict;
  regressions: Regression[];
  /** Why Podfit cannot tell. */
  doubts: Reason[];
  /** What will go wrong later, and would not have without the change. These do not fail it. */
  findings: Finding[];
  objects: (ObjectChange & { ready?: [before: number, after: number] })[];
  before: Totals;
  after: Totals;
}

const stalledIn = (steps: readonly StepResult[]): Set<string> =>
  new Set(steps.flatMap(({ rollouts = [] }) => rollouts.map(({ workload }) => workload)));

const invalidObjects = (objects: readonly ObjectChange[]): Regression[] =>
  objects
    .filter(({ immutable }) => immutable.length > 0)
    .map(({ object, immutable, workload }) => ({
      kind: 'invalid',
      title: `The API server refuses ${object}`,
      detail: `${immutable.join(', ')}: field is immutable. Delete the object first, or leave the field as it is.`,
      workload,
    }));

/** A pod that Podfit could not place before the change has no bearing on it. Any other doubt may have. */
function doubtsOf(before: readonly Reason[], after: Run): Reason[] {
  const earlier = new Set(before.flatMap(({ object }) => (object?.startsWith('Pod ') ? object : [])));
  return after.reasons.filter(({ verdict, object = '' }) => verdict === 'unknown' && !earlier.has(object));
}

/** Without both renderings, a workload that looks the same may still roll out. That matters only if it would go badly. */
function* restartDoubts(run: FinishedRun, candidates: readonly string[]): Task<Reason[]> {
  const workloads = candidates.filter((id) => run.workload(id));
  if (workloads.length === 0) return [];
  const before = troublesIn(run);
  const steps = workloads.map((workload) => ({ rollout: { workload } }));
  const { found, doubt } = yield* trying(run, function* (trial) {
    const results = yield* trial.playAll(steps);
    return { found: podRegressions(run, before, stalledIn(results)), doubt: trial.doubt() };
  });
  if (found.length === 0)
    return doubt ? [{ ...doubt, message: `If a new variable or checksum restarts pods: ${doubt.message}` }] : [];
  const stalled = found.flatMap(({ kind, workload }) => (kind === 'rollout' && workload ? workload : []));
  const names = firstFew((stalled.length > 0 ? stalled : workloads).map(shortId));
  const message = `The scheduling fields of ${names} are unchanged, but a new variable or checksum would restart its pods, and that goes badly. ${found[0].title}: ${found[0].detail} Give the previous rendering to settle whether they restart.`;
  return [{ verdict: 'unknown', message }];
}

/** Up to this many pods, every workload is searched for findings. Past it, only those that the change touches. */
const MAX_PODS_SEARCHED = 2000;

function focusOf(run: Run, objects: readonly ObjectChange[]): FindingsOptions {
  if (run.pods.length <= MAX_PODS_SEARCHED) return {};
  // A budget, a quota or an autoscaler bears on workloads that it does not name here.
  const namespaces = new Set(
    objects.flatMap(({ object, workload }) => (!workload && / (\S+)\//.exec(object)?.[1]) || []),
  );
  const neighbours = run.workloads().flatMap(({ id }) => (namespaces.has(id.split('/')[0]) ? id : []));
  return { workloads: new Set([...objects.flatMap(({ workload }) => workload ?? []), ...neighbours]) };
}

/** Plays a scenario that `withChange` made, and judges its change. The cluster is loaded once, for every variant. */
export function* playChange(scenario: Scenario): Task<{ run: FinishedRun; review: ChangeReview }> {
  const { steps: all = [], checks = [], review: { change = { steps: 0 } } = {} } = scenario.spec;
  // The scenario's own steps, such as a drain, come after the change. Pods are counted before those.
  const [steps, own] = [all.slice(0, change.steps), all.slice(change.steps)];
  const objects = objectChanges(scenario, steps);
  const cache: RunCache = {};
  // Each run takes over the last one's world, so all that is wanted of one is read before the next.
  const play = (these: Step[]): Task<FinishedRun> => startRun(withSteps(scenario, these), cache);

  const live = yield* play([]);
  const [before, troubles, focus] = [totalsOf(live), troublesIn(live), focusOf(live, objects)];
  const readyBefore = new Map(objects.map(({ workload = '' }) => [workload, live.workload(workload)?.ready]));
  const known = new Set(objects.length > 0 ? (yield* findFindings(live, focus)).map(({ key }) => key) : []);
  const { steps: ownResults, checks: ownChecks, reasons } = own.length > 0 ? yield* play(own) : live;

  const changed = yield* play(steps);
  const rolling = new Set(objects.flatMap(({ workload, rolls }) => (rolls && workload ? workload : [])));
  // A workload that is new, or only scaled, has no rollout to speak of: just pods that run or do not.
  const stalled = [...stalledIn(changed.steps)].filter((id) => rolling.has(id) && readyBefore.get(id) !== undefined);
  const regressions = [...invalidObjects(objects), ...podRegressions(changed, troubles, new Set(stalled))];
  const failing = new Set(regressions.map(({ workload }) => workload));
  const found = objects.length > 0 ? yield* findFindings(changed, focus) : [];
  const findings = found.filter(({ key, workloads }) => !known.has(key) && !workloads.every((id) => failing.has(id)));
  const restarts = yield* restartDoubts(changed, change.mayRestart ?? []);
  const after = totalsOf(changed);
  const counted = objects.map((one): ChangeReview['objects'][number] =>
    one.workload
      ? { ...one, ready: [readyBefore.get(one.workload) ?? 0, changed.workload(one.workload)?.ready ?? 0] }
      : one,
  );

  const run = own.length > 0 ? yield* play(all) : changed;
  if (own.length + checks.length > 0)
    regressions.push(...checkRegressions({ steps: ownResults, checks: ownChecks }, run));
  const doubts = [...doubtsOf(reasons, run), ...restarts];
  const verdict = regressions.length > 0 ? 'failed' : verdictOf(doubts);
  return { run, review: { verdict, regressions, doubts, findings, objects: counted, before, after } };
}

/** Judges the change that the run's scenario holds. Undefined if there is none. */
export function* reviewChange({ scenario }: Pick<Run, 'scenario'>): Task<ChangeReview | undefined> {
  return scenario.spec.review?.change && (yield* playChange(scenario)).review;
}
