import type { NodeInfo } from '../../cluster/node-info.ts';
import type { WorkingLine } from '../../types.ts';
import type { PluginFactory, Scorer, Working } from '../framework.ts';
import { decimal, exactly } from '../wording.ts';
import { scoredResources, type WeightedResource } from './resource-allocation.ts';

const scoreOf = (deviation: number): number => ((1 - deviation) * 100) | 0;
const shareOf = (requested: number, allocatable: number): number =>
  requested > allocatable ? 1 : requested / allocatable;
const pairDeviation = (a: number, b: number): number => Math.abs((a - b) / 2);

function deviationOf(fractions: number[]): number {
  if (fractions.length < 2) return 0;
  if (fractions.length === 2) return pairDeviation(fractions[0], fractions[1]);
  const mean = fractions.reduce((sum, fraction) => sum + fraction, 0) / fractions.length;
  return Math.sqrt(
    fractions.reduce((sum, fraction) => sum + (fraction - mean) * (fraction - mean), 0) / fractions.length,
  );
}

class BalanceScorer implements Scorer {
  readonly uniform = false;
  private readonly resources: readonly WeightedResource[];
  /** By place in `resources`. */
  private readonly asked: readonly number[];

  constructor(resources: readonly WeightedResource[], asked: readonly number[]) {
    this.resources = resources;
    this.asked = asked;
  }

  score(node: number): number {
    return scoreOf(deviationOf(this.offered(node).map((place) => this.share(place, node))));
  }

  addAll(nodes: Int32Array, count: number, weight: number, totals: Int32Array): void {
    if (this.resources.length !== 2) {
      for (let i = 0; i < count; i++) totals[nodes[i]] += weight * this.score(nodes[i]);
      return;
    }
    const { allocatable: offeredA, requested: heldA } = this.resources[0].column;
    const { allocatable: offeredB, requested: heldB } = this.resources[1].column;
    const askedA = +this.asked[0];
    const askedB = +this.asked[1];
    for (let i = 0; i < count; i++) {
      const node = nodes[i];
      const a = offeredA[node];
      const b = offeredB[node];
      const deviation =
        a > 0 && b > 0 ? pairDeviation(shareOf(heldA[node] + askedA, a), shareOf(heldB[node] + askedB, b)) : 0;
      totals[node] += weight * scoreOf(deviation);
    }
  }

  private share(place: number, node: number): number {
    const { requested, allocatable } = this.resources[place].column;
    return shareOf(requested[node] + this.asked[place], allocatable[node]);
  }

  private offered(node: number): number[] {
    return [...this.resources.keys()].filter((place) => this.resources[place].column.allocatable[node] > 0);
  }

  working({ index }: NodeInfo): Working {
    const fractions = this.offered(index).map((place) => this.share(place, index));
    const deviation = deviationOf(fractions);
    const shown = fractions.map(decimal);
    const lines = this.offered(index).map((place): WorkingLine => {
      const { name, requested, allocatable } = this.resources[place].column;
      const formula = `(${exactly(name, requested[index])} + ${exactly(name, this.asked[place])}) / ${exactly(name, allocatable[index])}`;
      return { label: `share of ${name}`, formula, value: decimal(this.share(place, index)) };
    });
    lines.push(
      {
        label: 'standard deviation',
        formula: shown.length === 2 ? `|${shown.join(' − ')}| / 2` : `of ${shown.join(', ')}`,
        value: decimal(deviation),
      },
      { label: 'balance', formula: `⌊(1 − ${decimal(deviation)}) × 100⌋`, value: scoreOf(deviation) },
    );
    return { raw: scoreOf(deviation), lines };
  }
}

export const nodeResourcesBalancedAllocation: PluginFactory = (cluster, args) => {
  const resourcesFor = scoredResources(cluster, args.resources);
  return {
    scorer({ demand: { requests } }) {
      const resources = resourcesFor(requests);
      const asked = resources.map(({ column }) => requests[column.name] ?? 0);
      return asked.some((amount) => amount > 0) ? new BalanceScorer(resources, asked) : undefined;
    },
  };
};
