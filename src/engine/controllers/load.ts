import { ANNOTATION, namespaceOf } from '../../scenario/names.ts';
import { isWorkload, keyOf } from '../../scenario/objects.ts';
import type { Labels, Pod, ScenarioObject, Workload } from '../../scenario/types.ts';
import { withoutPods } from '../../scenario/without-pods.ts';
import { counted } from '../../scenario/words.ts';
import { emptyList } from '../collections.ts';
import { type PodInfo, PodStatus } from '../state/pod-info.ts';
import { resizeOf } from '../state/resize.ts';
import type { PodDraft } from '../state/template.ts';
import type { Task } from '../types.ts';
import { ownerOf } from './blueprints.ts';
import { calibrate } from './calibrate.ts';
import type { Controller } from './controller.ts';
import { claimVolumes } from './stateful-set.ts';
import { borrowsFrom, withBorrowedTemplate } from './workload-ref.ts';
import type { World } from './world.ts';

const NO_LABELS: Labels = {};
const OBJECTS_PER_SLICE = 2048;

const draftOf = (pod: Pod): PodDraft => ({
  namespace: namespaceOf(pod),
  labels: pod.metadata.labels ?? NO_LABELS,
  annotations: pod.metadata.annotations,
  owner: ownerOf(pod.metadata),
  terminating: pod.metadata.deletionTimestamp !== undefined,
  spec: pod.spec,
  resize: resizeOf(pod),
});

function create(world: World, pod: PodInfo): boolean {
  const { spec, status } = pod.object as Pod;
  const nominated =
    status?.nominatedNodeName && !spec.nodeName ? world.cluster.node(status.nominatedNodeName) : undefined;
  return world.create(pod, nominated);
}

/** Adds a listed pod and, where its state is a fact, gives it that state. */
function addListed(world: World, source: Pod): PodInfo {
  const draft = draftOf(source);
  const { name } = source.metadata;
  const home = world.controllers.homeOf(source, draft);
  const set = home?.[0].listed;
  if (set?.kind === 'StatefulSet') claimVolumes(world.cluster.volumes, set, draft.namespace, name);
  const pod = world.addPod(name, draft, source);
  if (home) {
    pod.ordinal = home[0].pods.length;
    home[0].adopt(pod, home[1]);
  }
  const { nodeName } = source.spec;
  const phase = source.status?.phase;
  if (phase === 'Pending') world.journal.push(world.listedPending, pod);
  if (phase === 'Succeeded' || phase === 'Failed') {
    world.change(new PodStatus(pod, 'Gone', null).as('listed').because(phase === 'Failed' ? phase : 'Completed'));
  } else if (nodeName && phase) {
    const node = world.cluster.node(nodeName);
    const lost = `Its node ${nodeName} is not in the scenario.`;
    if (node?.present) world.bind(new PodStatus(pod, 'Running', node).as('listed'), node);
    else world.change(new PodStatus(pod, 'Gone', null).as('listed').because('NodeLost', lost));
    // It must count for its controller and its quota before any missing replica is made.
  } else if (home || draft.annotations?.[ANNOTATION.admitted]) create(world, pod);
  return pod;
}

function addControllers(world: World, objects: readonly ScenarioObject[]): void {
  const sources = new Map<Workload, ScenarioObject>();
  const others = withoutPods(objects).filter(({ kind }) => kind !== 'Node');
  const workloads = others.filter(isWorkload);
  const lenders = [];
  for (const rollout of others) {
    if (rollout.kind !== 'Rollout' || isWorkload(rollout)) continue;
    const lender = world.objects.all('Deployment').find((object) => borrowsFrom(rollout, object));
    if (!lender) {
      const message = 'Its workloadRef names no listed Deployment, so Podfit cannot make its pods.';
      world.report({ severity: 'warning', object: keyOf(rollout), message, unmodelled: 'Rollout' });
      continue;
    }
    const workload = withBorrowedTemplate(rollout, lender);
    workloads.push(workload);
    sources.set(workload, rollout);
    if ((rollout.spec.workloadRef?.scaleDown ?? 'never') !== 'never') lenders.push(lender);
  }
  world.controllers.addAll(workloads, sources);
  for (const lender of lenders) world.controllers.of(lender)?.resize(0);
}

function reportLostPods(world: World, lost: readonly PodInfo[]): void {
  if (lost.length === 0) return;
  const others = lost.length > 1 ? ` So it is with ${counted(lost.length - 1, 'other pod')}.` : '';
  const message = `${lost[0].message}${others} Such a pod counts as lost, and comes back only if it has a controller.`;
  world.report({ severity: 'warning', object: `Pod ${lost[0].id}`, field: 'spec.nodeName', message });
}

/** Apart from `loadFacts`, as V8 is slow to optimise a loop in a generator. */
function addListedAmong(world: World, objects: readonly ScenarioObject[], listed: PodInfo[], lost: PodInfo[]): void {
  for (let index = 0; index < objects.length; index++) {
    const object = objects[index];
    if (object.kind !== 'Pod') continue;
    const pod = addListed(world, object);
    listed.push(pod);
    if (pod.status?.reason === 'NodeLost' && !pod.template.terminating) lost.push(pod);
  }
}

function submitUnplaced(world: World, pods: readonly PodInfo[]): void {
  for (let index = 0; index < pods.length; index++) {
    const pod = pods[index];
    if (pod.status ? pod.phase === 'Pending' : create(world, pod)) world.dispatch(pod);
  }
}

/** The pods and controllers that a list of objects has brought. */
export interface Arrivals {
  listed: readonly PodInfo[];
  added: readonly Controller[];
}

/** Brings in workloads, and pods as they are listed. Nothing is made or placed yet. */
export function* loadFacts(world: World, objects: readonly ScenarioObject[], imported: boolean): Task<Arrivals> {
  const { controllers } = world;
  const known = controllers.all.length;
  addControllers(world, objects);
  const listed = emptyList<PodInfo>();
  const lost: PodInfo[] = [];
  for (let done = 0; done < objects.length; done += OBJECTS_PER_SLICE) {
    addListedAmong(world, objects.slice(done, done + OBJECTS_PER_SLICE), listed, lost);
    yield { done: 0, total: listed.length };
  }
  reportLostPods(world, lost);
  const added = controllers.all.slice(known);
  for (const controller of added) calibrate(world, controller, imported);
  return { listed, added };
}

/** Submits whatever is to be placed, in document order. */
export function* submitMissing(
  world: World,
  objects: readonly ScenarioObject[],
  { listed, added }: Arrivals,
): Task<void> {
  for (const reconciler of world.manager.reconcilers) reconciler.loaded?.();
  const starts = new Map(added.map((controller) => [controller.source, controller]));
  /** Namespaces with a quota, where an earlier StatefulSet has yet to make some of its pods. */
  const starting = new Set<string>();
  let [passed, submitted] = [0, 0];
  for (let index = 0; index < objects.length && starts.size > 0; index++) {
    if (objects[index].kind === 'Pod') passed++;
    const controller = starts.get(objects[index]);
    if (!controller || controller.stopped) continue;
    submitUnplaced(world, listed.slice(submitted, passed));
    submitted = passed;
    if (starting.has(controller.namespace)) {
      world.quotaController.defer(controller);
      continue;
    }
    controller.createMissing();
    world.manager.wake(controller);
    const isStarting = controller.ordered && controller.total('active') < controller.replicas;
    if (isStarting && world.quotas.in(controller.namespace).length > 0) starting.add(controller.namespace);
    if (controller.pods.length > 100) yield { done: 0, total: world.pods.length };
  }
  submitUnplaced(world, listed.slice(submitted));
}
