import { tolerates } from '../../scenario/selectors.ts';
import type { NodeInfo } from '../cluster/node-info.ts';
import type { PodInfo } from '../cluster/pod-info.ts';
import type { World } from '../controllers/world.ts';

/** The clock at which the node's NoExecute taints evict the pod. For each taint, the first toleration that matches counts. */
export function evictionTime(pod: PodInfo, { taints, settings }: NodeInfo): number {
  let seconds = Number.POSITIVE_INFINITY;
  for (const taint of taints) {
    if (taint.effect !== 'NoExecute' || pod.template.mirror) continue;
    const toleration = pod.spec.tolerations?.find((one) => tolerates(one, taint));
    seconds = Math.min(seconds, toleration ? (toleration.tolerationSeconds ?? seconds) : 0);
  }
  return Math.max(settings.taintedAt, pod.status?.clock ?? 0) + Math.max(0, seconds);
}

export const podsInOrder = ({ pods }: NodeInfo): PodInfo[] => pods.toSorted((a, b) => a.serial - b.serial);

/** Evicts the pods whose time on the nodes is up by `clock`, and returns how many. */
export function evictDue(world: World, nodes: readonly NodeInfo[], clock: number): number {
  const due = nodes.flatMap((node) => podsInOrder(node).filter((pod) => evictionTime(pod, node) <= clock));
  for (const pod of due) world.evict(pod, 'TaintManagerEviction', `Marking for deletion Pod ${pod.id}`);
  return due.length;
}

/** When the next pod on these nodes is due to be evicted; infinity if none ever is. */
export const nextEvictionTime = (nodes: readonly NodeInfo[]): number =>
  nodes.reduce(
    (first, node) => node.pods.reduce((soonest, pod) => Math.min(soonest, evictionTime(pod, node)), first),
    Number.POSITIVE_INFINITY,
  );

export const isEvicting = ({ taints }: NodeInfo): boolean => taints.some(({ effect }) => effect === 'NoExecute');
