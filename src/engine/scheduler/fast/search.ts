import { remember } from '../../../scenario/remember.ts';
import type { Filter } from '../../framework/plugin.ts';
import type { Cluster } from '../../state/cluster.ts';
import type { PodInfo } from '../../state/pod-info.ts';
import { runFilters } from '../filters.ts';
import type { Feasible } from '../phases.ts';
import type { Plan } from '../plan.ts';
import { nominatedNodes, retain } from './batches.ts';
import { Shortlist } from './shortlist.ts';

const MIN_BATCH = 48;
/** Below this, asking the filters again about contenders could cost more than going through the feasible nodes. */
const MIN_SHARE_FEASIBLE = 0.75;

const listEveryNode = (cluster: Cluster): Shortlist => new Shortlist(cluster, cluster.order);

/** The feasible nodes, and the same described as a stretch of the visiting order. */
export class Found implements Feasible {
  nodes = new Int32Array(0);
  count = 0;
  examined = 0;
  /** The place of the first node examined. */
  start = 0;
  /** The shortlist, where it holds few examined nodes that are not feasible. */
  list: Shortlist | undefined = undefined;
  /** The first `filterCount` are the filters that the shortlist does not answer for. */
  readonly filters: Filter[] = [];
  filterCount = 0;

  /** Whether an examined node of the shortlist is feasible. */
  admits(node: number): boolean {
    for (let index = 0; index < this.filterCount; index++) if (this.filters[index].check(node) !== 0) return false;
    return true;
  }
}

/** Finds feasible nodes by running one filter at a time over a batch of nodes, taken from a shortlist if there is one. */
export class Search {
  private readonly cluster: Cluster;
  private readonly result = new Found();
  private batch = new Int32Array(0);
  private readonly everyNode: Map<Cluster, Shortlist>;

  constructor(cluster: Cluster) {
    this.cluster = cluster;
    this.everyNode = cluster.cache();
    cluster.sizeWithNodes((capacity) => {
      this.result.nodes = new Int32Array(capacity);
      this.batch = new Int32Array(capacity);
    });
  }

  run(plan: Plan, pod: PodInfo, start: number, wanted: number): Found {
    const { result, cluster } = this;
    const { candidates } = plan;
    const feasible = result.nodes;
    const list = this.shortlist(plan, wanted);
    const nodes = list ? list.nodes : candidates;
    const first = list ? list.rankOf(start % candidates.length) : start;
    const total = nodes.length;
    let found = 0;
    let seen = 0;
    while (seen < total && found <= wanted) {
      const from = (first + seen) % total;
      // As many as should hold the rest, going by the share that has passed so far.
      const expected = Math.ceil(((wanted + 1 - found) * (seen + 1)) / (found + 1));
      const size = Math.min(total - seen, total - from, Math.max(expected, MIN_BATCH));
      // Filtering the first batch where it will stay saves copying it.
      const batch = found === 0 ? feasible : this.batch;
      batch.set(nodes.subarray(from, from + size));
      let kept = cluster.nominees.length ? this.retainWithNominees(plan, pod, batch, size) : size;
      for (let place = 0; place < result.filterCount && kept > 0; place++)
        kept = retain(result.filters[place], batch, kept);
      if (batch !== feasible && kept > 0) feasible.set(batch.subarray(0, kept), found);
      found += kept;
      seen += size;
    }
    const { length } = candidates;
    result.count = Math.min(found, wanted);
    result.examined = length;
    result.start = (start % length) | 0;
    result.list = cluster.nominees.length === 0 && found >= MIN_SHARE_FEASIBLE * seen ? list : undefined;
    if (found === seen || !result.list) result.filterCount = 0;
    if (found > wanted) {
      const place = plan.narrowed ? candidates.indexOf(feasible[wanted]) : cluster.placeOf[feasible[wanted]];
      result.examined = (place - result.start + length) % length;
    }
    return result;
  }

  private retainWithNominees(plan: Plan, pod: PodInfo, nodes: Int32Array, count: number): number {
    const nominated = new Set(nominatedNodes(this.cluster));
    let kept = 0;
    for (let i = 0; i < count; i++) {
      const node = this.cluster.nodes[nodes[i]];
      if (!nominated.has(node) || !runFilters(plan, pod, node)) nodes[kept++] = node.index;
    }
    return kept;
  }

  /** The shortest list that is kept for the plan's filters. Those that it does not answer for go in the result. */
  private shortlist({ filters, candidates, order }: Plan, wanted: number): Shortlist | undefined {
    const { cluster, result } = this;
    const listed = candidates === order && candidates.length > 0;
    let list = listed ? remember(this.everyNode, cluster, listEveryNode) : undefined;
    result.filterCount = 0;
    for (let place = 0; place < filters.length; place++) {
      const { filter } = filters[place];
      if (filter.redundant) continue;
      const narrower = list?.passing(filter, wanted);
      if (narrower) list = narrower;
      else result.filters[result.filterCount++] = filter;
    }
    return list;
  }
}
