import { namespaceOf } from '../../scenario/names.ts';
import type { HorizontalPodAutoscaler, ScaledObject } from '../../scenario/types.ts';
import type { Controller } from '../controllers/controller.ts';
import type { World } from '../controllers/world.ts';
import type { Reconciler } from '../framework/reconciler.ts';

/** A HorizontalPodAutoscaler or a KEDA ScaledObject, with the workload that it scales. */
export interface PodAutoscaler {
  source: HorizontalPodAutoscaler | ScaledObject;
  target: Controller;
  min: number;
  max: number;
}

const KEDA_MAX = 100;

export function podAutoscalersOf({ objects, controllers }: World): PodAutoscaler[] {
  return [...objects.all('HorizontalPodAutoscaler'), ...objects.all('ScaledObject')].flatMap((source) => {
    const { kind = 'Deployment', name } = source.spec.scaleTargetRef;
    const target = controllers.named(kind, namespaceOf(source), name);
    if (!target || target.scale === 'none') return [];
    if (source.kind === 'HorizontalPodAutoscaler')
      return { source, target, min: source.spec.minReplicas ?? 1, max: source.spec.maxReplicas };
    return { source, target, min: source.spec.minReplicaCount ?? 0, max: source.spec.maxReplicaCount ?? KEDA_MAX };
  });
}

export function rescale({ journal }: World, { source, target }: PodAutoscaler, replicas: number, why: string): void {
  if (replicas === target.replicas) return;
  target.resize(replicas);
  const object = `${source.kind.toLowerCase()}/${source.metadata.name}`;
  journal.record({
    type: 'Normal',
    reason: 'SuccessfulRescale',
    object,
    message: `New size: ${replicas}; reason: ${why}`,
  });
}

/** Podfit has no metrics, so an autoscaler only keeps its workload's replicas within its bounds. */
export class HorizontalPodAutoscalerController implements Reconciler {
  private readonly world: World;

  constructor(world: World) {
    this.world = world;
  }

  loaded(): void {
    this.reconcile();
  }

  objectChanged(): void {
    this.world.manager.wake(this);
  }

  reconcile(): void {
    for (const autoscaler of podAutoscalersOf(this.world)) {
      const { source, target, min, max } = autoscaler;
      // Scaling to zero by hand switches an HPA off, and KEDA may idle there.
      if (target.replicas === 0 && (source.kind !== 'ScaledObject' || source.spec.idleReplicaCount === 0)) continue;
      if (target.replicas > max)
        rescale(this.world, autoscaler, max, 'Current number of replicas above Spec.MaxReplicas');
      else if (target.replicas < min)
        rescale(this.world, autoscaler, min, 'Current number of replicas below Spec.MinReplicas');
    }
  }
}
