import { LIMITS } from '../../../scenario/limits.ts';
import { idOf, namespaceOf } from '../../../scenario/names.ts';
import { isNamed, isWorkload, keyOf } from '../../../scenario/objects.ts';
import type { Pod, ScenarioObject, Workload } from '../../../scenario/types.ts';
import { counted } from '../../../scenario/words.ts';
import { applyWorkload, changesTemplate, rolledOut } from '../../controllers/apply.ts';
import type { Controller } from '../../controllers/controller.ts';
import { loadFacts, submitMissing } from '../../controllers/load.ts';
import { isSameTemplate } from '../../controllers/same-template.ts';
import { borrowsFrom, withBorrowedTemplate } from '../../controllers/workload-ref.ts';
import type { World } from '../../controllers/world.ts';
import { ScenarioError } from '../../errors.ts';
import { type ResolvedNode, resolveNodes } from '../../kubelet/nodes.ts';
import type { Task } from '../../types.ts';
import { done, type StepOf, type StepOutcome } from './outcome.ts';
import { awaitRollouts, checkLimits } from './rollout.ts';

/** These configure the control plane's own programs, which a step does not restart. */
const FIXED_KINDS = ['KubeSchedulerConfiguration', 'Policy', 'Reservation'];

export function checkChangeable({ kind }: ScenarioObject): void {
  if (FIXED_KINDS.includes(kind))
    throw new ScenarioError(`A step cannot change a ${kind}. Put it in the scenario itself.`);
}

export function announce({ journal }: World, object: ScenarioObject, reason: 'Applied' | 'Deleted'): void {
  const name = `${object.kind.toLowerCase()}${isNamed(object) ? `/${object.metadata.name}` : ''}`;
  journal.record({ type: 'Normal', reason, object: name, message: `${name} ${reason.toLowerCase()}` });
}

const isMachine = ({ kind }: ScenarioObject): boolean => kind === 'Node' || kind === 'NodePool';

function newNodes({ cluster, objects }: World, applied: readonly ScenarioObject[]): ResolvedNode[] {
  const machines = applied.filter(isMachine);
  if (machines.length === 0) return [];
  const { nodes, problems } = resolveNodes([...objects.all('Reservation'), ...machines], cluster.release.version);
  const error = problems.find(
    ({ severity, object }) => severity === 'error' && machines.some((one) => keyOf(one) === object),
  );
  if (error) throw new ScenarioError(`${error.object}: ${error.message}`);
  const taken = nodes.find(({ name }) => cluster.node(name)?.present);
  if (taken) throw new ScenarioError(`${keyOf(taken.source)} cannot be added: its name is taken.`);
  if (cluster.nodes.length + nodes.length > LIMITS.nodes)
    throw new ScenarioError(`This takes the run past the limit of ${LIMITS.nodes.toLocaleString('en')} nodes.`);
  return nodes;
}

/** Whether the pod is there already. A pod's spec cannot be changed. */
function exists(world: World, pod: Pod): boolean {
  const known = world.pod(idOf(pod));
  if (!known || known.phase === 'Gone') return false;
  if (known.listed && isSameTemplate({ spec: (known.source as Pod).spec }, { spec: pod.spec })) return true;
  throw new ScenarioError(`${keyOf(pod)} cannot be added: its name is taken.`);
}

/** The workloads that are there already, each with its new form. An Argo Rollout changes with the Deployment that it borrows from. */
function updatesIn(world: World, applied: readonly ScenarioObject[]): Map<Controller, Workload> {
  const updates = new Map<Controller, Workload>();
  const note = (workload: Workload): void => {
    const controller = world.controllers.of(workload);
    if (controller) updates.set(controller, workload);
  };
  applied.filter(isWorkload).forEach(note);
  for (const rollout of [...world.objects.all('Rollout'), ...applied.filter((object) => object.kind === 'Rollout')]) {
    const candidates = applied.includes(rollout) ? [...applied, ...world.objects.all('Deployment')] : applied;
    const lender = candidates.find((object) => borrowsFrom(rollout, object));
    if (lender) note(withBorrowedTemplate(rollout, lender));
  }
  return updates;
}

function checkUpdate(controller: Controller, workload: Workload): void {
  if (workload.kind === 'Job' && changesTemplate(controller, workload))
    throw new ScenarioError(`${controller.id} is a Job, which has no rollout: its template cannot change.`);
  if (workload.kind === 'Deployment') checkLimits(workload.kind, workload.spec.strategy?.rollingUpdate ?? {});
  if (workload.kind === 'DaemonSet') checkLimits(workload.kind, workload.spec.updateStrategy?.rollingUpdate ?? {});
}

function updateMessage(controller: Controller, replicas: number, revision: object): string {
  if (controller.current !== revision && controller.rolloutLimits) return `${rolledOut(controller)}.`;
  return controller.replicas === replicas
    ? ''
    : `Scaled ${controller.name} from ${replicas} to ${controller.replicas}.`;
}

/** As `kubectl apply`: creates what is new and updates the rest. If anything would be refused, nothing changes. */
export function* apply(world: World, { apply: objects }: Pick<StepOf<'apply'>, 'apply'>): Task<StepOutcome> {
  objects.forEach(checkChangeable);
  const nodes = newNodes(world, objects);
  const updates = updatesIn(world, objects);
  for (const [controller, workload] of updates) checkUpdate(controller, workload);
  const arriving = objects.filter((object) =>
    object.kind === 'Pod'
      ? !exists(world, object)
      : (isWorkload(object) || object.kind === 'Rollout') && !world.controllers.of(object),
  );

  for (const object of objects) {
    if (object.kind === 'Pod' || isMachine(object)) continue;
    const known = world.objects.find(object);
    if (!known && isNamed(object))
      world.quotaController.reportUncounted(namespaceOf(object), new RegExp(`^(count/)?${object.kind}s\\b`, 'i'));
    world.replaceObject(known, object);
    if (!isWorkload(object)) announce(world, object, 'Applied');
  }
  const podCount = world.pods.length;
  for (const node of nodes) world.addNode(node);
  yield* submitMissing(world, arriving, yield* loadFacts(world, arriving, false));
  if (nodes.length > 0) world.manager.reconcile();
  const counts = Object.entries({ pod: world.pods.length - podCount, node: nodes.length });
  const added = counts.flatMap(([noun, count]) => (count > 0 ? [counted(count, noun)] : []));

  const before = [...updates.keys()].map(
    (controller) => [controller, controller.replicas, controller.current] as const,
  );
  for (const [controller, workload] of updates) applyWorkload(world, controller, workload);
  const stalled = updates.size > 0 ? yield* awaitRollouts(world, [...updates.keys()]) : undefined;
  const parts = [
    added.length > 0 ? `${added.join(' and ')} added.` : '',
    ...before.map((entry) => updateMessage(...entry)),
  ].filter(Boolean);
  const more = parts.length > 3 ? ` ${counted(parts.length - 3, 'other workload')} changed too.` : '';
  return stalled ?? done(parts.slice(0, 3).join(' ') + more || 'Applied.');
}
