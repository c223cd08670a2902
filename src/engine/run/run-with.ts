import { dequal as deepEqual } from 'dequal';
import type { Scenario, ScenarioObject } from '../../scenario/types.ts';
import { versionNotice } from '../../scenario/versions.ts';
import { podless } from '../../scenario/without-pods.ts';
import { hasClusterAutoscaler, hasKarpenter } from '../autoscalers/needed.ts';
import { finishedRollouts } from '../controllers/apply.ts';
import type { Controller } from '../controllers/controller.ts';
import { submitMissing } from '../controllers/load.ts';
import type { World } from '../controllers/world.ts';
import type { Release } from '../framework/release.ts';
import type { Autoscaling } from '../scaling-types.ts';
import type { Mark } from '../state/journal.ts';
import type { StepResult, Task } from '../types.ts';
import { applyEdits, keysWithPods, objectsAsImported, type WithPods } from './edits.ts';
import { amend, changedPlaces, type Facts, loadWorld } from './facts.ts';
import { FinishedRun } from './finished-run.ts';
import { checkSize } from './size.ts';
import type { playStep } from './steps/play.ts';

/** The parts of the engine that only some scenarios need. */
export interface Parts {
  release: Release;
  /** May be left out if the scenario has no steps. */
  playStep: typeof playStep | undefined;
  /** Sets the scenario's node autoscalers to work, if it has any. */
  autoscalers: ((world: World) => Autoscaling) | undefined;
}

/** The quiet moments of a run that a later run can start from. */
interface Checkpoints {
  autoscaling: Autoscaling | undefined;
  placed: Mark;
  edits?: { objects: readonly ScenarioObject[]; changed: Controller[]; mark: Mark };
  steps: { result: StepResult; mark: Mark }[];
}

interface Kept {
  facts: Facts;
  settings: unknown;
  withPods: WithPods;
  checkpoints?: Checkpoints;
}

/**
 * Lets a run take over the world of the one before, and play only what an edit has changed. The earlier run must not be
 * read once the next has started.
 */
export interface RunCache {
  last?: Kept;
}

/** All of the spec that could bear on the first placement. */
function settingsOf(scenario: Scenario, { release, autoscalers }: Parts): unknown {
  const { title, notes, steps, checks, ignore, changes, lesson, baseline, ...rest } = scenario.spec;
  return [
    rest,
    release.version,
    versionNotice(scenario),
    hasKarpenter(scenario),
    hasClusterAutoscaler(scenario),
    autoscalers && ignore,
  ];
}

/** Its checkpoints stay only if the facts are unchanged. Undefined if those cannot be amended. */
function resume(kept: Kept, scenario: Scenario): Kept | undefined {
  const objects = objectsAsImported(scenario, kept.withPods);
  const places = changedPlaces(kept.facts, objects);
  if (!places) return undefined;
  if (places.length === 0 && kept.checkpoints) return kept;
  kept.facts.world.shutDown();
  return amend(kept.facts, objects, places) ? { ...kept, checkpoints: undefined } : undefined;
}

function* keep(cache: RunCache, parts: Parts, scenario: Scenario, settings: unknown): Task<Kept> {
  cache.last = cache.last && deepEqual(cache.last.settings, settings) ? resume(cache.last, scenario) : undefined;
  if (cache.last) return cache.last;
  const withPods = keysWithPods(scenario.objects);
  const facts = yield* loadWorld(parts.release, scenario, objectsAsImported(scenario, withPods));
  cache.last = { facts, settings, withPods };
  return cache.last;
}

function* firstPlacement({ autoscalers }: Parts, facts: Facts): Task<Checkpoints> {
  const { world } = facts;
  const { journal, cluster } = world;
  const { reconcilers } = world.manager;
  const count = reconcilers.length;
  const autoscaling = autoscalers?.(world);
  world.startUp();
  journal.onRollBack(() => reconcilers.splice(count));
  yield* submitMissing(world, facts.objects, facts);
  for (const budget of cluster.budgets.all) budget.followListedStatus();
  journal.loading = false;
  yield* world.settle();
  for (const budget of cluster.budgets.all) journal.assign(budget, 'listed', undefined);
  return { autoscaling, placed: journal.mark(), steps: [] };
}

const sameObjects = (a: readonly ScenarioObject[], b: readonly ScenarioObject[]): boolean =>
  a === b || (a.length === b.length && a.every((object, index) => object === b[index]));

/** `startRun`, with the parts given. */
export function* runWith(parts: Parts, scenario: Scenario, cache: RunCache = {}): Task<FinishedRun> {
  const { objects, spec } = scenario;
  const outline = podless(scenario);
  checkSize(outline);
  const kept = yield* keep(cache, parts, scenario, settingsOf(outline, parts));
  kept.checkpoints ??= yield* firstPlacement(parts, kept.facts);
  const { facts, checkpoints } = kept;
  const [{ world }, { steps }] = [facts, checkpoints];
  if (!checkpoints.edits || !sameObjects(checkpoints.edits.objects, objects)) {
    checkpoints.edits = undefined;
    steps.length = 0;
    world.rollBack(checkpoints.placed);
    const changed = applyEdits(world, facts.objects, objects);
    yield* world.settle();
    finishedRollouts(world);
    checkpoints.edits = { objects, changed, mark: world.journal.mark() };
  }
  const wanted = spec.steps ?? [];
  const firstNew = steps.findIndex(({ result }, index) => !deepEqual(result.step, wanted[index]));
  if (firstNew >= 0) steps.length = firstNew;
  world.rollBack((steps.at(-1) ?? checkpoints.edits).mark);
  for (const step of wanted.slice(steps.length)) {
    const result = yield* (parts.playStep as typeof playStep)(world, step);
    steps.push({ result, mark: world.journal.mark() });
  }
  return new FinishedRun(
    scenario,
    world,
    steps.map(({ result }, index) => ({ ...result, step: wanted[index] })),
    checkpoints.edits.changed,
    checkpoints.autoscaling,
  );
}
