import type { Cluster } from '../cluster/cluster.ts';
import type { NodeInfo } from '../cluster/node-info.ts';
import type { PodInfo } from '../cluster/pod-info.ts';
import type { Filter } from './framework.ts';
import type { Plan } from './plan.ts';

const MIN_FEASIBLE_NODES_TO_FIND = 100;
const SMALLEST_BATCH = 48;

export function numFeasibleNodesToFind({ profile }: Plan, nodes: number): number {
  if (profile.percentageOfNodesToScore === 'first') return 1;
  if (nodes < MIN_FEASIBLE_NODES_TO_FIND) return nodes;
  const percentage = profile.percentageOfNodesToScore || Math.max(5, 50 - Math.trunc(nodes / 125));
  return Math.min(nodes, Math.max(MIN_FEASIBLE_NODES_TO_FIND, Math.trunc((nodes * percentage) / 100)));
}

/** Runs a plan's filters over nodes. Its arrays are reused, and hold the outcome until the next call. */
export class Search {
  readonly feasible: Int32Array;
  found = 0;
  /** How many nodes the search moved past. */
  processed = 0;
  /** Set by `passes` for a node that fails, by node index: the first failing filter's place in the plan, and its code. */
  readonly failedFilter: Int32Array;
  readonly failedCode: Int32Array;
  private readonly cluster: Cluster;
  private readonly batch: Int32Array;

  constructor(cluster: Cluster) {
    const column = (): Int32Array => new Int32Array(cluster.nodes.length);
    this.cluster = cluster;
    this.feasible = column();
    this.failedFilter = column();
    this.failedCode = column();
    this.batch = column();
  }

  /** Upstream's findNodesThatPassFilters with `parallelism: 1`: it stops on finding one node more than it wants. */
  run(plan: Plan, pod: PodInfo, candidates: Int32Array, start: number, wanted: number): void {
    const { feasible } = this;
    const total = candidates.length;
    let found = 0;
    let seen = 0;
    while (seen < total && found <= wanted) {
      const from = (start + seen) % total;
      // As many as should hold the rest, going by the share that has passed so far.
      const expected = Math.ceil(((wanted + 1 - found) * (seen + 1)) / (found + 1));
      const size = Math.min(total - seen, total - from, Math.max(expected, SMALLEST_BATCH));
      // Filtering the first batch where it will stay saves copying it.
      const batch = found === 0 ? feasible : this.batch;
      batch.set(candidates.subarray(from, from + size));
      const kept = this.filter(
        plan,
        batch,
        this.cluster.nominees.length ? this.filterNominated(plan, pod, batch, size) : size,
      );
      if (batch !== feasible && kept > 0) feasible.set(batch.subarray(0, kept), found);
      found += kept;
      seen += size;
    }
    if (found > wanted) {
      do seen--;
      while (candidates[(start + seen) % total] !== feasible[wanted]);
    }
    this.found = Math.min(found, wanted);
    this.processed = seen;
  }

  /** After a run that found nothing, fills in how each of its candidates failed. */
  recordFailures(plan: Plan, pod: PodInfo, candidates: Int32Array): void {
    const { nodes, nominees } = this.cluster;
    for (let i = 0; i < candidates.length; i++) {
      if (nominees.length === 0) this.passesAlone(plan, candidates[i]);
      else this.passes(plan, pod, nodes[candidates[i]]);
    }
  }

  /** Upstream's RunFilterPluginsWithNominatedPods. */
  passes(plan: Plan, pod: PodInfo, node: NodeInfo): boolean {
    return (
      (this.cluster.nominees.length === 0 || this.passesWithNominees(plan, pod, node)) &&
      this.passesAlone(plan, node.index)
    );
  }

  /** The pods that have been promised this node and that the pod must leave room for. */
  nomineesOn(node: NodeInfo, pod: PodInfo): PodInfo[] {
    return this.cluster.nominees.filter(
      (other) => other.status?.nominatedNode === node && other !== pod && other.priority >= pod.priority,
    );
  }

  private passesAlone({ filters }: Plan, index: number): boolean {
    for (let place = 0; place < filters.length; place++) {
      const code = filters[place].filter.check(index);
      if (code === 0) continue;
      this.failedFilter[index] = place;
      this.failedCode[index] = code;
      return false;
    }
    return true;
  }

  private passesWithNominees(plan: Plan, pod: PodInfo, node: NodeInfo): boolean {
    const nominees = this.nomineesOn(node, pod);
    if (nominees.length === 0) return true;
    for (const nominee of nominees) this.cluster.add(nominee, node);
    const passes = this.passesAlone(plan, node.index);
    for (const nominee of nominees) this.cluster.remove(nominee);
    return passes;
  }

  private filterNominated(plan: Plan, pod: PodInfo, nodes: Int32Array, count: number): number {
    const promised = new Set(this.cluster.nominees.map(({ status }) => status?.nominatedNode));
    let kept = 0;
    for (let i = 0; i < count; i++) {
      const node = this.cluster.nodes[nodes[i]];
      if (!promised.has(node) || this.passesWithNominees(plan, pod, node)) nodes[kept++] = node.index;
    }
    return kept;
  }

  /** Moves the nodes that pass every filter to the front, and returns how many they are. */
  private filter({ filters }: Plan, nodes: Int32Array, size: number): number {
    let count = size;
    for (let place = 0; place < filters.length && count > 0; place++) {
      const { filter } = filters[place];
      count = filter.retain ? filter.retain(nodes, count) : retain(filter, nodes, count);
    }
    return count;
  }
}

function retain(filter: Filter, nodes: Int32Array, count: number): number {
  let kept = 0;
  for (let i = 0; i < count; i++) if (filter.check(nodes[i]) === 0) nodes[kept++] = nodes[i];
  return kept;
}
