import { dequal as deepEqual } from 'dequal';
import { LIMITS } from '../../scenario/limits.ts';
import { discard } from '../collections.ts';
import { combine } from '../hash.ts';
import type { ResolvedNode } from '../resolved-node.ts';
import { Budgets } from './budgets.ts';
import type { Catalog } from './catalog.ts';
import { nextCapacity } from './node-arrays.ts';
import type { NodeInfo, NodeSettings } from './node-info.ts';
import { NodeTable } from './node-table.ts';
import { PodIndex } from './pod-index.ts';
import type { PodInfo } from './pod-info.ts';
import type { ClusterRules } from './rules.ts';
import { SpreadSelectors } from './spread-selectors.ts';
import { Tallies } from './tallies.ts';
import { type Admitter, Templates } from './template.ts';
import { Volumes } from './volumes.ts';

/** Counters in all tallies and caches together, past which they are dropped and made again on demand: 128 MiB. */
const MAX_COUNTERS = 2 ** 25;
/** Nodes that have left keep their place, so that replacing the largest cluster a few times over must fit. */
const MAX_NODES_EVER = 5 * LIMITS.nodes;

/** The nodes, the pods on them, and the indexes that plugins read. Adding and removing a pod are exact inverses. */
export class Cluster extends NodeTable {
  admission: Admitter;
  readonly podIndex: PodIndex;
  readonly templates = new Templates(this);
  readonly tallies = new Tallies(this.nodes);
  readonly spreadSelectors: SpreadSelectors;
  readonly volumes: Volumes;
  readonly budgets: Budgets;
  /** Listed pods that a preemption has already promised a node. */
  readonly nominees: PodInfo[] = [];
  /** How many pods are on nodes. */
  running = 0;
  /** Rises with every change to a node or its pods. */
  generation = 0;
  /** The generation of the last change that could make room: a pod leaving, or a node changing. */
  easedAt = 0;
  /** The generation of the last change to something other than nodes and pods. */
  objectsChangedAt = 0;
  /** Rises when plans and caches are dropped, which follows any change to nodes' settings or to objects. */
  epoch = 0;

  private readonly caches: Map<unknown, unknown>[] = [];
  private readonly watchers: ((node: NodeInfo, before: NodeSettings) => void)[] = [];
  /** The node of each recent generation, as a ring. */
  private changes = new Int32Array(0);
  /** The ring says nothing of generations up to this one. */
  private changesFrom = 0;
  private cachedCounters = 0;
  private stale = false;

  constructor(release: ClusterRules, catalog: Catalog, resolved: readonly ResolvedNode[], admission: Admitter) {
    super(release, resolved);
    this.admission = admission;
    this.podIndex = new PodIndex(catalog.byName('Namespace'));
    this.spreadSelectors = new SpreadSelectors(this.podIndex, catalog);
    this.volumes = new Volumes(this, catalog);
    this.budgets = new Budgets(this.podIndex);
    this.sizeWithNodes((capacity) => {
      this.changes = new Int32Array(capacity);
      this.changesFrom = this.generation;
      this.tallies.clear();
    });
  }

  /** Appends a node that is absent until `configure` makes it present. Never call it in the middle of a decision. */
  addNode(resolved: ResolvedNode): NodeInfo {
    if (this.nodes.length >= MAX_NODES_EVER)
      throw new RangeError(`The run makes more than ${MAX_NODES_EVER.toLocaleString('en')} nodes, which is the limit.`);
    if (this.addedLabels > LIMITS.nodeLabels)
      throw new RangeError(
        `The nodes that the run adds have more than ${LIMITS.nodeLabels.toLocaleString('en')} labels in all, which is the limit.`,
      );
    const node = this.push(resolved);
    for (const topology of this.topologies.values()) {
      if (topology.size <= topology.capacity) continue;
      topology.capacity = Math.min(nextCapacity(topology.capacity), this.capacity + 1);
      this.tallies.clear();
    }
    this.touch(node);
    this.invalidate();
    this.refresh();
    return node;
  }

  /** Forgets the nodes past `count`, which must be absent and empty. */
  dropNodes(count: number): void {
    if (count >= this.nodes.length) return;
    const used = this.nodes.slice(count).find(({ present, pods }) => present || pods.length > 0);
    if (used) throw new Error(`Node ${used.name} cannot be dropped while it is in use.`);
    this.truncate(count);
    this.volumes.forgetIndex();
    this.changesFrom = this.generation;
    this.invalidate();
    this.refresh();
  }

