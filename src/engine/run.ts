import { LIMITS } from '../scenario/limits.ts';
import { isWorkload, versionOf } from '../scenario/objects.ts';
import type { KubernetesVersion, Node, Scenario, ScenarioObject } from '../scenario/types.ts';
import { Catalog } from './cluster/catalog.ts';
import { Cluster } from './cluster/cluster.ts';
import { replicasOf } from './controllers/controllers.ts';
import { load } from './controllers/load.ts';
import { TooLarge, World } from './controllers/world.ts';
import { FinishedRun } from './finished-run.ts';
import { resolveNodes } from './kubelet/nodes.ts';
import type { Release } from './releases/release.ts';
import { v1_9 } from './releases/v1-9.ts';
import { v1_34 } from './releases/v1-34.ts';
import { Scheduler } from './scheduler/scheduler.ts';
import { play } from './steps/play.ts';
import { PASSIVE_KINDS } from './steps/workload-steps.ts';
import type { Task } from './types.ts';

const RELEASES: Record<KubernetesVersion, Release> = { '1.34': v1_34, '1.9': v1_9 };

/** Refuses at once what would otherwise be refused only after making half a million pods. */
function checkSize(objects: readonly ScenarioObject[]): void {
  // A Deployment's ReplicaSets repeat its count.
  const pods = objects.reduce(
    (sum, object) => sum + (isWorkload(object) && !object.metadata.ownerReferences ? replicasOf(object) : 0),
    0,
  );
  if (pods > LIMITS.pods) throw new TooLarge();
}

/**
 * Plays a scenario from the start. Throws, with a message for the user, if it makes more pods than the limit.
 * The `spare` nodes stay out of the cluster until a branch applies them.
 */
export function* startRun(scenario: Scenario, spare: readonly Node[] = []): Task<FinishedRun> {
  const { objects, spec } = scenario;
  checkSize(objects);
  const release = RELEASES[versionOf(scenario)];
  const applied = new Set(spec.steps?.flatMap((step) => ('apply' in step ? step.apply : [])));
  for (const node of spare) applied.add(node);
  const early = [...applied].filter(
    ({ kind }) => kind === 'Node' || kind === 'NodePool' || PASSIVE_KINDS.includes(kind),
  );
  const known = early.length ? [...objects, ...early] : objects;
  const catalog = new Catalog(known);
  const { nodes, problems } = resolveNodes(known, release.version);
  const cluster = new Cluster(release, catalog, nodes, ({ source }) => applied.has(source));
  for (const budget of cluster.budgets.all) budget.present = !applied.has(budget.source);
  const world = new World(
    new Scheduler(cluster, release.profiles(cluster, catalog, problems), spec.seed ?? 1),
    problems,
  );
  yield* load(world, objects);
  world.loading = false;
  yield* world.settle();
  return new FinishedRun(scenario, world, yield* play(world, spec.steps ?? []));
}
