import type { PluginArgs } from '../../../scenario/types.ts';
import { type Filter, type Finding, type PluginFactory, UNRESOLVABLE } from '../../framework/plugin.ts';
import type { NodeInfo } from '../../state/node-info.ts';
import type { Charge, ResourceColumn } from '../../state/resources.ts';
import { failedIn } from './node-filter.ts';
import {
  allocationScorer,
  leastAllocated,
  mostAllocated,
  requestedToCapacityRatio,
  type Strategy,
} from './resource-allocation.ts';
import { shortfallPhrase } from './wording.ts';

export type Need = Pick<Charge, 'column' | 'requested'>;

export const shortfall = (reason: string, resource: string, needed: number, free: number): Finding => ({
  reason,
  cause: 'capacity',
  detail: shortfallPhrase(resource, needed, free),
  shortfall: { resource, needed, free },
});

const fits = (requested: number, column: ResourceColumn, node: number): boolean => requested <= column.free(node);

function codeOf(requested: number, column: ResourceColumn, node: number, bit: number, tooSmall: number): number {
  if (fits(requested, column, node)) return 0;
  // Upstream counts on preemption to free a slot even on a node that has none.
  return (1 << bit) | (requested > column.allocatable[node] && column.name !== 'pods' ? tooSmall : 0);
}

/** A failure's code has one bit for each need that does not fit. */
export class FitFilter implements Filter {
  readonly local = true;
  readonly key: object | undefined;
  private readonly needs: readonly Need[];
  private readonly tooManyPods: string;
  /** Added to the code where the node's whole allocatable is too little. */
  private readonly tooSmall: number;

  constructor(needs: readonly Need[], tooManyPods: string, skipsSmallNodes = false, key?: object) {
    this.key = key;
    this.tooSmall = skipsSmallNodes ? UNRESOLVABLE : 0;
    this.needs = needs;
    this.tooManyPods = tooManyPods;
  }

  check(node: number): number {
    let code = 0;
    for (let bit = 0; bit < this.needs.length; bit++)
      code |= codeOf(this.needs[bit].requested, this.needs[bit].column, node, bit, this.tooSmall);
    return code;
  }

  writeCodes(nodes: Int32Array, count: number, codes: Int32Array): void {
    for (let bit = 0; bit < this.needs.length; bit++) {
      const { column, requested } = this.needs[bit];
      if (requested <= column.leastFree) continue;
      for (let i = 0; i < count; i++) codes[nodes[i]] |= codeOf(requested, column, nodes[i], bit, this.tooSmall);
    }
  }

  retain(nodes: Int32Array, size: number): number {
    let count = size;
    for (let index = 0; index < this.needs.length; index++) {
      const { column, requested } = this.needs[index];
      if (requested <= column.leastFree) continue;
      let kept = 0;
      // No branch: in a cluster that is nearly full, none could be predicted.
      for (let i = 0; i < count; i++) {
        const node = nodes[i];
        nodes[kept] = node;
        kept += +fits(requested, column, node);
      }
      count = kept;
    }
    return count;
  }

  reasons(code: number): string[] {
    return failedIn(this.needs, code).map(({ column }) => this.reason(column));
  }

  describe({ index }: NodeInfo, code: number): Finding[] {
    return failedIn(this.needs, code).map(({ column, requested }) =>
      shortfall(this.reason(column), column.name, requested, column.free(index)),
    );
  }

  private reason({ name }: ResourceColumn): string {
    return name === 'pods' ? this.tooManyPods : `Insufficient ${name}`;
  }
}

function strategyOf({ scoringStrategy }: PluginArgs): Strategy {
  if (scoringStrategy?.type === 'MostAllocated') return mostAllocated;
  const shape = scoringStrategy?.type === 'RequestedToCapacityRatio' && scoringStrategy.requestedToCapacityRatio?.shape;
  return shape ? requestedToCapacityRatio(shape) : leastAllocated;
}

export const nodeResourcesFit: PluginFactory = (cluster, args) => {
  const { ignoredResources = [], ignoredResourceGroups = [] } = args;
  const ignoresAny = ignoredResources.length + ignoredResourceGroups.length > 0;
  const isIgnored = (name: string): boolean =>
    name.includes('/') && (ignoredResources.includes(name) || ignoredResourceGroups.includes(name.split('/')[0]));
  const isNeed = ({ column, requested }: Need): boolean => requested > 0 && !(ignoresAny && isIgnored(column.name));
  return {
    filters: ({ demand }) => [
      new FitFilter(
        demand.charges.every(isNeed) ? demand.charges : demand.charges.filter(isNeed),
        'Too many pods',
        cluster.release.scheduler.skipsSmallNodes,
        demand,
      ),
    ],
    scorer: allocationScorer(cluster, strategyOf(args), args.scoringStrategy?.resources),
  };
};
