import { isTolerated } from '../../scenario/selectors.ts';
import type { Failure } from '../explanation-types.ts';
import type { Profile } from '../framework/plugin.ts';
import { pressureRejection } from '../kubelet/admission.ts';
import { podsToPreempt } from '../kubelet/critical-admission.ts';
import { failuresOn } from '../scheduler/explain.ts';
import { Plan } from '../scheduler/plan.ts';
import type { Hold, Scheduler } from '../scheduler/scheduler.ts';
import type { Cluster } from '../state/cluster.ts';
import type { NodeInfo } from '../state/node-info.ts';
import { bySerial, type PodInfo } from '../state/pod-info.ts';

const predicateFailed = (reason: string, detail: string): Hold => ({
  reason,
  message: `Pod was rejected: Predicate ${reason} failed: ${detail}`,
});

/** A kubelet's own checks on a pod that names its node, and so has not been through the scheduler. */
export class KubeletAdmission {
  private readonly cluster: Cluster;
  private readonly profile: Profile;

  constructor({ cluster, release, defaultProfile }: Scheduler) {
    const filters = Object.entries(release.kubeletFilters).map(([name, factory]) => ({
      name,
      plugin: factory(cluster, {}),
    }));
    this.cluster = cluster;
    this.profile = { ...defaultProfile, preFilters: [], filters };
  }

  /** The pods to evict for a critical pod that lacks nothing but room. */
  victims(pod: PodInfo, node: NodeInfo): PodInfo[] {
    const shortfalls = this.failures(pod, node).map(({ shortfall }) => shortfall);
    if (shortfalls.length === 0 || !shortfalls.every((shortfall) => shortfall !== undefined)) return [];
    const short = Object.fromEntries(shortfalls.map(({ resource, needed, free }) => [resource, needed - free]));
    return podsToPreempt(pod, node.pods.toSorted(bySerial), short, this.cluster.release.version) ?? [];
  }

  rejection(pod: PodInfo, node: NodeInfo): Hold | undefined {
    const { release } = this.cluster;
    const misfit = this.misfit(pod, node);
    // A DaemonSet controller that places its own pods makes the same check first, and creates nothing.
    if (misfit && pod.target && !release.schedulesDaemonSets) {
      const message = misfit.message.replace('Pod was rejected', `failed to place pod on "${node.name}"`);
      return { reason: 'FailedPlacement', message };
    }
    return pressureRejection(node, pod, release.version) ?? misfit;
  }

  private misfit(pod: PodInfo, node: NodeInfo): Hold | undefined {
    const [failure] = this.failures(pod, node);
    if (failure?.shortfall) {
      const { resource, needed, free } = failure.shortfall;
      const capacity = node.allocatable[resource] ?? 0;
      const figures = `requested: ${needed}, used: ${capacity - free}, capacity: ${capacity}`;
      return {
        reason: `OutOf${resource}`,
        message: `Pod was rejected: Node didn't have enough resource: ${resource}, ${figures}`,
      };
    }
    if (failure) return predicateFailed(failure.plugin, failure.reason);
    const evicting =
      !pod.template.mirror &&
      node.taints.some((taint) => taint.effect === 'NoExecute' && !isTolerated(taint, pod.spec.tolerations));
    return evicting ? predicateFailed('TaintToleration', "node(s) had taints that the pod didn't tolerate") : undefined;
  }

  private failures(pod: PodInfo, node: NodeInfo): Failure[] {
    const { cluster } = this;
    cluster.refresh();
    // The kubelet leaves an extended resource that the node has never had to whatever manages it.
    return failuresOn(cluster, new Plan(cluster, this.profile, pod.template), node).filter(
      ({ shortfall }) => !shortfall?.resource.includes('/') || shortfall.resource in node.allocatable,
    );
  }
}
