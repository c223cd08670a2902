import type { Cluster } from '../cluster/cluster.ts';
import { addScores } from './add-scores.ts';
import type { Profile } from './framework.ts';
import type { PlannedScorer } from './plan.ts';

/**
 * Every node's total from the scorers that look at it alone, for pods of one demand. Placing a pod changes one node,
 * so the next such pod rescores only the nodes whose generation has moved.
 */
export class Standings {
  private readonly cluster: Cluster;
  private readonly profile: Profile;
  private readonly scorers: readonly PlannedScorer[];
  private totals: Int32Array | undefined = undefined;
  private generation = 0;
  private scale = 0;
  /** Nodes scored afresh since the totals were last brought up to date. */
  private missed = 0;

  constructor(cluster: Cluster, profile: Profile, scorers: readonly PlannedScorer[]) {
    this.cluster = cluster;
    this.profile = profile;
    this.scorers = scorers;
  }

  /** Resource scorers follow from the demand and the profile; plugins share the others between equal pods. */
  serves(profile: Profile, scorers: readonly PlannedScorer[]): boolean {
    if (profile !== this.profile || scorers.length !== this.scorers.length) return false;
    for (let index = 0; index < scorers.length; index++) {
      const own = this.scorers[index];
      const other = scorers[index];
      if (own.scorer !== other.scorer && (own.scorer.dependsOn === 'node' || own.plugin !== other.plugin)) return false;
    }
    return true;
  }

  /**
   * The totals, or undefined if scoring `found` nodes afresh is cheaper. It catches up once going without has cost
   * as much as catching up would, so it is never worse than twice the better choice. `scale` is from `preScore`.
   */
  current(scale: number, found: number, scratch: Int32Array): Int32Array | undefined {
    const { cluster } = this;
    const { order } = cluster;
    const kept = scale === this.scale ? this.totals : undefined;
    this.missed += found;
    if (this.missed < (kept ? Math.min(cluster.generation - this.generation, order.length) : order.length))
      return undefined;
    if (!this.totals) cluster.reserve(cluster.nodes.length);
    this.totals ??= new Int32Array(cluster.nodes.length);
    const nodes = kept ? scratch : order;
    const count = kept ? cluster.changedSince(this.generation, scratch) : order.length;
    for (let i = 0; i < count; i++) this.totals[nodes[i]] = 0;
    addScores(this.scorers, nodes, count, this.totals);
    this.generation = cluster.generation;
    this.scale = scale;
    this.missed = 0;
    return this.totals;
  }
}
