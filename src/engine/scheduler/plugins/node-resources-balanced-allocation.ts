import type { Amounts } from '../../../scenario/quantity.ts';
import type { WorkingLine } from '../../explanation-types.ts';
import type { Bound, Weighted } from '../../framework/hints.ts';
import type { PluginFactory, Scorer, Working } from '../../framework/plugin.ts';
import type { NodeInfo } from '../../state/node-info.ts';
import { AllocationScorer, ResourceScorer, scoredResources, type WeightedResource } from './resource-allocation.ts';
import { ResourceBound } from './resource-bound.ts';
import { decimal, exactly } from './wording.ts';

const scoreOf = (deviation: number): number => ((1 - deviation) * 100) | 0;
const pairDeviation = (a: number, b: number): number => Math.abs((a - b) / 2);

const shareOf = (used: number, allocatable: number): number => (used > allocatable ? 1 : used / allocatable);

function deviationOf(fractions: number[]): number {
  if (fractions.length < 2) return 0;
  if (fractions.length === 2) return pairDeviation(fractions[0], fractions[1]);
  const mean = fractions.reduce((sum, fraction) => sum + fraction, 0) / fractions.length;
  return Math.sqrt(
    fractions.reduce((sum, fraction) => sum + (fraction - mean) * (fraction - mean), 0) / fractions.length,
  );
}

/** 75 where the pod leaves the node's balance as it was, up to 100 where it improves it and down to 50 where it spoils it. */
const changeScore = (after: number, before: number): number => 50 + ((50 + after - before) >> 1);

const NO_REQUESTS: Amounts = {};

class BalanceScorer extends ResourceScorer implements Scorer {
  readonly dependsOn = 'pods';
  /** Whether the score is the change that the pod makes to the balance. */
  private readonly byChange: boolean;
  private readonly bound: ResourceBound | undefined;

  constructor(resources: readonly WeightedResource[], requests: Amounts, byChange: boolean, bound?: ResourceBound) {
    super(resources, requests);
    this.byChange = byChange;
    this.bound = bound;
  }

  score(node: number): number {
    const after = this.balance(node, this.askedA, this.askedB, this.requests);
    return this.byChange ? changeScore(after, this.balanceBefore(node)) : after;
  }

  addScores(nodes: Int32Array, count: number, weight: number, base: Int32Array, totals: Int32Array): void {
    for (let i = 0; i < count; i++) {
      const node = nodes[i];
      totals[node] = base[node] + Math.imul(weight, this.score(node));
    }
  }

  totalBound(scorers: readonly Weighted[]): Bound | undefined {
    if (scorers.length !== 2) return undefined;
    const own = scorers[0].scorer === this ? 0 : 1;
    const { scorer: fit, weight } = scorers[1 - own];
    if (!(fit instanceof AllocationScorer && fit.isPlainMean && this.isPair)) return undefined;
    const alike = fit.a === this.a && fit.b === this.b && fit.askedA === this.askedA && fit.askedB === this.askedB;
    return alike ? this.bound?.prepare(fit, weight, scorers[own].weight) : undefined;
  }

  /** The node's balance without the pod. */
  balanceBefore(node: number): number {
    return this.balance(node, 0, 0, NO_REQUESTS);
  }

  private balance(node: number, askedA: number, askedB: number, requests: Amounts): number {
    const { a, b } = this;
    if (this.isPair) {
      const offeredA = a.allocatable[node];
      const offeredB = b.allocatable[node];
      if (offeredA > 0 && offeredB > 0)
        return scoreOf(
          pairDeviation(shareOf(a.requested[node] + askedA, offeredA), shareOf(b.requested[node] + askedB, offeredB)),
        );
    }
    return scoreOf(deviationOf(this.shares(node, requests)));
  }

  private shares(node: number, requests: Amounts): number[] {
    return this.offered(node).map(({ column }) =>
      shareOf(column.requested[node] + (requests[column.name] ?? 0), column.allocatable[node]),
    );
  }

  private offered(node: number): WeightedResource[] {
    return this.resources.filter(({ column }) => column.allocatable[node] > 0);
  }

  working({ index }: NodeInfo): Working {
    const fractions = this.shares(index, this.requests);
    const deviation = deviationOf(fractions);
    const shown = fractions.map(decimal);
    const lines = this.offered(index).map(({ column: { name, requested, allocatable } }, place): WorkingLine => {
      const formula = `(${exactly(name, requested[index])} + ${exactly(name, this.requests[name] ?? 0)}) / ${exactly(name, allocatable[index])}`;
      return { label: `share of ${name}`, formula, value: shown[place] };
    });
    lines.push(
      {
        label: 'standard deviation',
        formula: shown.length === 2 ? `|${shown.join(' − ')}| / 2` : `of ${shown.join(', ')}`,
        value: decimal(deviation),
      },
      { label: 'balance', formula: `⌊(1 − ${decimal(deviation)}) × 100⌋`, value: scoreOf(deviation) },
    );
    const raw = this.score(index);
    if (this.byChange) {
      const before = deviationOf(this.shares(index, NO_REQUESTS));
      lines.push(
        { label: 'balance without this pod', formula: `⌊(1 − ${decimal(before)}) × 100⌋`, value: scoreOf(before) },
        { label: 'change', formula: `50 + ⌊(50 + ${scoreOf(deviation)} − ${scoreOf(before)}) / 2⌋`, value: raw },
      );
    }
    return { raw, lines };
  }
}

export const nodeResourcesBalancedAllocation: PluginFactory = (cluster, args) => {
  const resourcesFor = scoredResources(cluster, args.resources);
  const { balanceScore, balancesBestEffort } = cluster.release.scheduler;
  const [byChange, usual] = [balanceScore === 'change', resourcesFor(NO_REQUESTS)];
  const idle = new BalanceScorer(usual, NO_REQUESTS, byChange);
  const bound = new ResourceBound(
    cluster,
    byChange ? { offset: (node) => 150 - idle.balanceBefore(node), scale: 0.5 } : { offset: () => 0, scale: 1 },
  );
  return {
    scorer({ demand: { requests } }) {
      const resources = resourcesFor(requests);
      let scored = balancesBestEffort;
      for (let index = 0; index < resources.length; index++) scored ||= requests[resources[index].column.name] > 0;
      return scored
        ? new BalanceScorer(resources, requests, byChange, resources === usual ? bound : undefined)
        : undefined;
    },
  };
};
