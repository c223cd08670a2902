import { LABEL } from '../../../scenario/names.ts';
import type { Amounts } from '../../../scenario/quantity.ts';
import { remember } from '../../../scenario/remember.ts';
import { labelOf } from '../../../scenario/selectors.ts';
import type { Cluster } from '../../state/cluster.ts';
import type { NodeInfo } from '../../state/node-info.ts';
import type { PodInfo } from '../../state/pod-info.ts';
import type { HostPort, Template } from '../../state/template.ts';
import { FreeRoom } from './free-room.ts';
import { charged } from './instance-types.ts';
import { type NodeFilter, PodCompiler, type PodData, type TopologyRule, untolerated } from './pod-data.ts';
import { byWeight, type Pool } from './pools.ts';
import { StateNode } from './state-node.ts';
import { NO_USAGE, sum, type Usage } from './usage.ts';

/** What DaemonSets take from each new node of a pool. */
export interface Overhead {
  usage: Usage;
  ports: readonly HostPort[];
}

const NO_OVERHEAD: Overhead = { usage: NO_USAGE, ports: [] };

/** The NodePools as they stand, and what has been worked out from them. It holds nothing that a run must undo. */
export class Setup {
  readonly cluster: Cluster;
  readonly seed: number;
  /** Those that launch nodes for pods, in the order in which they are tried. */
  readonly pools: readonly Pool[];
  readonly byName: ReadonlyMap<string, Pool>;
  readonly compiler: PodCompiler;
  private daemons: readonly PodData[] = [];
  private readonly overheads = new Map<Pool, Overhead>();
  /** By node index. */
  private readonly states: StateNode[] = [];

  constructor(cluster: Cluster, seed: number, pools: readonly Pool[]) {
    this.cluster = cluster;
    this.seed = seed;
    this.pools = pools.filter(({ source }) => source.spec.replicas === undefined).sort(byWeight);
    this.byName = new Map(pools.map((pool) => [pool.name, pool]));
    const prefers = this.pools.some(({ taints }) => taints.some(({ effect }) => effect === 'PreferNoSchedule'));
    this.compiler = new PodCompiler(cluster, prefers);
  }

  setDaemons(templates: readonly Template[]): void {
    const { daemons, pools } = this;
    if (templates.length === daemons.length && daemons.every(({ template }, at) => template === templates[at])) return;
    const compiled = templates.map((template) => this.compiler.of(template));
    // Two passes, as upstream, since the first may drop terms.
    const usages = pools.map((pool) =>
      this.daemonsOn(pool, compiled).reduce((total, { usage }) => sum(total, usage), NO_USAGE),
    );
    for (const [at, pool] of pools.entries()) {
      const ports = this.daemonsOn(pool, compiled).flatMap(({ template }) => template.ports);
      this.overheads.set(pool, { usage: usages[at], ports });
    }
    this.daemons = compiled;
  }

  stateOf(node: NodeInfo): StateNode {
    const known: StateNode | undefined = this.states[node.index];
    const earlier = known?.node === node ? known : undefined;
    if (earlier?.generation === node.generation && earlier.daemons === this.daemons) return earlier;
    this.states[node.index] = new StateNode(node, this.daemons, earlier);
    return this.states[node.index];
  }

  overheadOf(pool: Pool): Overhead {
    return this.overheads.get(pool) ?? NO_OVERHEAD;
  }

  /**
   * The DaemonSets that could run on any node of the pool, even one of a type that is not chosen. As upstream, it drops
   * from `daemons` each node affinity term that the pool does not meet, so later pools never see that term.
   */
  private daemonsOn(pool: Pool, daemons: PodData[]): PodData[] {
    const taints = pool.taints.filter(({ effect }) => effect !== 'PreferNoSchedule');
    const suits = ({ strictRequirements }: PodData): boolean =>
      !pool.options.requirements.conflictWith(strictRequirements, pool.catalogue.isWellKnown);
    const found: PodData[] = [];
    for (const at of daemons.keys()) {
      if (!pool.offersTypes || untolerated(taints, daemons[at].tolerations)) continue;
      while (!suits(daemons[at]) && daemons[at].preferences.requiredTerms.length > 1)
        daemons[at] = this.compiler.relaxed(daemons[at]) as PodData;
      if (suits(daemons[at])) found.push(daemons[at]);
    }
    return found;
  }
}

