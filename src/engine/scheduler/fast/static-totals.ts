import type { Tier } from '../../framework/hints.ts';
import type { Cluster } from '../../state/cluster.ts';
import type { Demand } from '../../state/template.ts';
import type { PlannedScorer } from '../plan.ts';
import { sumScores } from './batches.ts';
import type { DemandTotals } from './demand-totals.ts';

/** Above any scorer's scale, so that two scales combine into one exact number. */
const SCALE_BASE = 2 ** 24;

/** The static totals at one scale. As a tier, it is the nodes with the highest. */
export class KeptTotals implements Tier {
  readonly totals: Int32Array;
  highest = 0;
  /** The highest total below that. */
  private second = 0;

  constructor(totals: Int32Array, nodes: Int32Array) {
    this.totals = totals;
    for (let i = 0; i < nodes.length; i++) {
      const total = totals[nodes[i]];
      if (total === this.highest) continue;
      this.second = Math.max(this.second, Math.min(this.highest, total));
      this.highest = Math.max(this.highest, total);
    }
  }

  get drop(): number {
    return this.highest - this.second;
  }

  check(node: number): number {
    return this.highest - this.totals[node];
  }

  verdicts(): object {
    return this;
  }
}

/** Every node's total from the scorers that depend on the node alone, which placing pods cannot change. */
export class StaticTotals {
  readonly scorers: readonly PlannedScorer[];
  /** The caches that build on these totals. */
  readonly byDemand = new Map<Demand, DemandTotals>();
  private readonly cluster: Cluster;
  private readonly zeros: Int32Array;
  private readonly byScale = new Map<number, KeptTotals>();
  /** Nodes scored afresh since totals were last kept. */
  private missed = 0;

  constructor(cluster: Cluster, scorers: readonly PlannedScorer[], zeros: Int32Array) {
    this.cluster = cluster;
    this.scorers = scorers;
    this.zeros = zeros;
    if (scorers.length === 0) this.byScale.set(0, new KeptTotals(zeros, new Int32Array(0)));
  }

  /** Runs PreScore, and returns the totals at the scale that follows; undefined if scoring afresh is cheaper. */
  current(nodes: Int32Array, count: number, pending: number): KeptTotals | undefined {
    let scale = 0;
    for (let index = 0; index < this.scorers.length; index++) {
      const { scorer } = this.scorers[index];
      if (scorer.fixedScale) continue;
      scorer.preScore?.(nodes, count);
      if (scorer.scale !== undefined) scale = scale * SCALE_BASE + scorer.scale;
    }
    return this.byScale.get(scale) ?? this.keep(scale, count, this.byScale.size ? 1 : Math.max(1, pending));
  }

  /** Only when scoring afresh has already cost as much as this would, or is about to for the `pending` pods. */
  private keep(scale: number, found: number, pending: number): KeptTotals | undefined {
    const { scorers, zeros } = this;
    const { order } = this.cluster;
    if (this.missed + found * pending < order.length) {
      this.missed += found;
      return undefined;
    }
    this.missed = 0;
    this.cluster.chargeCache(zeros.length);
    const totals = sumScores(scorers, order, order.length, zeros, new Int32Array(zeros.length));
    const kept = new KeptTotals(totals, order);
    this.byScale.set(scale, kept);
    return kept;
  }
}
