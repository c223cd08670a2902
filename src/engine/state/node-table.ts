import { remember } from '../../scenario/remember.ts';
import { formatTaint, labelOf } from '../../scenario/selectors.ts';
import type { Labels, NodeSelectorTerm, PodSpec, Taint } from '../../scenario/types.ts';
import { append, bytewise, NONE } from '../collections.ts';
import { combine, mix } from '../hash.ts';
import type { ResolvedNode } from '../resolved-node.ts';
import { nextCapacity, resized } from './node-arrays.ts';
import { NodeInfo } from './node-info.ts';
import { NodeMatcher } from './node-matcher.ts';
import { NodeNames } from './node-names.ts';
import { NodeTree } from './node-tree.ts';
import { Resources } from './resources.ts';
import type { ClusterRules } from './rules.ts';
import { Topology, zoneKeyOf } from './topology.ts';

/** A node as it was listed or added, with the number of its Node or pool. */
interface Arrival {
  node: ResolvedNode;
  source: number;
}

/** The half of a cluster that knows no pods: its nodes, their per-node arrays, and the indexes of their labels. */
export class NodeTable {
  readonly release: ClusterRules;
  /** In order of addition, the first ones by name; a node's `index` is its place here. */
  readonly nodes: NodeInfo[] = [];
  /** The length of every per-node array. They are replaced by longer ones as nodes are added. */
  capacity = 0;
  /** By node index: a hash that stands for the node whatever it is called. */
  nodeKeys = new Int32Array(0);
  /** By node index: its key mixed with its pod count, so that winning one tie does not make it win the next. */
  tieKeys = new Int32Array(0);
  /** By node index: its place in `order`, once that has been read. */
  placeOf = new Int32Array(0);
  readonly resources = new Resources(0);
  readonly zones: Topology;
  /** The distinct lists of taints, and each node's. */
  readonly taintSets: (readonly Taint[])[] = [NONE];
  taintSetOf = new Int32Array(0);
  /** How many nodes are cordoned. */
  cordoned = 0;
  /** 1 by node index. */
  isCordoned = new Uint8Array(0);

  protected readonly topologies = new Map<string, Topology>();
  protected tree: NodeTree;
  /** How many labels the nodes that were added during the run have, in all. */
  protected addedLabels = 0;
  private readonly names = new NodeNames(this.nodes);
  private readonly arrivals: Arrival[] = [];
  private readonly resizers: ((capacity: number) => void)[] = [];
  private readonly taintSetIds = new Map([['', 0]]);
  /** Equal nodes share one list, which is quicker to look up than its text. */
  private readonly taintSetsByList = new WeakMap<readonly Taint[], number>();
  private readonly nodesByLabel = new Map<string, Map<string | undefined, NodeInfo[]>>();
  private readonly matchers = new Map<string, NodeMatcher>();

  constructor(release: ClusterRules, resolved: readonly ResolvedNode[]) {
    this.release = release;
    this.resize(resolved.length);
    for (let place = 0; place < resolved.length; place++) this.arrive(resolved[place]);
    const byName = this.arrivals.toSorted((a, b) => bytewise(a.node.name, b.node.name));
    for (let place = 0; place < byName.length; place++) this.append(byName[place], true);
    this.zones = this.grouping('\0zone', 'zone', (node) => zoneKeyOf(node, release.zoneLabels, release.regionLabels));
    this.names.markSorted();
    this.tree = new NodeTree(this.nodes, this.nodesByName, this.zones);
  }

  /** The node of that name that is present, else the latest. */
  node(name: string): NodeInfo | undefined {
    return this.names.find(name);
  }

  /** Every node, present or not, in name order. Adding or dropping nodes makes a new list. */
  get nodesByName(): readonly NodeInfo[] {
    return this.names.sorted;
  }

  /** The nodes that are present, in the order in which the scheduler visits them. */
  get order(): Int32Array {
    return this.tree.order(this.placeOf);
  }

  /** Calls `resize` now, and again whenever per-node arrays must grow. */
  sizeWithNodes(resize: (capacity: number) => void): void {
    this.resizers.push(resize);
    resize(this.capacity);
  }

  /** The domains of a node label. */
  topology(key: string): Topology {
    return this.topologies.get(key) ?? this.grouping(key, key, ({ labels }) => labelOf(labels, key));
  }

  /** Groups the nodes that have the same values for all these labels. */
  alike(keys: readonly string[]): Topology {
    const distinct = [...new Set(keys)].sort();
    if (distinct.length === 1) return this.topology(distinct[0]);
    const key = JSON.stringify(distinct);
    const valuesOf = ({ labels }: NodeInfo): string => JSON.stringify(distinct.map((one) => labelOf(labels, one)));
    return this.grouping(`\0${key}`, key, valuesOf);
  }

