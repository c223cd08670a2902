// Karpenter's scheduler: the largest pod first, on an existing node, else on a claim of this batch, else on a new claim.

import type { Amounts } from '../../../scenario/quantity.ts';
import { remember } from '../../../scenario/remember.ts';
import type { PodInfo } from '../../state/pod-info.ts';
import { type Arrivals, ExistingNodes } from './existing-nodes.ts';
import { resortLikeGo } from './go-sort.ts';
import { type Attempt, NodeClaim, type Refusal } from './node-claim.ts';
import type { PodData } from './pod-data.ts';
import type { Pool } from './pools.ts';
import type { Snapshot } from './snapshot.ts';
import type { StateNode } from './state-node.ts';
import { Topology } from './topology.ts';
import { TypeOptions } from './type-options.ts';
import type { Usage } from './usage.ts';
import { volumeRequirements } from './volume-topology.ts';

/** Why each pool turned a pod away, once all its preferences had been relaxed. */
export type PoolRefusals = readonly { pool: Pool; pod: PodData; refusal: Refusal }[];

export interface Results {
  /** In the order in which they were opened. */
  claims: readonly NodeClaim[];
  arrivals: readonly Arrivals[];
  errors: ReadonlyMap<PodInfo, PoolRefusals>;
}

interface Queued {
  pod: PodInfo;
  data: PodData;
  /** The queue's length when it was last put back. */
  lastLength: number;
}

class Scheduler {
  readonly claims: NodeClaim[] = [];
  readonly errors = new Map<PodInfo, PoolRefusals>();
  readonly existing: ExistingNodes;
  private readonly snapshot: Snapshot;
  private readonly leaving: readonly StateNode[];
  private readonly topology: Topology;
  private readonly queue: Queued[];
  /** The claims in the order in which a pod tries them: those with the fewest pods first. */
  private readonly order: NodeClaim[] = [];
  private readonly smallest: Usage;
  private readonly attempts = new Map<PodData, Attempt>();
  private readonly remaining = new Map<Pool, Amounts>();
  /** Failures since the last placement, which equal pods would only repeat. */
  private readonly failed = new Map<PodData, PoolRefusals>();
  /** Set while equal pods follow one that no earlier claim could take: only the claim opened for it can take them. */
  private newest: { attempt: Attempt; claim: NodeClaim } | undefined = undefined;

  constructor(snapshot: Snapshot, pods: readonly PodInfo[], leaving: readonly StateNode[]) {
    const { compiler } = snapshot.setup;
    this.snapshot = snapshot;
    this.leaving = leaving;
    this.queue = pods
      .map((pod) => ({ pod, data: compiler.of(pod.template), lastLength: -1 }))
      .sort(
        (a, b) =>
          b.data.usage.cpu - a.data.usage.cpu ||
          b.data.usage.memory - a.data.usage.memory ||
          a.pod.serial - b.pod.serial,
      );
    this.topology = new Topology(snapshot, pods, leaving);
    let [cpu, memory] = [Infinity, Infinity];
    for (const { data } of this.queue) {
      // Every group must be there before any pod is placed, to count it.
      this.attemptOf(data);
      cpu = Math.min(cpu, data.usage.cpu);
      memory = Math.min(memory, data.usage.memory);
    }
    this.smallest = { cpu, memory, pods: 1, other: undefined };
    this.existing = new ExistingNodes(snapshot, leaving);
  }

  /** A pod that fails goes to the back, since a later one may satisfy its affinity. A round with no progress ends it. */
  solve(maxClaims: number): void {
    const { queue, errors, failed } = this;
    for (let head = 0; head < queue.length && this.claims.length <= maxClaims; head++) {
      const next = queue[head];
      if (next.lastLength === queue.length - head) return;
      const refusals = (failed.size > 0 && failed.get(next.data)) || this.trySchedule(next);
      if (refusals) {
        failed.set(next.data, refusals);
        errors.set(next.pod, refusals);
        next.lastLength = queue.push(next) - head - 1;
      } else if (errors.size > 0) {
        errors.delete(next.pod);
        failed.clear();
      }
    }
  }

