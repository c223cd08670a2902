import type { Profile } from '../framework/plugin.ts';
import type { Release } from '../framework/release.ts';
import { mix } from '../hash.ts';
import type { Cluster } from '../state/cluster.ts';
import type { Journal } from '../state/journal.ts';
import type { NodeInfo } from '../state/node-info.ts';
import type { PodInfo } from '../state/pod-info.ts';
import type { Template } from '../state/template.ts';
import { type Decision, SchedulingCycle } from './cycle.ts';
import { FastPhases } from './fast/index.ts';
import { PlainPhases } from './phases.ts';
import { Plan } from './plan.ts';

export const DEFAULT_SCHEDULER = 'default-scheduler';

/** Why a pod never reaches the filters. */
export interface Hold {
  reason: string;
  message: string;
}

/** A cluster's scheduler profiles, and the way into the scheduling cycle. */
export class Scheduler {
  readonly cluster: Cluster;
  readonly release: Release;
  /** The cycle with no accelerator. It decides the same, and explanations use it. */
  readonly plain: SchedulingCycle;
  readonly defaultProfile: Profile;
  private readonly fast: SchedulingCycle;
  private readonly profiles: ReadonlyMap<string, Profile>;
  private readonly plans: Map<Template, Plan>;

  constructor(cluster: Cluster, release: Release, profiles: ReadonlyMap<string, Profile>, seed: number) {
    const key = mix(seed, Math.floor(seed / 2 ** 32));
    this.cluster = cluster;
    this.release = release;
    this.profiles = profiles;
    this.defaultProfile = profiles.get(DEFAULT_SCHEDULER) as Profile;
    this.plans = cluster.cache();
    this.plain = new SchedulingCycle(cluster, release, new PlainPhases(cluster), key);
    this.fast = new SchedulingCycle(cluster, release, new FastPhases(cluster), key);
  }

  /** PreEnqueue. */
  holdOf({ spec }: Template): Hold | undefined {
    const profile = spec.schedulerName ? this.profiles.get(spec.schedulerName) : this.defaultProfile;
    if (!profile) {
      const message = `No scheduler named ${spec.schedulerName} is configured, so nothing picks this pod up.`;
      return { reason: 'NoSuchScheduler', message };
    }
    if (profile.honoursGates && spec.schedulingGates?.length) {
      return { reason: 'SchedulingGated', message: 'Scheduling is blocked due to non-empty scheduling gates' };
    }
    if (!spec.resourceClaims?.length) return undefined;
    return {
      reason: 'NotModelled',
      message: 'Podfit does not model DRA resource claims, so it cannot say whether this pod fits.',
    };
  }

  /** PreFilter. Equal pods share the result until the cluster's epoch ends. */
  planOf(template: Template): Plan {
    this.cluster.refresh();
    // Keeping the plan of a one-off pod would only hold memory.
    const shared = template.pods.length > 1;
    let plan = shared ? this.plans.get(template) : undefined;
    if (plan) return plan;
    plan = new Plan(this.cluster, this.profileOf(template), template);
    if (shared) this.plans.set(template, plan);
    const notes = plan.profile.notes(template);
    for (let index = 0; index < notes.length; index++) template.note(notes[index]);
    return plan;
  }

  /** Where the pod should go, searching from the node at place `start`. It changes nothing in the cluster. */
  decide(pod: PodInfo, start: number): Decision {
    const { generation } = this.cluster;
    const plan = this.planOf(pod.template);
    const nominated = pod.status?.nominatedNode;
    // Until the cluster changes, an equal pod fails in the same way.
    if (plan.failure?.generation === generation && !nominated) {
      const nextStart = this.fast.nextStart(plan, start, plan.candidates.length);
      return { node: null, message: plan.failure.message, victims: undefined, nextStart, examined: 0 };
    }
    const decision = this.fast.schedulePod(plan, pod, start);
    if (decision.message && plan.order.length > 0 && !nominated)
      plan.failure = { generation, message: decision.message };
    return decision;
  }

  /** Reserve, for a pod that is coming to the node. The journal runs Unreserve when it undoes that. */
  reserve(template: Template, node: NodeInfo, journal: Journal): void {
    const { reservers } = this.profileOf(template);
    for (let index = 0; index < reservers.length; index++) {
      const reservation = reservers[index].plugin.reservation?.(template, node);
      if (!reservation) continue;
      let reserved = false;
      journal.change(() => {
        reserved = !reserved;
        if (reserved) reservation.reserve();
        else reservation.unreserve();
      });
    }
  }

  /** A pod of an unknown scheduler gets the default profile, for explanations. */
  private profileOf({ spec }: Template): Profile {
    return (spec.schedulerName && this.profiles.get(spec.schedulerName)) || this.defaultProfile;
  }
}
