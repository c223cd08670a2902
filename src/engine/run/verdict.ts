import { formatCount } from '../../scenario/words.ts';
import type { Reason, Run, StepResult, Verdict } from '../types.ts';
import { isInDoubt } from './unmodelled.ts';

type Judged = Pick<Run, 'scenario' | 'steps' | 'checks' | 'problems' | 'stalledEdits' | 'events' | 'pod'>;

/** A failure outranks a doubt. */
export const verdictOf = (reasons: readonly Pick<Reason, 'verdict'>[]): Verdict =>
  reasons.some(({ verdict }) => verdict === 'failed') ? 'failed' : reasons.length > 0 ? 'unknown' : 'passed';

const expectationOf = ({ step }: StepResult): StepResult['outcome'] => step.expect ?? 'done';

/** Whether the step ended as the scenario says it should: done, unless it has an `expect`. */
export const isAsExpected = (result: StepResult): boolean => result.outcome === expectationOf(result);

/** Whether the step made a pod whose fate Podfit cannot tell, and so may only seem to be stuck. */
function waitsOnDoubt(run: Judged, { start, end }: StepResult): boolean {
  if (!run.problems.some(({ unmodelled }) => unmodelled !== undefined)) return false;
  return run.events(start, end).some(({ pod: id }) => {
    const pod = id === undefined ? undefined : run.pod(id);
    return pod !== undefined && isInDoubt(pod, run.problems);
  });
}

function stepReasons(run: Judged): Reason[] {
  return run.steps.flatMap((result, step): Reason[] => {
    const { title, outcome, message } = result;
    // A step that cannot run is among the problems.
    if (isAsExpected(result) || outcome === 'error' || waitsOnDoubt(run, result)) return [];
    const expected = expectationOf(result);
    const ending = `is ${outcome}${expected === 'done' ? '' : `, but was expected to be ${expected}`}`;
    return [{ verdict: 'failed', step, message: `Step ${step + 1} (${title}) ${ending}. ${message}` }];
  });
}

const editReasons = ({ stalledEdits }: Judged): Reason[] =>
  stalledEdits.map(({ workload, cause }) => ({
    verdict: 'failed',
    message: `The edit to ${workload} does not finish rolling out. ${cause}`.trim(),
  }));

const checkReasons = ({ checks }: Judged): Reason[] =>
  checks.flatMap(({ title, passed, unknown, message }, check): Reason[] =>
    passed || unknown ? [] : [{ verdict: 'failed', check, message: `The check “${title}” fails. ${message}` }],
  );

/** The problems that keep Podfit from telling, less those that `spec.ignore` accepts. */
export function doubtsAmong({ scenario, problems }: Pick<Run, 'scenario' | 'problems'>): Reason[] {
  const ignored = new Set(scenario.spec.ignore);
  return problems.flatMap(({ severity, object, field, message, unmodelled }): Reason[] => {
    // A check that names something absent has failed already.
    if (severity === 'error' && !field?.startsWith('spec.checks'))
      return [{ verdict: 'unknown', ...(object !== 'Scenario' && { object }), message }];
    if (unmodelled === undefined || ignored.has(unmodelled)) return [];
    return [{ verdict: 'unknown', object, message, unmodelled }];
  });
}

function leftOutReasons({ scenario }: Judged): Reason[] {
  const [first, ...others] = scenario.spec.leftOut ?? [];
  if (first === undefined) return [];
  const what = others.length > 0 ? `${first} and ${formatCount(others.length)} more` : first;
  return [{ verdict: 'unknown', leftOut: true, message: `Podfit could not read ${what}, and ran without it.` }];
}

/** All that keeps a run from passing, failures first. The run must be at its end. */
export const reasonsOf = (run: Judged): Reason[] => [
  ...editReasons(run),
  ...stepReasons(run),
  ...checkReasons(run),
  ...leftOutReasons(run),
  ...doubtsAmong(run),
];
