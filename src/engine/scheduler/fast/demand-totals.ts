import type { Weighted } from '../../framework/hints.ts';
import type { Cluster } from '../../state/cluster.ts';
import { sumScores } from './batches.ts';

/** Filling in a node's total costs about as much as ruling this many nodes out by a bound. */
const FILL_COST = 2;

/**
 * Static totals plus the scores that depend on a node's pods, for pods of one demand. Placing a pod changes one node, so
 * the next such pod rescores only the nodes whose generation has moved.
 */
export class DemandTotals {
  private readonly scorers: readonly Weighted[];
  private readonly cluster: Cluster;
  private readonly order: Int32Array;
  private readonly changed: Int32Array;
  private totals: Int32Array | undefined = undefined;
  private base: Int32Array | undefined = undefined;
  private generation = 0;
  /** Nodes scored afresh since the totals were last brought up to date. */
  private missed = 0;

  /** `changed` is room for a list of all nodes, which may be shared. */
  constructor(cluster: Cluster, scorers: readonly Weighted[], changed: Int32Array) {
    this.cluster = cluster;
    this.order = cluster.order;
    this.scorers = scorers;
    this.changed = changed;
  }

  /**
   * The totals on top of `base`, or undefined if scoring the `found` nodes afresh is cheaper. They are filled in only when
   * that has already cost as much as filling them would, or is about to for the `pending` pods.
   */
  current(base: Int32Array, found: number, pending: number): Int32Array | undefined {
    const { cluster, order, changed } = this;
    const kept = base === this.base;
    const cost = kept ? Math.min(cluster.generation - this.generation, order.length) : FILL_COST * order.length;
    if (this.missed + (this.totals ? found : found * Math.max(1, pending)) < cost) {
      this.missed += found;
      return undefined;
    }
    if (!this.totals) cluster.chargeCache(base.length);
    this.totals ??= new Int32Array(base.length);
    const count = kept ? cluster.changedSince(this.generation, changed) : order.length;
    this.base = base;
    this.generation = cluster.generation;
    this.missed = 0;
    return sumScores(this.scorers, kept ? changed : order, count, base, this.totals);
  }
}
