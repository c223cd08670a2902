import type { PlannedScorer } from './plan.ts';
import { BalanceScorer, pairDeviation, scoreOf, shareOf } from './plugins/node-resources-balanced-allocation.ts';
import { AllocationScorer } from './plugins/resource-allocation.ts';

/** Amounts pass through here so that the compiler sees floats from the start, and need not begin again at 2Gi. */
const ASKED = new Float64Array(4);

function isPlainPair({ scorer }: PlannedScorer): boolean {
  if (!(scorer instanceof AllocationScorer)) return false;
  const { resources, strategy } = scorer;
  return !strategy.ratio && resources.length === 2 && resources[0].weight === resources[1].weight;
}

function balances({ scorer }: PlannedScorer, { resources }: AllocationScorer): boolean {
  const own = scorer instanceof BalanceScorer ? scorer.resources : undefined;
  return own?.length === 2 && own[0].column === resources[0].column && own[1].column === resources[1].column;
}

/**
 * Where no two pods are alike, most of a run goes on NodeResourcesFit and BalancedAllocation over CPU and memory.
 * They read the same columns, so one loop over their formulas costs half as much as two.
 */
function addPair(
  first: PlannedScorer,
  second: PlannedScorer | undefined,
  nodes: Int32Array,
  count: number,
  totals: Int32Array,
): void {
  const fit = first.scorer as AllocationScorer;
  const balance = second?.scorer as BalanceScorer | undefined;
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
  const fitWeight = first.weight | 0;
  const balanceWeight = (second?.weight ?? 0) | 0;
  for (let i = 0; i < count; i++) {
    const node = nodes[i];
    const a = offeredA[node];
    const b = offeredB[node];
    if (a > 0 && b > 0) {
      const fitScore = (score(countedA[node] + scoredA, a, max) + score(countedB[node] + scoredB, b, max)) >> 1;
      const balanceScore = scoreOf(pairDeviation(shareOf(heldA[node] + askedA, a), shareOf(heldB[node] + askedB, b)));
      totals[node] = (totals[node] + Math.imul(fitWeight, fitScore) + Math.imul(balanceWeight, balanceScore)) | 0;
    } else {
      totals[node] += fitWeight * fit.score(node) + balanceWeight * (balance?.score(node) ?? 0);
    }
  }
}

function addOne({ scorer, weight }: PlannedScorer, nodes: Int32Array, count: number, totals: Int32Array): void {
  for (let i = 0; i < count; i++) totals[nodes[i]] += weight * scorer.score(nodes[i]);
}

/** Adds each scorer's weighted score for the first `count` nodes to `totals`, by node index. */
export function addScores(
  scorers: readonly PlannedScorer[],
  nodes: Int32Array,
  count: number,
  totals: Int32Array,
): void {
  const fit = scorers.find(isPlainPair);
  const balance = fit && scorers.find((planned) => balances(planned, fit.scorer as AllocationScorer));
  if (fit) addPair(fit, balance, nodes, count, totals);
  for (const planned of scorers) if (planned !== fit && planned !== balance) addOne(planned, nodes, count, totals);
}
