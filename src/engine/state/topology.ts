import { remember } from '../../scenario/remember.ts';
import { labelOf } from '../../scenario/selectors.ts';
import type { Labels } from '../../scenario/types.ts';
import { resized } from './node-arrays.ts';
import type { NodeInfo } from './node-info.ts';

/** The domain of a node that lacks the label. */
export const NO_DOMAIN = 0;

/** Up to this many domains, a set of them recurs often enough for a shortlist of its nodes to pay. */
export const FEW_DOMAINS = 16;

const newSubset = (): object => ({});

/** Nodes grouped into domains, numbered from 1. */
export class Topology {
  readonly key: string;
  /** By node index. */
  domainOf: Int32Array;
  /** One more than the last domain. */
  size = 1;
  /** The length of per-domain arrays: `size`, with room for domains that later nodes may bring. */
  capacity: number;
  private readonly valueFor: ((node: NodeInfo) => string | undefined) | undefined;
  private readonly domains = new Map<string, number>();
  /** How many nodes have no domain. */
  private outside = 0;
  private readonly subsets = new Map<number, object>();
  private scratch: { seen: Uint8Array; found: Int32Array } | undefined;

  /** Without `valueFor`, each node is its own domain: its index plus one. */
  constructor(
    key: string,
    nodes: readonly NodeInfo[],
    capacity: number,
    valueFor?: (node: NodeInfo) => string | undefined,
  ) {
    this.key = key;
    this.valueFor = valueFor;
    this.domainOf = new Int32Array(capacity);
    for (let index = 0; index < nodes.length; index++) this.addNode(nodes[index]);
    this.capacity = this.size;
  }

  /** Whether every node has a domain. */
  get complete(): boolean {
    return this.outside === 0;
  }

  addNode(node: NodeInfo): void {
    const value = this.valueFor?.(node);
    let domain = this.valueFor ? NO_DOMAIN : this.size;
    if (value !== undefined) domain = this.domains.get(value) ?? this.domains.set(value, this.size).size;
    if (domain === this.size) this.size++;
    if (domain === NO_DOMAIN) this.outside++;
    this.domainOf[node.index] = domain;
  }

  /** Numbers the domains afresh, after labels have changed. */
  regroup(nodes: readonly NodeInfo[]): void {
    this.domains.clear();
    [this.size, this.outside] = [1, 0];
    for (let index = 0; index < nodes.length; index++) this.addNode(nodes[index]);
    this.capacity = Math.max(this.capacity, this.size);
  }

  /** Forgets the nodes past `count`, and the domains that only they were in. */
  truncate(nodes: readonly NodeInfo[], count: number): void {
    this.size = 1;
    for (let index = 0; index < count; index++) this.size = Math.max(this.size, this.domainOf[index] + 1);
    for (let index = count; index < nodes.length; index++) {
      if (this.domainOf[index] === NO_DOMAIN) this.outside--;
      const value = this.domainOf[index] >= this.size ? this.valueFor?.(nodes[index]) : undefined;
      if (value !== undefined) this.domains.delete(value);
    }
  }

  resize(capacity: number): void {
    this.domainOf = resized(this.domainOf, capacity);
  }

  /** A cache key for the set of domains whose bits are set: the same object for the same bits. */
  subset(bits: number): object {
    return remember(this.subsets, bits, newSubset);
  }

  /** One of the nodes from each domain that they are in, NO_DOMAIN included. Good until the next call. */
  oneEach(nodes: Int32Array, count: number): Int32Array {
    const { domainOf, size } = this;
    if (!this.scratch || this.scratch.seen.length < size)
      this.scratch = { seen: new Uint8Array(2 * size), found: new Int32Array(2 * size) };
    const { seen, found } = this.scratch;
    const all = this.complete ? size - 1 : size;
    let domains = 0;
    for (let i = 0; i < count && domains < all; i++) {
      if (seen[domainOf[nodes[i]]]) continue;
      seen[domainOf[nodes[i]]] = 1;
      found[domains++] = nodes[i];
    }
    seen.fill(0);
    return found.subarray(0, domains);
  }
}

function firstLabel(labels: Labels, keys: readonly string[]): string | undefined {
  let value: string | undefined;
  for (let index = 0; index < keys.length; index++) value ??= labelOf(labels, keys[index]);
  return value;
}

/** Upstream's GetZoneKey: region and zone, each from the first of its labels that the node has. */
export function zoneKeyOf(
  { labels }: NodeInfo,
  zones: readonly string[],
  regions: readonly string[],
): string | undefined {
  const zone = firstLabel(labels, zones);
  const region = firstLabel(labels, regions);
  return region ? `${region}\0${zone ?? ''}` : zone || undefined;
}
