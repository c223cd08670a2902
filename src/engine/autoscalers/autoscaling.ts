import type { Scenario } from '../../scenario/types.ts';
import type { World } from '../controllers/world.ts';
import type { Reconciler } from '../framework/reconciler.ts';
import type { AllowedType, Autoscaling, NoLaunchExplanation, StayExplanation } from '../scaling-types.ts';
import type { NodeInfo } from '../state/node-info.ts';
import type { PodInfo } from '../state/pod-info.ts';
import { Fleet } from './fleet.ts';
import type { Libraries } from './libraries.ts';
import { isNodeBound } from './pods.ts';

export interface NodeAutoscaler extends Reconciler {
  priceOf?(node: NodeInfo): number | undefined;
  typesOf?(pool: string): AllowedType[];
  whyNoLaunch(pod: PodInfo): NoLaunchExplanation;
  /** Undefined unless it manages the node. */
  whyStillHere(node: NodeInfo): StayExplanation | undefined;
}

export type NodeAutoscalerClass = new (fleet: Fleet) => NodeAutoscaler;

const UNMANAGED: StayExplanation = {
  heldBy: 'unmanaged',
  detail: 'No autoscaler manages it.',
  moves: [],
  replacements: [],
};

/** Sets the autoscalers to work in a world, and returns what answers questions about them. */
export function startAutoscalers(
  world: World,
  scenario: Scenario,
  classes: readonly NodeAutoscalerClass[],
  libraries: Libraries,
): Autoscaling {
  const fleet = new Fleet(world, scenario, libraries);
  const autoscalers = classes.map((Autoscaler) => new Autoscaler(fleet));
  world.manager.reconcilers.push(...autoscalers);
  function first<Answer>(
    name: string,
    ask: (autoscaler: NodeAutoscaler, node: NodeInfo) => Answer | undefined,
  ): Answer | undefined {
    const node = world.cluster.node(name);
    return (
      node && autoscalers.reduce<Answer | undefined>((answer, autoscaler) => answer ?? ask(autoscaler, node), undefined)
    );
  }
  return {
    actions: fleet.actions,
    priceOf: (name) => first(name, (autoscaler, node) => autoscaler.priceOf?.(node)),
    typesOf: (pool) => autoscalers.flatMap((autoscaler) => autoscaler.typesOf?.(pool) ?? []),
    whyLaunched(name) {
      const node = world.cluster.node(name);
      const launch = node && fleet.launches.get(node);
      return (
        launch && { by: fleet.actions[launch.action].by, action: launch.action, node: launch.node, ...launch.reasons() }
      );
    },
    whyNoLaunch(id) {
      const pod = world.pod(id);
      if (pod?.phase !== 'Pending' || pod.reason !== 'Unschedulable' || isNodeBound(pod) || pod.status?.nominatedNode)
        return [];
      return autoscalers.map((autoscaler) => autoscaler.whyNoLaunch(pod));
    },
    whyStillHere: (name) =>
      world.cluster.node(name)?.present
        ? (first(name, (autoscaler, node) => autoscaler.whyStillHere(node)) ?? UNMANAGED)
        : undefined,
  };
}
