import type { Amounts } from '../../../scenario/quantity.ts';
import type { NodeInfo } from '../../cluster/node-info.ts';
import type { WorkingLine } from '../../types.ts';
import type { PluginFactory, Scorer, Working } from '../framework.ts';
import { decimal, exactly } from '../wording.ts';
import { scoredResources, type WeightedResource } from './resource-allocation.ts';

const scoreOf = (deviation: number): number => ((1 - deviation) * 100) | 0;
const pairDeviation = (a: number, b: number): number => Math.abs((a - b) / 2);
function share(requested: number, allocatable: number): number {
  return requested > allocatable ? 1 : requested / allocatable;
}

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
  private readonly requests: Amounts;

  constructor(resources: readonly WeightedResource[], requests: Amounts) {
    this.resources = resources;
    this.requests = requests;
  }

  add(nodes: Int32Array, count: number, weight: number, totals: Float64Array): void {
    if (this.resources.length !== 2) {
      for (let i = 0; i < count; i++) totals[i] += weight * scoreOf(deviationOf(this.fractions(nodes[i])));
      return;
    }
    const [a, b] = [this.resources[0].column, this.resources[1].column];
    const [askedA, askedB] = [this.requests[a.name] ?? 0, this.requests[b.name] ?? 0];
    const { allocatable: offeredA, requested: heldA } = a;
    const { allocatable: offeredB, requested: heldB } = b;
    for (let i = 0; i < count; i++) {
      const node = nodes[i];
      const deviation =
        offeredA[node] === 0 || offeredB[node] === 0
          ? 0
          : pairDeviation(share(heldA[node] + askedA, offeredA[node]), share(heldB[node] + askedB, offeredB[node]));
      totals[i] += weight * scoreOf(deviation);
    }
  }

  private offered(node: number): WeightedResource[] {
    return this.resources.filter(({ column }) => column.allocatable[node] > 0);
  }

  private fractions(node: number): number[] {
    return this.offered(node).map(({ column }) =>
      share(column.requested[node] + (this.requests[column.name] ?? 0), column.allocatable[node]),
    );
  }

  working({ index }: NodeInfo): Working {
    const fractions = this.fractions(index);
    const deviation = deviationOf(fractions);
    const shown = fractions.map(decimal);
    const lines = this.offered(index).map(
      ({ column: { name, requested, allocatable } }, place): WorkingLine => ({
        label: `share of ${name}`,
        formula: `(${exactly(name, requested[index])} + ${exactly(name, this.requests[name] ?? 0)}) / ${exactly(name, allocatable[index])}`,
        value: shown[place],
      }),
    );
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
    scorer({ requests }) {
      const resources = resourcesFor(requests);
      for (const { column } of resources) if (requests[column.name] > 0) return new BalanceScorer(resources, requests);
      return undefined;
    },
  };
};
