// What `kubectl apply` and `kubectl rollout restart` do to a workload that is already there.
import { dequal as deepEqual } from 'dequal';
import { podTemplateOf } from '../../scenario/objects.ts';
import type { PodTemplate, Workload } from '../../scenario/types.ts';
import { HASH_LABELS } from './blueprints.ts';
import type { Controller } from './controller.ts';
import { replicasOf } from './controllers.ts';
import { isSameTemplate } from './same-template.ts';
import type { World } from './world.ts';

/** The controller's latest template. Where the workload is not listed, its pods stand in. */
export function templateOf({ current }: Controller): PodTemplate {
  const { labels, annotations, spec } = current.blueprint;
  return current.template ?? { metadata: { labels, annotations }, spec };
}

export const changesTemplate = (controller: Controller, workload: Workload): boolean =>
  !isSameTemplate(templateOf(controller), podTemplateOf(workload));

/** Follows a rollout from now until it finishes. */
function watch({ controllers, journal }: World, controller: Controller): void {
  if (controller.rolloutLimits && !controllers.rollingOut.includes(controller))
    journal.assign(controllers, 'rollingOut', [...controllers.rollingOut, controller]);
}

function reportUnmodelled(world: World, { applied, kind, namespace, id, rolloutLimits }: Controller): void {
  if (HASH_LABELS.has(kind)) world.quotaController.reportUncounted(namespace, /^count\/replicasets\./);
  if (kind === 'StatefulSet' && (rolloutLimits?.maxUnavailable ?? 1) > 1) {
    const message =
      'Podfit honours its maxUnavailable, as a cluster does only with the MaxUnavailableStatefulSet gate on.';
    world.report({ severity: 'warning', object: `${kind} ${id}`, message, unmodelled: 'MaxUnavailableStatefulSet' });
  }
  const { canary, blueGreen } = (applied?.kind === 'Rollout' && applied.spec.strategy) || {};
  if (!canary?.steps?.length && blueGreen?.autoPromotionEnabled !== false) return;
  const message = 'Podfit plays this rollout straight through. Its steps, pauses and analyses are not modelled.';
  world.report({ severity: 'warning', object: `${kind} ${id}`, message, unmodelled: 'Rollout' });
}

/** With `restart`, pods are replaced even if the template is the same. */
export function startRollout(world: World, controller: Controller, template: PodTemplate, restart: boolean): void {
  const { object } = controller;
  controller.update(template, restart);
  const message = `${object} ${restart ? 'restarted' : 'configured'}`;
  world.journal.record({ type: 'Normal', reason: 'RolloutStarted', object, message });
  reportUnmodelled(world, controller);
  watch(world, controller);
}

const strategyOf = ({ spec }: Workload): unknown => [
  'strategy' in spec && spec.strategy,
  'updateStrategy' in spec && spec.updateStrategy,
  'paused' in spec && spec.paused,
];

/** Returns whether anything that Podfit reads has changed. */
export function applyWorkload(world: World, controller: Controller, workload: Workload): boolean {
  const { journal } = world;
  const { applied } = controller;
  // A manifest that leaves replicas to an autoscaler does not reset them.
  const isSized = workload.kind === 'Job' || workload.kind === 'CronJob' || 'replicas' in workload.spec;
  const resized = isSized && replicasOf(workload) !== controller.replicas;
  const rolls = changesTemplate(controller, workload);
  const restrategised = applied !== undefined && !deepEqual(strategyOf(applied), strategyOf(workload));
  journal.assign(controller, 'applied', workload);
  journal.assign(controller, 'limits', {});
  if (resized) controller.resize(replicasOf(workload));
  if (rolls) startRollout(world, controller, podTemplateOf(workload), false);
  else if (restrategised) watch(world, controller);
  world.manager.wake(controller);
  for (const reconciler of world.manager.reconcilers) reconciler.objectChanged?.(applied, workload);
  return resized || rolls || restrategised;
}

/** Stops following the rollouts that have finished, and returns them. */
export function finishedRollouts(
  { controllers, journal }: World,
  among = (_: Controller): boolean => true,
): Controller[] {
  const over = new Set(
    controllers.rollingOut.filter((controller) => among(controller) && (controller.deleted || !controller.waitingFor)),
  );
  if (over.size === 0) return [];
  journal.assign(
    controllers,
    'rollingOut',
    controllers.rollingOut.filter((controller) => !over.has(controller)),
  );
  const finished = [...over].filter(({ deleted }) => !deleted);
  for (const controller of finished)
    journal.record({
      type: 'Normal',
      reason: 'RolloutComplete',
      object: controller.object,
      message: rolledOut(controller),
    });
  return finished;
}

export function rolledOut(controller: Controller): string {
  const { kind, name, current, rolloutLimits } = controller;
  const old = controller.total('active') - current.active;
  if (old === 0) return `${kind.toLowerCase()} "${name}" successfully rolled out`;
  const why = rolloutLimits?.strategy === 'OnDelete' ? 'until they are deleted' : 'below the partition';
  return `${kind.toLowerCase()} "${name}" is updated, and ${old} of its pods keep an old template ${why}`;
}
