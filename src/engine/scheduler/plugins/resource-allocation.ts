import type { Amounts } from '../../../scenario/quantity.ts';
import type { PluginArgs } from '../../../scenario/types.ts';
import type { Cluster } from '../../cluster/cluster.ts';
import type { NodeInfo } from '../../cluster/node-info.ts';
import type { ResourceColumn } from '../../cluster/resources.ts';
import type { Template } from '../../cluster/template.ts';
import type { WorkingLine } from '../../types.ts';
import type { Scorer, Working } from '../framework.ts';
import { exactly } from '../wording.ts';

/** How full a resource would be, as a score. Amounts stay far enough below 2^53 for the division to be exact. */
export interface Strategy {
  score(requested: number, allocatable: number, max: number): number;
  formula(requested: string, allocatable: string, max: number): string;
  /** Leaves resources that score 0 out of the mean, and rounds it to the nearest. */
  ratio?: boolean;
  /** A resource that the node lacks scores 0 rather than being left out. */
  countsAbsent?: boolean;
}

export const leastAllocated: Strategy = {
  score: (requested, allocatable, max) =>
    requested > allocatable ? 0 : (((allocatable - requested) * max) / allocatable) | 0,
  formula: (requested, allocatable, max) => `⌊(${allocatable} − ${requested}) × ${max} / ${allocatable}⌋`,
};

export const mostAllocated: Strategy = {
  score: (requested, allocatable, max) => (requested > allocatable ? max : ((requested * max) / allocatable) | 0),
  formula: (requested, allocatable, max) => `⌊${requested} × ${max} / ${allocatable}⌋`,
};

export function requestedToCapacityRatio(shape: readonly { utilization: number; score: number }[]): Strategy {
  const curve = Int32Array.from({ length: 101 }, (_, utilization) => {
    const next = shape.findIndex((point) => utilization <= point.utilization);
    if (next <= 0) return 10 * shape[next === 0 ? 0 : shape.length - 1].score;
    const [from, to] = [shape[next - 1], shape[next]];
    const rise = 10 * (to.score - from.score) * (utilization - from.utilization);
    return 10 * from.score + Math.trunc(rise / (to.utilization - from.utilization));
  });
  return {
    ratio: true,
    score: (requested, allocatable) => curve[mostAllocated.score(requested, allocatable, 100)],
    formula: (requested, allocatable) => `curve at ${mostAllocated.formula(requested, allocatable, 100)}%`,
  };
}

export interface WeightedResource {
  column: ResourceColumn;
  weight: number;
}

const ALWAYS_SCORED = ['cpu', 'memory', 'ephemeral-storage'];

/** Returns which of the configured resources count for a pod: extended ones only if it asks for them. */
export function scoredResources(
  { resources }: Cluster,
  configured: PluginArgs['resources'],
): (requests: Amounts) => readonly WeightedResource[] {
  const listed = configured?.length
    ? configured
    : [
        { name: 'cpu', weight: 1 },
        { name: 'memory', weight: 1 },
      ];
  const all = listed
    .filter(({ name }) => name !== 'pods')
    .map(({ name, weight }) => ({ column: resources.column(name), weight: weight || 1 }));
  const counts = ({ column }: WeightedResource, requests: Amounts): boolean =>
    ALWAYS_SCORED.includes(column.name) || requests[column.name] > 0;
  return all.every((resource) => counts(resource, {}))
    ? () => all
    : (requests) => all.filter((resource) => counts(resource, requests));
}

/** Weighted sums for a batch, and the weight left out of each. Zeros between calls. */
interface Sums {
  points: Int32Array;
  leftOut: Int32Array;
}

class AllocationScorer implements Scorer {
  readonly uniform = false;
  private readonly strategy: Strategy;
  private readonly max: number;
  private readonly sums: Sums;
  private readonly resources: readonly WeightedResource[];
  private readonly requests: Amounts;

  constructor(strategy: Strategy, max: number, sums: Sums, resources: readonly WeightedResource[], requests: Amounts) {
    this.strategy = strategy;
    this.max = max;
    this.sums = sums;
    this.resources = resources;
    this.requests = requests;
  }

  add(nodes: Int32Array, count: number, weight: number, totals: Float64Array): void {
    const { points, leftOut } = this.sums;
    let fullWeight = 0;
    for (const resource of this.resources) {
      this.sum(resource, nodes, count);
      fullWeight += resource.weight;
    }
    const rounding = this.strategy.ratio ? 0.5 : 0;
    for (let i = 0; i < count; i++) {
      totals[i] += weight * ((points[i] / (fullWeight - leftOut[i] || 1) + rounding) | 0);
      points[i] = 0;
      leftOut[i] = 0;
    }
  }

  private sum({ column, weight }: WeightedResource, nodes: Int32Array, count: number): void {
    const { allocatable, nonZeroRequested } = column;
    const { points, leftOut } = this.sums;
    const { score, ratio, countsAbsent } = this.strategy;
    const [asked, max] = [this.requests[column.name] ?? 0, this.max];
    for (let i = 0; i < count; i++) {
      const node = nodes[i];
      const offered = allocatable[node];
      const value = offered === 0 ? 0 : score(nonZeroRequested[node] + asked, offered, max);
      points[i] += value * weight;
      if (value === 0 && (ratio || (offered === 0 && !countsAbsent))) leftOut[i] += weight;
    }
  }

  working({ index }: NodeInfo): Working {
    const node = Int32Array.of(index);
    const { points, leftOut } = this.sums;
    const terms: string[] = [];
    let divisor = 0;
    const lines = this.resources.flatMap(({ column, weight }): WorkingLine[] => {
      this.sum({ column, weight: 1 }, node, 1);
      const [value, counts] = [points[0], leftOut[0] === 0];
      points[0] = leftOut[0] = 0;
      const { name } = column;
      const [held, asked, offered] = [
        column.nonZeroRequested[index],
        this.requests[name] ?? 0,
        column.allocatable[index],
      ];
      if (counts) terms.push(weight === 1 ? `${value}` : `${value} × ${weight}`);
      if (counts) divisor += weight;
      if (offered === 0) return [{ label: name, formula: 'the node has none', value: counts ? 0 : 'left out' }];
      const formula = this.strategy.formula(exactly(name, held + asked), exactly(name, offered), this.max);
      return [
        {
          label: `${name} with this pod`,
          formula: `${exactly(name, held)} + ${exactly(name, asked)}`,
          value: exactly(name, held + asked),
        },
        {
          label: counts ? name : `${name} (left out)`,
          formula: held + asked > offered ? 'more than allocatable' : formula,
          value,
        },
      ];
    });
    const total = new Float64Array(1);
    this.add(node, 1, 1, total);
    const mean = `(${terms.join(' + ') || 0}) / ${divisor || 1}`;
    return {
      raw: total[0],
      lines: [
        ...lines,
        { label: 'mean', formula: this.strategy.ratio ? `round(${mean})` : `⌊${mean}⌋`, value: total[0] },
      ],
    };
  }
}

export function allocationScorer(
  cluster: Cluster,
  strategy: Strategy,
  configured?: PluginArgs['resources'],
): (template: Template) => Scorer {
  const resourcesFor = scoredResources(cluster, configured);
  const sums = { points: new Int32Array(cluster.nodes.length), leftOut: new Int32Array(cluster.nodes.length) };
  return ({ scoredRequests }) =>
    new AllocationScorer(strategy, cluster.release.maxScore, sums, resourcesFor(scoredRequests), scoredRequests);
}
