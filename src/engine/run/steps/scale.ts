import { counted } from '../../../scenario/words.ts';
import { podAutoscalersOf, rescale } from '../../autoscalers/horizontal-pod.ts';
import type { World } from '../../controllers/world.ts';
import { ScenarioError } from '../../errors.ts';
import { controllersOf, done, type StepOf, type StepOutcome } from './outcome.ts';

export function scale(world: World, { scale: { workload, replicas } }: StepOf<'scale'>): StepOutcome {
  const [controller] = controllersOf(world, workload);
  const { kind, id, name, object, replicas: before, applied } = controller;
  if (kind === 'DaemonSet') throw new ScenarioError(`${id} is a DaemonSet: its size follows from the nodes.`);
  controller.resize(replicas);
  if (kind !== 'Deployment')
    world.journal.record({ type: 'Normal', reason: 'Scaled', object, message: `${object} scaled` });
  for (const reconciler of world.manager.reconcilers) reconciler.objectChanged?.(applied, applied);
  world.manager.reconcile();
  const bounded = controller.replicas === replicas ? '' : ` Its autoscaler then sets ${controller.replicas}.`;
  return done(`Scaled ${name} from ${before} to ${replicas}.${bounded}`);
}

export function peak(world: World, { peak: { workload } }: StepOf<'peak'>): StepOutcome {
  const chosen = workload === undefined ? undefined : controllersOf(world, workload);
  const autoscalers = podAutoscalersOf(world).filter(({ target }) => !chosen || chosen.includes(target));
  if (autoscalers.length === 0)
    throw new ScenarioError(
      `${chosen?.[0].id ?? 'The scenario'} has no HorizontalPodAutoscaler or ScaledObject${chosen ? '' : ' with a listed workload'}.`,
    );
  const targets = [...new Set(autoscalers.map(({ target }) => target))];
  const replicas = (): number => targets.reduce((sum, target) => sum + target.replicas, 0);
  const before = replicas();
  for (const autoscaler of autoscalers) {
    // An HPA whose workload was scaled to zero is switched off.
    const isOff = autoscaler.target.replicas === 0 && autoscaler.source.kind === 'HorizontalPodAutoscaler';
    if (!isOff) rescale(world, autoscaler, autoscaler.max, 'metrics above target');
  }
  const subject = targets.length === 1 ? targets[0].name : counted(targets.length, 'workload');
  return done(`Scaled ${subject} from ${before} to ${replicas()}.`);
}
