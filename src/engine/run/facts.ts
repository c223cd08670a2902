// A world that holds a scenario's nodes, objects and listed pods, before any controller has acted. Loading it is most of
// the work of a large import, so an edit to a node, or to a workload with no listed pods, amends it instead.

import { dequal as deepEqual } from 'dequal';
import { isWorkload, keyOf, podTemplateOf } from '../../scenario/objects.ts';
import type { Problem, Scenario, ScenarioObject, Workload } from '../../scenario/types.ts';
import { versionNotice } from '../../scenario/versions.ts';
import { withoutPods } from '../../scenario/without-pods.ts';
import { Admission } from '../apiserver/admission.ts';
import { HorizontalPodAutoscalerController } from '../autoscalers/horizontal-pod.ts';
import { blueprintOf, selectorOf } from '../controllers/blueprints.ts';
import { calibrate } from '../controllers/calibrate.ts';
import { replicasOf } from '../controllers/controllers.ts';
import { type Arrivals, loadFacts } from '../controllers/load.ts';
import { borrowsFrom } from '../controllers/workload-ref.ts';
import { World } from '../controllers/world.ts';
import type { Release } from '../framework/release.ts';
import { resolveNodes } from '../kubelet/nodes.ts';
import type { ResolvedNode } from '../resolved-node.ts';
import { Scheduler } from '../scheduler/scheduler.ts';
import { Catalog } from '../state/catalog.ts';
import { Cluster } from '../state/cluster.ts';
import type { NodeInfo } from '../state/node-info.ts';
import type { Task } from '../types.ts';

/** Past this many changed objects, loading afresh is no slower. */
const MAX_AMENDED = 200;

export interface Facts extends Arrivals {
  world: World;
  objects: readonly ScenarioObject[];
  imported: boolean;
  /** The first of the world's problems. */
  nodeProblems: readonly Problem[];
}

export function* loadWorld(release: Release, scenario: Scenario, objects: readonly ScenarioObject[]): Task<Facts> {
  const { seed = 1, imported = false } = scenario.spec;
  const catalog = new Catalog(objects);
  const { nodes, problems: nodeProblems } = resolveNodes(withoutPods(objects), release.version);
  const problems = [...nodeProblems];
  const notice = versionNotice(scenario);
  if (notice)
    problems.push({ severity: 'warning', object: 'Scenario', field: 'spec.kubernetesVersion', message: notice });
  const cluster = new Cluster(release, catalog, nodes, new Admission(release, catalog));
  const scheduler = new Scheduler(cluster, release, release.profiles(cluster, catalog, problems), seed);
  const world = new World(scheduler, catalog, seed, problems);
  world.manager.reconcilers.push(new HorizontalPodAutoscalerController(world));
  return { world, objects, imported, nodeProblems, ...(yield* loadFacts(world, objects, imported)) };
}

/** Where `objects` differ from the facts' own. Undefined if too much has changed to amend them. */
export function changedPlaces({ objects: loaded }: Facts, objects: readonly ScenarioObject[]): number[] | undefined {
  if (loaded.length !== objects.length) return undefined;
  const places: number[] = [];
  for (let place = 0; place < loaded.length && loaded !== objects; place++) {
    const [before, after] = [loaded[place], objects[place]];
    // An imported workload's original comes anew with each change to the spec.
    if (before === after || (isWorkload(before) && deepEqual(before, after))) continue;
    if (keyOf(before) !== keyOf(after) || places.push(place) > MAX_AMENDED) return undefined;
  }
  return places;
}

/** Refuses a workload on which any listed pod or other workload depends. */
function amendWorkload({ world, imported }: Facts, before: Workload, after: Workload): boolean {
  const controller = world.controllers.of(before);
  const identity = (workload: Workload): unknown => [selectorOf(workload), workload.metadata.ownerReferences];
  if (controller?.source !== before || controller.pods.length > 0 || controller.revisions.length > 1) return false;
  if (!deepEqual(identity(before), identity(after))) return false;
  if (before.kind === 'Deployment' && world.objects.all('Rollout').some((one) => borrowsFrom(one, before)))
    return false;
  const { current } = controller;
  Object.assign(controller, { source: after, listed: after, applied: after, replicas: replicasOf(after) });
  current.template = podTemplateOf(after);
  current.blueprint = blueprintOf(controller, current.template, 0, world.cluster.release);
  calibrate(world, controller, imported);
  return true;
}

/** Whether loading would have given the node's listed pods the same state, and their claims the same volumes. */
function keepsPods(node: NodeInfo | undefined, { images, conditions, labels }: ResolvedNode): boolean {
  const isUnreachable = conditions.find(({ type }) => type === 'Ready')?.status === 'Unknown';
  if (!node || node.unreachable !== isUnreachable || !deepEqual(node.resolved.images, images)) return false;
  const isProvisioned = ({ template }: NodeInfo['pods'][number]): boolean =>
    template.claims.some(({ spec }) => !spec.volumeName);
  return deepEqual(node.labels, labels) || !node.pods.some(isProvisioned);
}

function amendNodes(facts: Facts, objects: readonly ScenarioObject[]): boolean {
  const { cluster, problems } = facts.world;
  const { nodes, problems: nodeProblems } = resolveNodes(withoutPods(objects), cluster.release.version);
  if (!nodes.every((resolved) => keepsPods(cluster.node(resolved.name), resolved))) return false;
  cluster.redescribe(nodes);
  problems.splice(0, facts.nodeProblems.length, ...nodeProblems);
  facts.nodeProblems = nodeProblems;
  return true;
}

/** Takes the objects at `places` from the new list. If it returns false, the facts are spoilt and must be loaded afresh. */
export function amend(facts: Facts, objects: readonly ScenarioObject[], places: readonly number[]): boolean {
  const { world } = facts;
  const amended = [...facts.objects];
  let touchesNodes = false;
  for (const place of places) {
    const [before, after] = [amended[place], objects[place]];
    if (before.kind === 'Node' || before.kind === 'Reservation') touchesNodes = true;
    else if (!isWorkload(before) || !isWorkload(after) || !amendWorkload(facts, before, after)) return false;
    world.objects.replace(before, after, world.journal);
    amended[place] = after;
  }
  facts.objects = amended;
  return !touchesNodes || amendNodes(facts, objects);
}
