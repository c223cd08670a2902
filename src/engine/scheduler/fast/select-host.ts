import type { Bound } from '../../framework/hints.ts';
import type { Cluster } from '../../state/cluster.ts';
import type { Plan, PlannedScorer } from '../plan.ts';
import { sumScores } from './batches.ts';
import { Best } from './leader.ts';
import { type Ranking, Rankings } from './ranking.ts';
import type { Found } from './search.ts';
import { TopTier } from './top-tier.ts';

/** Among fewer nodes than this, a bound saves less than it costs. */
const MIN_NODES_TO_BOUND = 32;

function boundOn(scorers: readonly PlannedScorer[]): Bound | undefined {
  let bound: Bound | undefined;
  for (let index = 0; index < scorers.length; index++) bound ??= scorers[index].scorer.totalBound?.(scorers);
  return bound;
}

/** Finds the highest total from cached scores, by branch and bound over the scores that cannot be cached. */
export class HostSelector {
  private readonly cluster: Cluster;
  private readonly rankings: Rankings;
  private readonly maxScore: number;
  private readonly best = new Best();
  private readonly topTier = new TopTier();
  private totals = new Int32Array(0);

  constructor(cluster: Cluster) {
    this.cluster = cluster;
    this.rankings = new Rankings(cluster);
    this.maxScore = cluster.release.scheduler.maxScore;
    cluster.sizeWithNodes((capacity) => {
      this.totals = new Int32Array(capacity);
    });
  }

  select(plan: Plan, found: Found, dice: number): number {
    plan.memo ??= this.rankings.of(plan);
    const ranking = plan.memo as Ranking;
    const { staticTotals, byPods, demandTotals, deferred } = ranking;
    const { nodes, count, start, examined } = found;
    const { pending, demand } = plan.template;
    const { best } = this;
    for (let index = 0; index < deferred.length; index++) deferred[index].scorer.preScore?.(nodes, count);
    const kept = staticTotals.current(nodes, count, pending);
    let totals = kept && demandTotals?.current(kept.totals, count, Math.max(pending, demand.untried));
    let bound: Bound | undefined;
    if (!totals) {
      totals = kept?.totals ?? sumScores(staticTotals.scorers, nodes, count, this.rankings.zeros, this.totals);
      bound = count >= MIN_NODES_TO_BOUND ? boundOn(byPods) : undefined;
      if (!bound) totals = sumScores(byPods, nodes, count, totals, this.totals);
    }
    best.reset(dice, this.cluster.tieKeys);
    const tier = kept && found.list && this.topTier.find(found.list, kept, ranking, count);
    if (tier) {
      this.challenge(tier.twice, tier.rankOf(start), tier.rankOf(start + examined), totals, ranking, bound, found);
      if (best.total > this.topTier.othersAtMost) return best.node;
    }
    this.challenge(nodes, 0, count, totals, ranking, bound, found);
    return best.node;
  }

  /** Lets each node from place `from` to `end` try for the lead. With a `bound`, the totals lack the scores that depend on pods, which are worked out only for contenders. */
  private challenge(
    nodes: Int32Array,
    from: number,
    end: number,
    totals: Int32Array,
    { byPods, deferred }: Ranking,
    bound: Bound | undefined,
    found: Found,
  ): void {
    const { best, maxScore } = this;
    for (let i = from; ; i++) {
      i = bound ? bound.next(nodes, i, end, totals, best) : best.nextContender(nodes, i, end, totals);
      if (i === end) return;
      const node = nodes[i];
      if (found.filterCount > 0 && !found.admits(node)) continue;
      const needed = best.needed(node);
      let total = totals[node];
      for (let next = 0; bound && next < byPods.length; next++)
        total += byPods[next].weight * byPods[next].scorer.score(node);
      for (let next = 0; next < deferred.length && total >= needed; next++)
        total -= deferred[next].weight * (maxScore - deferred[next].scorer.score(node));
      if (total >= needed) best.replace(node, total);
    }
  }
}
