import type { Amounts } from '../../../scenario/quantity.ts';
import type { PluginArgs } from '../../../scenario/types.ts';
import type { WorkingLine } from '../../explanation-types.ts';
import type { Scorer, Working } from '../../framework/plugin.ts';
import type { Cluster } from '../../state/cluster.ts';
import type { NodeInfo } from '../../state/node-info.ts';
import type { ResourceColumn } from '../../state/resources.ts';
import type { Template } from '../../state/template.ts';
import { exactly } from './wording.ts';

/** How full a resource would be, as a score. Amounts stay far enough below 2^53 for the division to be exact. */
export interface Strategy {
  score(requested: number, allocatable: number, max: number): number;
  formula(requested: string, allocatable: string, max: number): string;
  /** A curve, where the others are straight lines. It leaves resources that score 0 out of the mean, and rounds that to the nearest. */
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
  const always = all.filter((resource) => counts(resource, {}));
  if (always.length === all.length) return () => always;
  return (requests) => {
    const counted = all.filter((resource) => counts(resource, requests));
    return counted.length === always.length ? always : counted;
  };
}

/** A score's resources, and the pod's requests. */
export class ResourceScorer {
  protected readonly resources: readonly WeightedResource[];
  protected readonly requests: Amounts;
  /** Nearly always there are two resources, and formulas run several times as fast when they need no loop over them. */
  protected readonly isPair: boolean;
  readonly a: ResourceColumn;
  readonly b: ResourceColumn;
  // Starting as floats spares V8 from recompiling every scoring loop when the first amount passes 2Gi.
  readonly askedA: number = Number.NaN;
  readonly askedB: number = Number.NaN;

  constructor(resources: readonly WeightedResource[], requests: Amounts) {
    this.resources = resources;
    this.requests = requests;
    this.isPair = resources.length === 2;
    this.a = resources[0]?.column;
    this.b = resources[1]?.column;
    this.askedA = requests[this.a?.name] ?? 0;
    this.askedB = requests[this.b?.name] ?? 0;
  }
}

export class AllocationScorer extends ResourceScorer implements Scorer {
  readonly dependsOn = 'pods';
  readonly strategy: Strategy;
  private readonly max: number;
  /** Whether the score is the plain mean of two resources' scores. */
  readonly isPlainMean: boolean;

  constructor(strategy: Strategy, max: number, resources: readonly WeightedResource[], requests: Amounts) {
    super(resources, requests);
    this.strategy = strategy;
    this.max = max;
    this.isPlainMean = this.isPair && !strategy.ratio && resources[0].weight === resources[1].weight;
  }

  score(node: number): number {
    if (!this.isPlainMean) return this.weightedMean(node);
    const { a, b, max } = this;
    const offeredA = a.allocatable[node];
    const offeredB = b.allocatable[node];
    if (!(offeredA > 0 && offeredB > 0)) return this.weightedMean(node);
    const { score } = this.strategy;
    const scoreA = score(a.nonZeroRequested[node] + this.askedA, offeredA, max);
    return (scoreA + score(b.nonZeroRequested[node] + this.askedB, offeredB, max)) >> 1;
  }

  addScores(nodes: Int32Array, count: number, weight: number, base: Int32Array, totals: Int32Array): void {
    for (let i = 0; i < count; i++) {
      const node = nodes[i];
      totals[node] = base[node] + Math.imul(weight, this.score(node));
    }
  }

  private weightedMean(node: number): number {
    let points = 0;
    let weights = 0;
    for (const { column, weight } of this.resources) {
      const value = this.resourceScore(column, node);
      if (value === undefined) continue;
      points += value * weight;
      weights += weight;
    }
    return weights === 0 ? 0 : (points / weights + (this.strategy.ratio ? 0.5 : 0)) | 0;
  }

  /** One resource's score; undefined if it is left out of the mean. */
  private resourceScore({ name, allocatable, nonZeroRequested }: ResourceColumn, node: number): number | undefined {
    const { score, ratio, countsAbsent } = this.strategy;
    if (allocatable[node] === 0) return countsAbsent ? 0 : undefined;
    const value = score(nonZeroRequested[node] + (this.requests[name] ?? 0), allocatable[node], this.max);
    return ratio && value === 0 ? undefined : value;
  }

  working({ index }: NodeInfo): Working {
    const lines = this.resources.flatMap(({ column }): WorkingLine[] => {
      const { name } = column;
      const [held, asked, offered] = [
        column.nonZeroRequested[index],
        this.requests[name] ?? 0,
        column.allocatable[index],
      ];
      const value = this.resourceScore(column, index) ?? 'left out';
      if (offered === 0) return [{ label: name, formula: 'the node has none', value }];
      const formula = this.strategy.formula(exactly(name, held + asked), exactly(name, offered), this.max);
      return [
        {
          label: `${name} with this pod`,
          formula: `${exactly(name, held)} + ${exactly(name, asked)}`,
          value: exactly(name, held + asked),
        },
        { label: name, formula: held + asked > offered ? 'more than allocatable' : formula, value },
      ];
    });
    const counted = this.resources.filter(({ column }) => this.resourceScore(column, index) !== undefined);
    const terms = counted.map(
      ({ column, weight }) => `${this.resourceScore(column, index)}${weight === 1 ? '' : ` × ${weight}`}`,
    );
    const mean = `(${terms.join(' + ') || 0}) / ${counted.reduce((sum, { weight }) => sum + weight, 0) || 1}`;
    const raw = this.score(index);
    return {
      raw,
      lines: [...lines, { label: 'mean', formula: this.strategy.ratio ? `round(${mean})` : `⌊${mean}⌋`, value: raw }],
    };
  }
}

export function allocationScorer(
  cluster: Cluster,
  strategy: Strategy,
  configured?: PluginArgs['resources'],
): (template: Template) => Scorer {
  const resourcesFor = scoredResources(cluster, configured);
  const { maxScore } = cluster.release.scheduler;
  return ({ demand: { scoredRequests } }) =>
    new AllocationScorer(strategy, maxScore, resourcesFor(scoredRequests), scoredRequests);
}