  nodesWith(key: string, value: string): readonly NodeInfo[] {
    const byValue = remember(this.nodesByLabel, key, () => {
      const index = new Map<string | undefined, NodeInfo[]>();
      for (const node of this.nodes) append(index, labelOf(node.labels, key), node);
      return index;
    });
    return byValue.get(value) ?? NONE;
  }

  /** Each node as its own domain, whatever its labels. */
  get perNode(): Topology {
    return this.grouping('\0node', 'node');
  }

  matcher(selector: Labels | undefined, terms: readonly NodeSelectorTerm[] | undefined): NodeMatcher {
    const key = JSON.stringify([selector, terms]);
    return remember(this.matchers, key, () => new NodeMatcher(this.matchers.size, this, selector, terms));
  }

  /** The pod's node selector and required node affinity, if it has either. */
  requiredNodes({ nodeSelector, affinity }: PodSpec): NodeMatcher | undefined {
    const terms = affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms;
    return nodeSelector || terms ? this.matcher(nodeSelector, terms) : undefined;
  }

  /** Adds an absent node. */
  protected push(resolved: ResolvedNode): NodeInfo {
    if (this.nodes.length === this.capacity) this.resize(nextCapacity(this.capacity));
    const node = this.append(this.arrive(resolved), false);
    this.addedLabels += Object.keys(node.labels).length;
    for (const topology of this.topologies.values()) topology.addNode(node);
    for (const [key, index] of this.nodesByLabel) append(index, labelOf(node.labels, key), node);
    return node;
  }

  protected truncate(count: number): void {
    const { nodes } = this;
    for (const { index, labels } of nodes.slice(count)) {
      this.cordoned -= this.isCordoned[index];
      this.isCordoned[index] = 0;
      this.addedLabels -= Object.keys(labels).length;
    }
    this.names.truncate(count);
    this.resources.truncate(count);
    for (const topology of this.topologies.values()) topology.truncate(nodes, count);
    for (const matcher of this.matchers.values()) matcher.forgetVerdicts();
    this.nodesByLabel.clear();
    nodes.length = this.arrivals.length = count;
  }

  /** Rebuilds the indexes of labels, after some have changed. */
  protected relabel(): void {
    for (const topology of this.topologies.values()) topology.regroup(this.nodes);
    for (const matcher of this.matchers.values()) matcher.forgetVerdicts();
    this.nodesByLabel.clear();
    this.tree = new NodeTree(this.nodes, this.nodesByName, this.zones);
  }

  /** Brings the node's taints, and its entries in the per-node arrays, into line with its settings. */
  protected applySettings(node: NodeInfo): void {
    const cordoned = node.settings.unschedulable ? 1 : 0;
    this.cordoned += cordoned - this.isCordoned[node.index];
    this.isCordoned[node.index] = cordoned;
    node.unreachable = node.settings.conditions.length > 0 && node.condition('Ready') === 'Unknown';
    node.taints = this.release.taintsOf(node.settings);
    this.taintSetOf[node.index] = this.taintSetsByList.get(node.taints) ?? this.internTaints(node);
  }

  private grouping(id: string, key: string, valueFor?: (node: NodeInfo) => string | undefined): Topology {
    return remember(this.topologies, id, () => new Topology(key, this.nodes, this.capacity, valueFor));
  }

  private arrive(node: ResolvedNode): Arrival {
    const last = this.arrivals.at(-1);
    const follows = last?.node.source === node.source && last.node.ordinal < node.ordinal;
    const arrival = { node, source: (last?.source ?? 0) + (follows ? 0 : 1) };
    this.arrivals.push(arrival);
    return arrival;
  }

  private append({ node: resolved, source }: Arrival, present: boolean): NodeInfo {
    const key = mix(source, resolved.ordinal);
    const node = new NodeInfo(this.nodes.length, resolved, this.resources, present);
    this.nodes.push(node);
    this.resources.setNode(node.index, resolved.allocatable);
    this.nodeKeys[node.index] = key;
    this.tieKeys[node.index] = combine(key, 0);
    this.applySettings(node);
    return node;
  }

  private resize(capacity: number): void {
    this.capacity = capacity;
    this.nodeKeys = resized(this.nodeKeys, capacity);
    this.tieKeys = resized(this.tieKeys, capacity);
    this.placeOf = resized(this.placeOf, capacity);
    this.taintSetOf = resized(this.taintSetOf, capacity);
    this.isCordoned = resized(this.isCordoned, capacity);
    this.resources.resize(capacity);
    for (const topology of this.topologies.values()) topology.resize(capacity);
    for (const resize of this.resizers) resize(capacity);
  }

  private internTaints({ taints, settings }: NodeInfo): number {
    const id = remember(this.taintSetIds, taints.map(formatTaint).join(), () => this.taintSets.push(taints) - 1);
    // A list with the taints of conditions or a cordon is made afresh each time.
    if (taints === settings.taints) this.taintSetsByList.set(taints, id);
    return id;
  }
}