  private trySchedule({ pod, data }: Queued): PoolRefusals | undefined {
    for (let current = data; ; ) {
      const attempt = this.attemptOf(current);
      const state = this.existing.place(pod, attempt);
      if (state) this.topology.recordOnNode(current, state);
      if (state || this.addToOpenClaim(pod, attempt)) return undefined;
      const refusals = this.addToNewClaim(pod, attempt);
      const relaxed = refusals && this.snapshot.setup.compiler.relaxed(current);
      if (!relaxed) return refusals;
      current = relaxed;
    }
  }

  private addToOpenClaim(pod: PodInfo, attempt: Attempt): boolean {
    const { order } = this;
    if (this.newest?.attempt !== attempt) this.newest = undefined;
    const only = this.newest && order.indexOf(this.newest.claim);
    for (let at = only ?? 0, end = only ?? order.length - 1; at <= end; at++) {
      const claim = order[at];
      if (claim.full || !claim.mayTake(attempt)) continue;
      const options = claim.tryPod(attempt, this.snapshot.setup.compiler);
      if (!(options instanceof TypeOptions)) continue;
      this.add(at, pod, attempt, options);
      return true;
    }
    return false;
  }

  private addToNewClaim(pod: PodInfo, attempt: Attempt): PoolRefusals | undefined {
    const { setup } = this.snapshot;
    const refusals: PoolRefusals[number][] = [];
    for (const pool of setup.pools) {
      const { limits } = pool;
      const remaining =
        limits && remember(this.remaining, pool, () => this.snapshot.remaining(pool, limits, this.leaving));
      const claim = new NodeClaim(pool, setup.overheadOf(pool), remaining);
      let result: TypeOptions | Refusal;
      if (!pool.offersTypes) result = { by: 'pool' };
      else if (remaining && claim.options.choices.length === 0) result = { by: 'limits', remaining };
      else result = claim.tryPod(attempt, setup.compiler);
      if (!(result instanceof TypeOptions)) {
        refusals.push({ pool, pod: attempt.pod, refusal: result });
        continue;
      }
      this.add(this.order.push(claim) - 1, pod, attempt, result);
      this.claims.push(claim);
      if (attempt.groups.every(({ perHost, rule }) => perHost && rule.type !== 'pod affinity'))
        this.newest = { attempt, claim };
      if (remaining) this.remaining.set(pool, lessLargest(remaining, claim));
      return undefined;
    }
    return refusals;
  }

  private add(at: number, pod: PodInfo, attempt: Attempt, options: TypeOptions): void {
    const claim = this.order[at];
    claim.add(pod, attempt, options);
    claim.full = !options.mayHold(claim.usage, this.smallest);
    this.topology.recordOnClaim(attempt.pod, claim, claim.pool.taints, options.requirements);
    resortLikeGo(this.order, at, podCount);
  }

  private attemptOf(pod: PodData): Attempt {
    let attempt = this.attempts.get(pod);
    if (!attempt) {
      const volumes = volumeRequirements(pod.template, this.snapshot.setup.compiler);
      attempt = { pod, groups: this.topology.groupsOf(pod), volumes, firstSlot: 0 };
      this.attempts.set(pod, attempt);
    }
    return attempt;
  }
}

const podCount = ({ pods }: NodeClaim): number => pods.length;

/**
 * The type is not chosen yet, so a claim counts against the limits as the largest that it could be. No type has a capacity
 * of `nodes`, so upstream lets one batch pass that limit.
 */
function lessLargest(remaining: Amounts, { options, usage }: NodeClaim): Amounts {
  const choices = options.fitting(usage);
  const largest = (name: string): number => Math.max(...choices.map(({ type }) => type.capacity[name] ?? 0));
  return Object.fromEntries(Object.entries(remaining).map(([name, left]) => [name, left - largest(name)]));
}

/** Finds a place for each pod as if the nodes in `leaving` were gone. It stops early once it has more than `maxClaims`. */
export function solve(
  snapshot: Snapshot,
  pods: readonly PodInfo[],
  leaving: readonly StateNode[],
  maxClaims = Infinity,
): Results {
  const scheduler = new Scheduler(snapshot, pods, leaving);
  scheduler.solve(maxClaims);
  const { claims, errors, existing } = scheduler;
  existing.release();
  return { claims, arrivals: [...existing.arrivals.values()], errors };
}
