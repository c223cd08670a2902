import { podTemplateOf } from '../../scenario/objects.ts';
import type { Step } from '../../scenario/types.ts';
import { scaled } from '../cluster/budgets.ts';
import type { PodInfo } from '../cluster/pod-info.ts';
import { plural } from '../collections.ts';
import { blueprintOf } from '../controllers/blueprints.ts';
import type { Controller } from '../controllers/controller.ts';
import { deletionOrder, ReplicaSetController } from '../controllers/replica-set.ts';
import type { World } from '../controllers/world.ts';
import type { Task } from '../types.ts';
import { done, Faulty, type Outcome } from './outcome.ts';

export type RolloutOptions = Omit<Extract<Step, { rollout: unknown }>['rollout'], 'workload'>;

const isRunning = ({ phase }: PodInfo): boolean => phase === 'Running';

/** The active pods of the controller's current revision, and those of earlier ones. */
function byRevision({ active, blueprint }: Controller): [fresh: PodInfo[], old: PodInfo[]] {
  return [
    active.filter(({ revision }) => revision === blueprint.revision),
    active.filter(({ revision }) => revision !== blueprint.revision),
  ];
}

const retire = (world: World, pod: PodInfo): boolean => world.remove(pod, 'Deleted', `Deleted pod: ${pod.name}`);

/** The Deployment controller's rolling update, with pods that are ready as soon as they are placed. */
function* rollDeployment(world: World, controller: ReplicaSetController, options: RolloutOptions): Task<void> {
  const { replicas, listed } = controller;
  const strategy = listed?.kind === 'Deployment' ? listed.spec.strategy : undefined;
  const {
    maxSurge = strategy?.rollingUpdate?.maxSurge ?? '25%',
    maxUnavailable = strategy?.rollingUpdate?.maxUnavailable ?? '25%',
  } = options;
  const recreate =
    strategy?.type === 'Recreate' && options.maxSurge === undefined && options.maxUnavailable === undefined;
  const surge = scaled(maxSurge, replicas, Math.ceil);
  const minAvailable = replicas - (scaled(maxUnavailable, replicas, Math.floor) || (surge === 0 ? 1 : 0));
  if (recreate) for (const pod of byRevision(controller)[1]) retire(world, pod);
  for (let moved = true; moved; ) {
    const [started, outgoing] = byRevision(controller);
    const room = Math.min(replicas + surge - started.length - outgoing.length, replicas - started.length);
    for (let count = 0; count < room; count++) controller.createOne();
    yield* world.settle(true);
    const [fresh, old] = byRevision(controller);
    // Old pods that are not running go first, and count against the same allowance.
    const allowance = old.length + fresh.filter(isRunning).length - minAvailable;
    const retiring = deletionOrder(old).slice(0, Math.max(0, allowance));
    for (const pod of retiring) retire(world, pod);
    moved = room > 0 || retiring.length > 0;
  }
}

/** StatefulSets and DaemonSets replace one pod at a time, and wait for it to run. */
function* rollInTurn(world: World, controller: Controller): Task<void> {
  const [, old] = byRevision(controller);
  const stateful = controller.kind === 'StatefulSet';
  for (const pod of stateful ? old.sort((a, b) => b.ordinal - a.ordinal) : old) {
    if (pod.status?.phase === 'Gone' && !pod.status.irreplaceable) continue;
    const [made, wasRunning] = [controller.pods.length, isRunning(pod)];
    retire(world, pod);
    world.replace(pod);
    yield* world.settle(true);
    if ((stateful || wasRunning) && !controller.pods.slice(made).every(isRunning)) return;
  }
}

export function* rollout(world: World, controller: Controller, options: RolloutOptions): Task<Outcome> {
  const { kind, id, name, blueprint, listed } = controller;
  if (!['Deployment', 'StatefulSet', 'DaemonSet'].includes(kind))
    throw new Faulty(`${id} is a ${kind}, which has no rollout.`);
  const { labels, annotations, spec } = blueprint;
  // A changed template that names no labels keeps the workload's, without which its selector would lose it.
  const metadata = {
    labels: listed ? podTemplateOf(listed).metadata?.labels : labels,
    annotations,
    ...options.template?.metadata,
  };
  world.journal.assign(
    controller,
    'blueprint',
    blueprintOf(controller, { metadata, spec: options.template?.spec ?? spec }, blueprint.revision + 1),
  );
  world.controllers.announce(controller);
  const object = `${kind.toLowerCase()}/${name}`;
  world.journal.record({
    type: 'Normal',
    reason: 'RolloutStarted',
    object,
    message: `${object} ${options.template ? 'configured' : 'restarted'}`,
  });
  yield* controller instanceof ReplicaSetController
    ? rollDeployment(world, controller, options)
    : rollInTurn(world, controller);
  const [fresh, old] = byRevision(controller);
  const running = fresh.filter(isRunning).length;
  if (old.length === 0 && running === fresh.length)
    return done(`${kind.toLowerCase()} "${name}" successfully rolled out`);
  const message = `The rollout of ${name} is stuck: ${running} of ${plural(fresh.length, 'new pod')} running, ${old.length} old left.`;
  world.journal.record({ type: 'Warning', reason: 'ProgressDeadlineExceeded', object, message });
  return { outcome: 'stalled', message };
}
