import type { NodeInfo } from './node-info.ts';
import type { PodSet } from './pod-set.ts';
import { NO_DOMAIN, type Topology } from './topology.ts';

/** The nodes that count towards a tally, kept in step as nodes change. */
export class Eligibility {
  /** 1 by node index. */
  readonly nodes: Uint8Array;
  /** How many of the topology's domains hold one. */
  domains = 0;
  private readonly topology: Topology;
  private readonly admits: (node: number) => boolean;
  /** By domain: how many it holds. */
  private readonly nodesIn: Int32Array;

  constructor(topology: Topology, admits: (node: number) => boolean) {
    this.topology = topology;
    this.admits = admits;
    this.nodes = new Uint8Array(topology.domainOf.length);
    this.nodesIn = new Int32Array(topology.capacity);
  }

  update({ index, settings }: NodeInfo): void {
    const change = Number(settings.present && this.admits(index)) - this.nodes[index];
    const domain = this.topology.domainOf[index];
    this.nodes[index] += change;
    if (change === 0 || domain === NO_DOMAIN) return;
    this.nodesIn[domain] += change;
    if (this.nodesIn[domain] === Number(change > 0)) this.domains += change;
  }
}

/** Running pods of one set in each domain of one topology, kept in step as pods come and go. */
export class Tally {
  readonly topology: Topology;
  readonly eligibility: Eligibility | undefined;
  /** By domain; always 0 for NO_DOMAIN. */
  readonly counts: Int32Array;
  total = 0;
  /** No domain has ever had more. */
  highest = 0;
  /** A histogram of `counts` above zero, which gives `min` without a search. Kept only with an eligibility. */
  private readonly domainsWith = [0];
  private occupied = 0;
  /** No occupied domain has fewer pods. */
  private floor = 1;

  constructor(topology: Topology, eligibility: Eligibility | undefined) {
    this.topology = topology;
    this.eligibility = eligibility;
    this.counts = new Int32Array(topology.capacity);
  }

  /** The least count in an eligible domain. */
  get min(): number {
    if (this.occupied === 0 || this.occupied < (this.eligibility?.domains ?? 0)) return 0;
    while (this.domainsWith[this.floor] === 0) this.floor++;
    return this.floor;
  }

  add(node: number, sign: number): void {
    const domain = this.topology.domainOf[node];
    if (domain === NO_DOMAIN || this.eligibility?.nodes[node] === 0) return;
    const before = this.counts[domain];
    const after = before + sign;
    this.counts[domain] = after;
    this.total += sign;
    this.highest = Math.max(this.highest, after);
    if (!this.eligibility) return;
    const { domainsWith } = this;
    if (after === domainsWith.length) domainsWith.push(0);
    domainsWith[before]--;
    domainsWith[after]++;
    if (before === 0 || after === 0) this.occupied += sign;
    if (after > 0 && after < this.floor) this.floor = after;
  }

  on(node: number): number {
    return this.counts[this.topology.domainOf[node]];
  }
}

/** A cluster's tallies. They are started on demand, and last until `clear`. */
export class Tallies {
  /** How many counters they hold together. */
  size = 0;
  private readonly nodes: readonly NodeInfo[];
  private readonly eligibilities = new Map<string, Eligibility>();
  private sets: PodSet[] = [];

  constructor(nodes: readonly NodeInfo[]) {
    this.nodes = nodes;
  }

  of(set: PodSet, topology: Topology, eligibility?: Eligibility): Tally {
    const known = set.tallies.find((tally) => tally.topology === topology && tally.eligibility === eligibility);
    if (known) return known;
    const tally = new Tally(topology, eligibility);
    for (const own of set.templates) {
      // A terminating pod is listed under its first template too.
      if (own.running > 0)
        for (const { node, template } of own.pods) if (node && template === own) tally.add(node.index, 1);
    }
    if (set.tallies.push(tally) === 1) this.sets.push(set);
    this.size += topology.capacity;
    return tally;
  }

  /** The present nodes that `admits` accepts. An equal `key` must mean an equal test. */
  eligibility(key: string, topology: Topology, admits: (node: number) => boolean): Eligibility {
    let eligibility = this.eligibilities.get(key);
    if (!eligibility) {
      eligibility = new Eligibility(topology, admits);
      for (let index = 0; index < this.nodes.length; index++) eligibility.update(this.nodes[index]);
      this.eligibilities.set(key, eligibility);
      this.size += topology.capacity + this.nodes.length / 4;
    }
    return eligibility;
  }

  /** Follows a change to the node's presence or taints. */
  nodeChanged(node: NodeInfo): void {
    if (this.eligibilities.size === 0) return;
    const count = (sign: number): void => {
      for (const { template } of node.pods) for (const set of template.sets) set.add(node.index, sign);
    };
    count(-1);
    for (const eligibility of this.eligibilities.values()) eligibility.update(node);
    count(1);
  }

  clear(): void {
    for (const set of this.sets) set.tallies = [];
    this.sets = [];
    this.eligibilities.clear();
    this.size = 0;
  }
}
