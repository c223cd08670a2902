import type { Cluster } from '../cluster/cluster.ts';
import type { Template } from '../cluster/template.ts';
import type { Filter, Finding, Profile, Scorer } from './framework.ts';
import type { Ranking } from './select-host.ts';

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

/** A profile's plugins, compiled for one template. Good for one epoch of the cluster. */
export class Plan {
  readonly template: Template;
  readonly profile: Profile;
  readonly epoch: number;
  readonly filters: PlannedFilter[] = [];
  /** Set when a PreFilter plugin turns the pod away. */
  readonly rejection: (Finding & { plugin: string }) | undefined = undefined;
  /** Set when a PreFilter plugin narrows the nodes. */
  readonly narrowed: { plugin: string; nodes: Int32Array } | undefined = undefined;
  /** The last failure, which stands for as long as the cluster does not change. */
  failure: { generation: number; message: string } | undefined = undefined;
  /** Compiled on first use: with one feasible node or none, nothing is scored. */
  ranking: Ranking | undefined = undefined;

  constructor(cluster: Cluster, profile: Profile, template: Template) {
    this.template = template;
    this.profile = profile;
    this.epoch = cluster.epoch;
    for (const { name, plugin } of profile.preFilters) {
      const result = plugin.preFilter?.(template);
      if (!result) continue;
      if ('rejection' in result) {
        this.rejection ??= { plugin: name, ...result.rejection };
      } else {
        const nodes = [...result.nodeNames].map((node) => cluster.node(node)).filter((node) => node?.present);
        this.narrowed = { plugin: name, nodes: Int32Array.from(nodes, (node) => node?.index ?? 0).sort() };
      }
    }
    for (let group = 0; group < profile.filters.length; group++) {
      const { name, plugin } = profile.filters[group];
      const filters = plugin.filters?.(template);
      if (filters)
        for (let i = 0; i < filters.length; i++) this.filters.push({ plugin: name, group, filter: filters[i] });
    }
  }

  /** In the profile's order. */
  scorers(): PlannedScorer[] {
    const scorers: PlannedScorer[] = [];
    for (const { name, weight, plugin } of this.profile.scorers) {
      const scorer = plugin.scorer?.(this.template);
      if (scorer) scorers.push({ plugin: name, weight, scorer });
    }
    return scorers;
  }
}
