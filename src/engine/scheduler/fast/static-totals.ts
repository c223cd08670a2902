import type { Tier } from '../../framework/hints.ts';
import type { Cluster } from '../../state/cluster.ts';
import type { Demand } from '../../state/template.ts';
import type { PlannedScorer } from '../plan.ts';
import { sumScores } from './batches.ts';
import type { DemandTotals } from './demand-totals.ts';

/** Above any scorer's scale, so that two scales combine into one exact number. */
const SCALE_BASE = 2 ** 24;

/** The highest of the nodes' totals that is under `limit`, or 0. */
function highestUnder(limit: number, nodes: Int32Array, totals: Int32Array): number {
  let highest = 0;
  for (let i = 0; i < nodes.length; i++) {
    const total = totals[nodes[i]];
    highest = Math.max(highest, total < limit ? total : 0);
  }
  return highest;
}

/** The static totals at one scale. As a tier, it is the nodes with the highest. */
class KeptTotals implements Tier {
  readonly totals: Int32Array;
  readonly highest: number;
  readonly drop: number;

  constructor(totals: Int32Array, nodes: Int32Array, ceiling: number) {
    this.totals = totals;
    this.highest = ceiling && highestUnder(ceiling + 1, nodes, totals);
    this.drop = this.highest && this.highest - highestUnder(this.highest, nodes, totals);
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
  /** No total can be higher. */
  readonly ceiling: number;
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
    this.ceiling = scorers.reduce((sum, { weight }) => sum + weight * cluster.release.scheduler.maxScore, 0);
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
    if (scorers.length > 0 && this.missed + found * pending < order.length) {
      this.missed += found;
      return undefined;
    }
    this.missed = 0;
    if (scorers.length > 0) this.cluster.chargeCache(zeros.length);
    const totals =
      scorers.length > 0 ? sumScores(scorers, order, order.length, zeros, new Int32Array(zeros.length)) : zeros;
    const kept = new KeptTotals(totals, order, this.ceiling);
    this.byScale.set(scale, kept);
    return kept;
  }
}
