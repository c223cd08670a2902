// How few nodes a cluster comes down to: as its autoscaler decides, or else by draining them one at a time.
import { hasClusterAutoscaler, hasKarpenter } from '../../engine/autoscalers/needed.ts';
import { isAsExpected } from '../../engine/run/verdict.ts';
import { isNodeBound } from '../../engine/run/what-if/subjects.ts';
import { judge, type Trial, trying } from '../../engine/run/what-if/trial.ts';
import type { NodeState, Reason, Run, Task } from '../../engine/types.ts';
import { LABEL } from '../../scenario/names.ts';
import type { Scenario, Step } from '../../scenario/types.ts';
import { fillOf } from '../measures.ts';
import { isControlPlane, poolsOf, zoneOf } from '../pools.ts';
import { bisect, during } from '../tasks.ts';
import { type Totals, totalsOf } from '../totals.ts';

export interface ScaledDown extends Totals {
  /** The nodes that go. */
  removed: string[];
  /** What held before, and no longer does. Only an autoscaler goes that far. */
  broken: string[];
  /** Why fewer nodes may really go. */
  doubt?: Reason;
}

export const isAutoscaled = (scenario: Scenario): boolean => hasKarpenter(scenario) || hasClusterAutoscaler(scenario);

/** Well past both autoscalers' default delays. */
const WAIT_SECONDS = 3600;

const removal = (name: string): Step[] => [{ drain: { [LABEL.node]: name } }, { remove: { [LABEL.node]: name } }];

/** The checks that hold in `reference`, and do not in the run as it stands. */
const brokenChecks = (run: Run, { checks }: Run): string[] =>
  judge(run, run.scenario.spec.checks ?? []).flatMap(({ title, passed }, index) =>
    !passed && checks[index].passed ? `The check “${title}” no longer holds.` : [],
  );

/** Whether every pod that the trial has moved is ready again. */
const isHarmless = (trial: Trial): boolean =>
  [...trial.changes().values()].every(({ ready, pods }) => ready >= 0 || [...pods].every(isNodeBound));

/** Plays `steps`, then the reference's own, and says what went well there and not here. */
const brokenAfter = (run: Run, steps: Step[], reference: Run): Task<string[]> =>
  trying(run, function* (trial) {
    const broken: string[] = [];
    yield* trial.playAll(steps);
    if (!isHarmless(trial)) broken.push('Some pods do not come back after the scale-down.');
    for (const earlier of reference.steps) {
      const result = yield* trial.play(earlier.step);
      if (isAsExpected(earlier) && !isAsExpected(result))
        broken.push(`The step “${result.title}” ends as ${result.outcome}.`);
    }
    return [...broken, ...brokenChecks(run, reference)];
  });

/** The emptiest first, but each zone's last node only after all others. */
function removalOrder(nodes: readonly NodeState[]): NodeState[] {
  const emptiestFirst = nodes.filter(({ present }) => present).sort((a, b) => fillOf(a) - fillOf(b));
  const lastInZone = new Set(new Map(emptiestFirst.map((node) => [zoneOf(node), node])).values());
  return emptiestFirst.sort((a, b) => Number(lastInZone.has(a)) - Number(lastInZone.has(b)));
}

/** Tries each node, and keeps it away if its pods all run elsewhere and the checks hold. Each pool keeps one to spare. */
const removableNodes = (run: Run, reference: Run): Task<string[]> =>
  trying(run, function* (whole) {
    // Checks that follow steps say nothing of this moment, and are tried afterwards.
    const judges = reference.steps.length === 0 && run.scenario.spec.checks !== undefined;
    const remove = (name: string): Task<boolean> =>
      whole.attempt(function* (trial) {
        for (const step of removal(name)) if ((yield* trial.play(step)).outcome !== 'done') return false;
        return isHarmless(trial) && !(judges && brokenChecks(run, reference).length > 0);
      });
    const progress = { done: 0, total: run.nodes.length };
    const removed: string[] = [];
    for (const pool of poolsOf(run).filter((one) => !isControlPlane(one))) {
      const [order, gone] = [removalOrder(pool.nodes), [] as string[]];
      // The last node stays, or another pool would be left to take all of this one's pods.
      for (const { name } of order) {
        if (gone.length < order.length - 1 && (yield* during({ ...progress, done: progress.done++ }, remove(name))))
          gone.push(name);
      }
      removed.push(...gone.slice(0, -1));
    }
    return removed;
  });

function* fixedSteps(run: Run, reference: Run): Task<Step[]> {
  const names = yield* removableNodes(run, reference);
  function* attempt(count: number): Task<Step[] | undefined> {
    const steps = names.slice(0, count).flatMap(removal);
    return (yield* brokenAfter(run, steps, reference)).length === 0 ? steps : undefined;
  }
  return (
    (yield* attempt(names.length)) ?? (yield* bisect({ value: 0, result: [] as Step[] }, names.length, attempt)).result
  );
}

/** `run` has no steps. `reference` is the scenario as it is today, whose steps and checks must go on holding. */
export function* scaleDown(run: Run, reference: Run): Task<ScaledDown> {
  const present = run.nodes.filter((node) => node.present);
  const autoscaled = isAutoscaled(run.scenario);
  const steps = autoscaled ? [{ wait: { seconds: WAIT_SECONDS } }] : yield* fixedSteps(run, reference);
  const outcome = yield* trying(run, function* (trial) {
    yield* trial.playAll(steps);
    const [removed, doubt] = [present.filter((node) => !node.present).map(({ name }) => name), trial.doubt()];
    return { ...totalsOf(run), removed, ...(doubt && { doubt }) };
  });
  return { ...outcome, broken: autoscaled ? yield* brokenAfter(run, steps, reference) : [] };
}
