import { common, NONE } from '../collections.ts';
import { traitsOf } from '../framework/hints.ts';
import type { Filter, Finding, Profile, ProfilePlugin, Scorer } from '../framework/plugin.ts';
import type { Cluster } from '../state/cluster.ts';
import type { Template } from '../state/template.ts';

export interface PlannedFilter {
  plugin: string;
  /** Equal for the filters of one plugin entry. */
  group: number;
  filter: Filter;
}

export interface PlannedScorer {
  plugin: string;
  weight: number;
  scorer: Scorer;
}

/** The nodes that PreFilter plugins have kept a pod to. */
interface Narrowed {
  plugins: string[];
  /** Why the other nodes are out. */
  detail: string;
  names: string[];
  /** Those that are present, in name order. */
  nodes: Int32Array;
}

type Hooks = Pick<Profile, 'preFilters' | 'filters' | 'scorers'>;

const NO_NODES = new Int32Array(0);

/** By profile, then by traits. */
const relevantHooks = new WeakMap<Profile, Hooks[]>();

function hooksFor(profile: Profile, traits: number): Hooks {
  const bears = ({ plugin }: ProfilePlugin): boolean => !plugin.trait || (plugin.trait & traits) !== 0;
  const byTraits = relevantHooks.get(profile) ?? [];
  const { preFilters, filters, scorers } = profile;
  byTraits[traits] = {
    preFilters: preFilters.filter(bears),
    filters: filters.filter(bears),
    scorers: scorers.filter(bears),
  };
  relevantHooks.set(profile, byTraits);
  return byTraits[traits];
}

/** A profile's plugins, compiled for one template: upstream's CycleState after PreFilter. Good for one epoch of the cluster. */
export class Plan {
  readonly cluster: Cluster;
  readonly template: Template;
  readonly profile: Profile;
  readonly epoch: number;
  readonly filters: readonly PlannedFilter[];
  /** The epoch's nodes, in visiting order. */
  readonly order: Int32Array;
  /** Those that the filters may be asked about. */
  readonly candidates: Int32Array;
  /** Set when a PreFilter plugin turns the pod away. */
  rejection: (Finding & { plugin: string }) | undefined = undefined;
  narrowed: Narrowed | undefined = undefined;
  /** The last failure, which stands for as long as the cluster does not change. */
  failure: { generation: number; message: string } | undefined = undefined;
  /** For an accelerator to keep what it has worked out about the plan. */
  memo: unknown = undefined;
  private readonly hooks: Hooks;

  constructor(cluster: Cluster, profile: Profile, template: Template) {
    this.cluster = cluster;
    this.template = template;
    this.profile = profile;
    this.epoch = cluster.epoch;
    const traits = traitsOf(template);
    const hooks = relevantHooks.get(profile)?.[traits] ?? hooksFor(profile, traits);
    this.hooks = hooks;
    for (let index = 0; index < hooks.preFilters.length && !this.rejection; index++)
      this.preFilter(hooks.preFilters[index]);
    const planned: PlannedFilter[] = [];
    for (let group = 0; group < hooks.filters.length; group++) {
      const { name, plugin } = hooks.filters[group];
      const filters = plugin.filters?.(template) ?? NONE;
      for (let i = 0; i < filters.length; i++) planned.push({ plugin: name, group, filter: filters[i] });
    }
    this.filters = planned;
    this.order = cluster.order;
    this.candidates = this.rejection ? NO_NODES : (this.narrowed?.nodes ?? this.order);
  }

  /** Compiled on each call, in the profile's order. */
  scorers(): PlannedScorer[] {
    const scorers: PlannedScorer[] = [];
    for (let index = 0; index < this.hooks.scorers.length; index++) {
      const { name, weight, plugin } = this.hooks.scorers[index];
      const scorer = plugin.scorer?.(this.template);
      if (scorer) scorers.push({ plugin: name, weight, scorer });
    }
    return scorers;
  }

  private preFilter({ name, plugin }: ProfilePlugin): void {
    const result = plugin.preFilter?.(this.template);
    if (!result) return;
    if ('rejection' in result) this.rejection = { plugin: name, ...result.rejection };
    else this.narrow(name, [...result.nodeNames].sort(), result.detail);
  }

  private narrow(plugin: string, own: string[], detail: string): void {
    const before = this.narrowed;
    const plugins = before ? [...before.plugins, plugin] : [plugin];
    const names = before ? common([own, before.names]) : own;
    const nodes: number[] = [];
    for (const name of names) {
      const node = this.cluster.node(name);
      if (node?.present) nodes.push(node.index);
    }
    this.narrowed = { plugins, names, detail, nodes: new Int32Array(nodes) };
    if (names.length > 0) return;
    const which = before ? `plugin(s) [${plugins.join(' ')}] simultaneously` : `plugin ${plugin}`;
    this.rejection = { plugin, reason: `node(s) didn't satisfy ${which}`, cause: 'rule', detail };
  }
}