  /** Takes new descriptions of listed nodes, before any change that is to be undone. Names and images must be the same. */
  redescribe(descriptions: readonly ResolvedNode[]): void {
    let relabelled = false;
    this.tallies.clear();
    for (const resolved of descriptions) {
      const node = this.node(resolved.name) as NodeInfo;
      const { labels, allocatable, unschedulable, taints, conditions } = resolved;
      relabelled ||= !deepEqual(labels, node.labels);
      [node.resolved, node.labels] = [resolved, labels];
      this.resources.setNode(node.index, allocatable);
      this.configure(node, { present: true, unschedulable, taints, conditions });
    }
    if (!relabelled) return;
    this.relabel();
    this.volumes.forgetIndex();
  }

  configure(node: NodeInfo, settings: NodeSettings): void {
    const before = node.settings;
    node.settings = settings;
    if (settings.present !== before.present) this.tree.update(node);
    this.ease(node);
    this.applySettings(node);
    this.tallies.nodeChanged(node);
    for (const watcher of this.watchers) watcher(node, before);
    this.invalidate();
  }

  /** Calls `watcher` after each `configure`. */
  watchNodes(watcher: (node: NodeInfo, before: NodeSettings) => void): void {
    this.watchers.push(watcher);
  }

  /** Notes a change to something other than nodes and pods that may let a Pending pod in. */
  objectsChanged(): void {
    // No node belongs to this generation.
    this.easedAt = this.objectsChangedAt = this.changesFrom = ++this.generation;
    this.invalidate();
  }

  /** Counts the pod on the node. Alone, this is a dry run that `remove` must undo; `move` makes it real. */
  add(pod: PodInfo, node: NodeInfo): void {
    pod.node = node;
    node.pods.push(pod);
    if (pod.template.ports.length) node.usedPorts.push(...pod.template.ports);
    this.count(pod, node, 1);
  }

  remove(pod: PodInfo): void {
    const { node } = pod;
    if (!node) return;
    pod.node = null;
    discard(node.pods, pod);
    if (pod.template.ports.length) for (const port of pod.template.ports) discard(node.usedPorts, port);
    this.count(pod, node, -1);
  }

  move(pod: PodInfo, node: NodeInfo | null): void {
    if (pod.node) {
      this.ease(pod.node);
      this.remove(pod);
    }
    if (node) {
      this.add(pod, node);
      this.touch(node);
    }
    const { claims } = pod.template;
    for (let i = 0; i < claims.length; i++) claims[i].settledUsers = claims[i].users;
  }

  /** Notes a change that could make room on the node. */
  ease(node: NodeInfo): void {
    this.touch(node);
    this.easedAt = this.generation;
  }

  /** Writes the nodes changed since `generation` to `into`, each once, and returns how many they are. */
  changedSince(generation: number, into: Int32Array): number {
    const { nodes, changes } = this;
    let count = 0;
    if (generation < this.changesFrom || this.generation - generation > changes.length) {
      for (let node = 0; node < nodes.length; node++) if (nodes[node].generation > generation) into[count++] = node;
    } else {
      for (let at = generation + 1; at <= this.generation; at++) {
        const node = changes[at % changes.length];
        if (nodes[node].generation === at) into[count++] = node;
      }
    }
    return count;
  }

  /** A map that is emptied with each epoch, for what depends on the nodes' settings. */
  cache<Key, Value>(): Map<Key, Value> {
    const cache = new Map<Key, Value>();
    this.caches.push(cache);
    return cache;
  }

  /** Accounts for counters that are kept until the epoch ends. */
  chargeCache(counters: number): void {
    this.cachedCounters += counters;
  }

  /** Ends the epoch at the next `refresh`, which is never in the middle of a decision. */
  invalidate(): void {
    this.stale = true;
  }

  refresh(): void {
    if (this.cachedCounters + this.tallies.size > MAX_COUNTERS) this.tallies.clear();
    else if (!this.stale) return;
    for (const cache of this.caches) if (cache.size > 0) cache.clear();
    this.cachedCounters = 0;
    this.stale = false;
    this.epoch++;
  }

  /** Stops keeping tallies in step, where counting afresh will be cheaper or sets are about to change. */
  dropTallies(): void {
    this.tallies.clear();
    this.invalidate();
    this.refresh();
  }

  private touch(node: NodeInfo): void {
    node.generation = ++this.generation;
    this.changes[this.generation % this.changes.length] = node.index;
  }

  private count({ template }: PodInfo, { index }: NodeInfo, sign: number): void {
    const { sets, claims } = template;
    this.running += sign;
    template.running += sign;
    this.resources.apply(template.demand.charges, index, sign);
    this.tieKeys[index] = combine(this.nodeKeys[index], this.resources.pods.requested[index] | 0);
    for (let i = 0; i < sets.length; i++) sets[i].add(index, sign);
    for (let i = 0; i < claims.length; i++) claims[i].users += sign;
    this.volumes.mounted[index] += sign * template.volumeCount;
  }
}
