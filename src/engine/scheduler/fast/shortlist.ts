import type { Filter } from '../../framework/plugin.ts';
import type { Cluster } from '../../state/cluster.ts';
import { retain } from './batches.ts';

function countBefore(nodes: Int32Array, order: Int32Array, before: Int32Array): void {
  for (let place = 0, count = 0; place < order.length; place++) {
    before[place] = count;
    if (count < nodes.length && nodes[count] === order[place]) count++;
  }
}

/** The nodes that pass some filters, in visiting order, so that a search need not ask those filters again. */
export class Shortlist {
  readonly nodes: Int32Array;
  private doubled: Int32Array | undefined = undefined;
  private readonly cluster: Cluster;
  /** By place in the whole visiting order: how many of these nodes come before it. Not needed if all nodes are here. */
  private readonly before: Int32Array | undefined = undefined;
  /** By a filter's `verdicts`: the narrower list, or how many nodes have been wanted without one. */
  private readonly narrower = new Map<object, Shortlist | number>();

  constructor(cluster: Cluster, nodes: Int32Array) {
    const { order } = cluster;
    this.cluster = cluster;
    this.nodes = nodes;
    if (nodes === order) return;
    this.before = new Int32Array(order.length);
    cluster.chargeCache(3 * nodes.length + order.length);
    countBefore(nodes, order, this.before);
  }

  /** The nodes twice over, so that a stretch that wraps round is in one piece. */
  get twice(): Int32Array {
    if (this.doubled) return this.doubled;
    const { nodes } = this;
    this.doubled = new Int32Array(2 * nodes.length);
    this.doubled.set(nodes);
    this.doubled.set(nodes, nodes.length);
    return this.doubled;
  }

  /** How many of these nodes come before `place` in the whole visiting order, which may be on its second time round. */
  rankOf(place: number): number {
    const { before, nodes } = this;
    return before ? before[place % before.length] + nodes.length * +(place >= before.length) : place;
  }

  /** The sublist that also passes `filter`. Undefined until searches have asked the filter about as many nodes as the list has. */
  passing(filter: Pick<Filter, 'check' | 'retain' | 'verdicts'>, wanted: number): Shortlist | undefined {
    const key = filter.verdicts?.();
    if (!key) return undefined;
    const known = this.narrower.get(key) ?? 0;
    if (typeof known !== 'number') return known;
    if (known < this.nodes.length) {
      this.narrower.set(key, known + wanted);
      return undefined;
    }
    const nodes = this.nodes.slice();
    const count = retain(filter, nodes, nodes.length);
    const list = count === nodes.length ? this : new Shortlist(this.cluster, nodes.slice(0, count));
    this.narrower.set(key, list);
    return list;
  }
}