export const passes = (filter: NodeFilter | undefined, { labels, node }: StateNode): boolean =>
  !filter ||
  (filter.anyOf.some((requirements) => !requirements.unmetBy(labels)) &&
    !(filter.tolerations && untolerated(node.taints, filter.tolerations)));

/** The running pods that a rule counts, by domain. A hostname's domain is the node itself. */
export type Counts = Map<string | object, number>;

/** The cluster at one moment, on which any number of simulations can be run. */
export class Snapshot {
  readonly setup: Setup;
  /** The nodes that may take pods, in the order in which they are tried. */
  readonly nodes: readonly StateNode[];
  readonly deleting: readonly StateNode[];
  /** By node index. */
  readonly slotOf: Int32Array;
  readonly room: FreeRoom;
  private readonly firstSlots = new Map<Usage, number>();
  private readonly left = new Map<Pool, Amounts>();
  private readonly counts = new Map<TopologyRule, Counts>();
  private readonly domains = new Map<string, Map<NodeFilter | undefined, Map<string, number>>>();

  constructor(setup: Setup, isDeleting: (node: NodeInfo) => boolean) {
    const [ready, starting, deleting]: StateNode[][] = [[], [], []];
    for (const node of setup.cluster.nodesByName) {
      if (!node.present) continue;
      const state = setup.stateOf(node);
      (isDeleting(node) ? deleting : state.initialized ? ready : starting).push(state);
    }
    this.setup = setup;
    this.nodes = ready.concat(starting);
    this.deleting = deleting;
    this.slotOf = new Int32Array(setup.cluster.nodes.length).fill(-1);
    this.nodes.forEach(({ node }, slot) => {
      this.slotOf[node.index] = slot;
    });
    this.room = new FreeRoom(this.nodes);
  }

  /** The first slot with room for such a pod, or -1. Not to be asked while a simulation has the room. */
  firstWithRoom(usage: Usage): number {
    let slot = this.firstSlots.get(usage);
    if (slot === undefined) {
      slot = this.room.next(0, usage);
      this.firstSlots.set(usage, slot);
    }
    return slot;
  }

  /** What the pool's limits leave, once the nodes in `leaving` have gone. */
  remaining(pool: Pool, limits: Amounts, leaving: readonly StateNode[]): Amounts {
    const charge = (amounts: Amounts, nodes: readonly StateNode[], sign: number): Amounts => {
      for (const { node, pool: own } of nodes) {
        if (own === pool.name)
          for (const name in amounts) amounts[name] -= sign * charged(node.resolved.capacity, name);
      }
      return amounts;
    };
    return charge({ ...remember(this.left, pool, () => charge({ ...limits }, this.nodes, 1)) }, leaving, -1);
  }

  /** The domain in which the rule counts a pod, if it does. */
  domainOf({ key, filter, inverse }: TopologyRule, pod: PodInfo): string | object | undefined {
    const { node } = pod;
    if (!node?.present || (!inverse && pod.terminating)) return undefined;
    if (key === LABEL.hostname && !filter) return node;
    const state = this.setup.stateOf(node);
    return passes(filter, state) ? (key === LABEL.hostname ? node : labelOf(state.labels, key)) : undefined;
  }

  countsOf(rule: TopologyRule): Counts {
    let counts = this.counts.get(rule);
    if (counts) return counts;
    counts = new Map();
    for (const { pods, running } of rule.counted.templates) {
      for (let i = 0; running > 0 && i < pods.length; i++) {
        const domain = this.domainOf(rule, pods[i]);
        if (domain !== undefined) counts.set(domain, (counts.get(domain) ?? 0) + 1);
      }
    }
    this.counts.set(rule, counts);
    return counts;
  }

  /** How many of the nodes that pass the filter are in each domain. */
  nodesIn(key: string, filter: NodeFilter | undefined): ReadonlyMap<string, number> {
    return remember(
      remember(this.domains, key, () => new Map()),
      filter,
      () => {
        const found = new Map<string, number>();
        for (const state of this.nodes) {
          const domain = labelOf(state.labels, key);
          if (domain !== undefined && passes(filter, state)) found.set(domain, (found.get(domain) ?? 0) + 1);
        }
        return found;
      },
    );
  }
}
