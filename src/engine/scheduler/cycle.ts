import type { Release } from '../framework/release.ts';
import { mix } from '../hash.ts';
import type { Cluster } from '../state/cluster.ts';
import type { NodeInfo } from '../state/node-info.ts';
import type { PodInfo } from '../state/pod-info.ts';
import { runFilters } from './filters.ts';
import { everyFailure, fitErrorMessage } from './fit-error.ts';
import type { Feasible, Phases } from './phases.ts';
import type { Plan } from './plan.ts';
import { type Preemption, preempt } from './preemption.ts';

export interface Decision {
  node: NodeInfo | null;
  /** The FailedScheduling text, when there is no node. */
  message: string | undefined;
  victims: readonly PodInfo[] | undefined;
  /** Where the next pod's search starts: upstream's nextStartNodeIndex. */
  nextStart: number;
  /** How many nodes the search moved past. */
  examined: number;
}

const MIN_FEASIBLE_NODES_TO_FIND = 100;

function numFeasibleNodesToFind({ profile, candidates: { length } }: Plan): number {
  if (profile.percentageOfNodesToScore === 'first') return 1;
  if (length < MIN_FEASIBLE_NODES_TO_FIND) return length;
  const percentage = profile.percentageOfNodesToScore || Math.max(5, 50 - Math.trunc(length / 125));
  return Math.min(length, Math.max(MIN_FEASIBLE_NODES_TO_FIND, Math.trunc((length * percentage) / 100)));
}

/** Upstream's schedule_one.go, from Filter to PostFilter. The plan holds what PreFilter found. */
export class SchedulingCycle {
  readonly phases: Phases;
  private readonly cluster: Cluster;
  private readonly release: Release;
  private readonly seed: number;

  constructor(cluster: Cluster, release: Release, phases: Phases, seed: number) {
    this.cluster = cluster;
    this.release = release;
    this.phases = phases;
    this.seed = seed;
  }

  schedulePod(plan: Plan, pod: PodInfo, start: number): Decision {
    // Filter.
    const feasible = this.findNodesThatFitPod(plan, pod, start);
    const { count, examined } = feasible;
    const nextStart = this.nextStart(plan, start, examined);

    // PreScore and Score. With one feasible node, nothing is scored.
    if (count > 0) {
      const host = count === 1 ? feasible.nodes[0] : this.phases.selectHost(plan, feasible, this.diceFor(pod));
      return { node: this.cluster.nodes[host], message: undefined, victims: undefined, nextStart, examined };
    }

    // PostFilter.
    const { preemption, message } = this.postFilter(plan, pod);
    const best = preemption && 'best' in preemption ? preemption.best : undefined;
    return {
      node: best?.node ?? null,
      message: best ? undefined : message,
      victims: best?.victims,
      nextStart,
      examined,
    };
  }

  /** A pod's nominated node, if it still fits, is the only one tried. */
  findNodesThatFitPod(plan: Plan, pod: PodInfo, start: number): Feasible {
    const nominated = pod.status?.nominatedNode;
    if (nominated?.present && !plan.rejection && !runFilters(plan, pod, nominated))
      return { nodes: Int32Array.of(nominated.index), count: 1, examined: 0 };
    return this.phases.findNodesThatPassFilters(plan, pod, start, numFeasibleNodesToFind(plan));
  }

  /** For a pod that no node fits: the search for victims, if the profile has one, and what to say should that fail. */
  postFilter(plan: Plan, pod: PodInfo): { preemption: Preemption | undefined; message: string } {
    const { cluster, release, phases } = this;
    if (cluster.order.length === 0) return { preemption: undefined, message: 'no nodes available to schedule pods' };
    const diagnosis = release.scheduler.reportsEveryFilter ? everyFailure(plan) : phases.diagnose(plan, pod);
    const preemption = plan.profile.postFilters.includes('DefaultPreemption')
      ? preempt(plan, pod, diagnosis.resolvable, phases, this.diceFor(pod))
      : undefined;
    const failed = !preemption || 'message' in preemption;
    return {
      preemption,
      message: failed ? fitErrorMessage(release, plan, diagnosis.reasons, preemption?.message) : '',
    };
  }

  nextStart({ candidates, order }: Plan, start: number, examined: number): number {
    const nodes = (this.release.scheduler.wrapsAtCandidates && candidates.length) || order.length;
    return nodes === 0 ? start : (start + examined) % nodes;
  }

  /** Stands in for the real scheduler's random numbers. No name is in it, so renaming moves nothing. */
  private diceFor(pod: PodInfo): number {
    return mix(this.seed, pod.ordinal);
  }
}
