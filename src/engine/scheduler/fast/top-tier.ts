import type { Tier } from '../../framework/hints.ts';
import type { Ranking } from './ranking.ts';
import type { Shortlist } from './shortlist.ts';
import type { KeptTotals } from './static-totals.ts';

/** Finds the nodes that are so far ahead on some scores, such as those for taints, that the winner is nearly sure to be one. */
export class TopTier {
  /** No node outside the tier last found has a higher total. */
  othersAtMost = 0;

  /** The part of `list` that is in every scorer's tier. Undefined if that is all of it. */
  find(list: Shortlist, kept: KeptTotals, { deferred, podsCeiling }: Ranking, count: number): Shortlist | undefined {
    let top = narrowed(list, kept, kept.drop, podsCeiling, count);
    let least = kept.drop;
    for (let index = 0; index < deferred.length; index++) {
      const tier = deferred[index].scorer.topTier?.();
      if (!tier) continue;
      const drop = deferred[index].weight * tier.drop;
      const narrower = narrowed(top, tier, drop, podsCeiling, count);
      if (narrower === top) continue;
      least = top === list ? drop : Math.min(least, drop);
      top = narrower;
    }
    this.othersAtMost = kept.highest + podsCeiling - least;
    return top === list ? undefined : top;
  }
}

/**
 * A tier is passed over if the scores for resources could easily make up for its `drop`. It saves only part of the work on
 * `count` nodes, so it takes more pods than a filter does to pay for a list.
 */
function narrowed(list: Shortlist, tier: Tier, drop: number, podsCeiling: number, count: number): Shortlist {
  return (2 * drop > podsCeiling && list.passing(tier, count >> 2)) || list;
}
