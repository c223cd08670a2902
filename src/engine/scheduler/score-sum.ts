import { NONE, plus } from '../collections.ts';
import type { PlannedScorer } from './plan.ts';
import { BalanceScorer, pairDeviation, scoreOf, shareOf } from './plugins/node-resources-balanced-allocation.ts';
import { AllocationScorer, type WeightedResource } from './plugins/resource-allocation.ts';

/** NodeResourcesFit, and BalancedAllocation if it is on, over the same two resources. */
export interface ResourcePair {
  fit: AllocationScorer;
  fitWeight: number;
  balance: BalanceScorer | undefined;
  balanceWeight: number;
}

/** Amounts pass through here so that the compiler sees floats from the start, and need not begin again at 2Gi. */
const ASKED = new Float64Array(4);

const isPlainPair = ({ resources, strategy }: AllocationScorer): boolean =>
  !strategy.ratio && resources.length === 2 && resources[0].weight === resources[1].weight;

const sameColumns = (own: readonly WeightedResource[], pair: readonly WeightedResource[]): boolean =>
  own.length === 2 && own[0].column === pair[0].column && own[1].column === pair[1].column;

/** The two scorers read the same columns, so one loop over their formulas costs half as much as two. */
function writePair(pair: ResourcePair, base: Int32Array, nodes: Int32Array, count: number, totals: Int32Array): void {
  const { fit, balance } = pair;
  const { score } = fit.strategy;
  const { name: nameA, allocatable: offeredA, nonZeroRequested: countedA, requested: heldA } = fit.resources[0].column;
  const { name: nameB, allocatable: offeredB, nonZeroRequested: countedB, requested: heldB } = fit.resources[1].column;
  ASKED[0] = fit.requests[nameA] ?? 0;
  ASKED[1] = fit.requests[nameB] ?? 0;
  ASKED[2] = balance?.requests[nameA] ?? 0;
  ASKED[3] = balance?.requests[nameB] ?? 0;
  const scoredA = ASKED[0];
  const scoredB = ASKED[1];
  const askedA = ASKED[2];
  const askedB = ASKED[3];
  const max = fit.max | 0;
  const fitWeight = pair.fitWeight | 0;
  const balanceWeight = pair.balanceWeight | 0;
  for (let i = 0; i < count; i++) {
    const node = nodes[i];
    const a = offeredA[node];
    const b = offeredB[node];
    if (a > 0 && b > 0) {
      const fitScore = (score(countedA[node] + scoredA, a, max) + score(countedB[node] + scoredB, b, max)) >> 1;
      const balanceScore = scoreOf(pairDeviation(shareOf(heldA[node] + askedA, a), shareOf(heldB[node] + askedB, b)));
      totals[node] = (base[node] + Math.imul(fitWeight, fitScore) + Math.imul(balanceWeight, balanceScore)) | 0;
    } else {
      totals[node] = base[node] + fitWeight * fit.score(node) + balanceWeight * (balance?.score(node) ?? 0);
    }
  }
}

function writeOne(
  { scorer, weight }: PlannedScorer,
  base: Int32Array,
  nodes: Int32Array,
  count: number,
  totals: Int32Array,
): void {
  for (let i = 0; i < count; i++) totals[nodes[i]] = base[nodes[i]] + weight * scorer.score(nodes[i]);
}

/** The weighted sum of the scorers of one kind that look at one node alone. */
export class ScoreSum {
  readonly pair: ResourcePair | undefined = undefined;
  readonly others: readonly PlannedScorer[];

  constructor(scorers: readonly PlannedScorer[], dependsOn: 'node' | 'pods') {
    let pair: ResourcePair | undefined;
    let others: readonly PlannedScorer[] = NONE;
    for (let index = 0; index < scorers.length; index++) {
      const { scorer, weight } = scorers[index];
      if (scorer.dependsOn !== dependsOn) continue;
      if (!pair && scorer instanceof AllocationScorer && isPlainPair(scorer)) {
        pair = { fit: scorer, fitWeight: weight, balance: undefined, balanceWeight: 0 };
      } else if (pair && scorer instanceof BalanceScorer && sameColumns(scorer.resources, pair.fit.resources)) {
        pair.balance = scorer;
        pair.balanceWeight = weight;
      } else others = plus(others, scorers[index]);
    }
    this.pair = pair;
    this.others = others;
  }

  /** Sets `totals` to `base` plus the sum, for the first `count` nodes. With no scorers, `base` is what it returns. */
  over(base: Int32Array, nodes: Int32Array, count: number, totals: Int32Array): Int32Array {
    const { pair, others } = this;
    if (pair) writePair(pair, base, nodes, count, totals);
    for (let index = 0; index < others.length; index++)
      writeOne(others[index], pair || index > 0 ? totals : base, nodes, count, totals);
    return pair || others.length > 0 ? totals : base;
  }
}
