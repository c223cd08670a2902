import type { PluginArgs } from '../../scenario/types.ts';
import type { Cluster } from '../cluster/cluster.ts';
import type { NodeInfo } from '../cluster/node-info.ts';
import type { Template } from '../cluster/template.ts';
import type { Failure, WorkingLine } from '../types.ts';

// Plugins work on batches: the first `count` entries of `nodes` are node indexes, and entry `i` of an output array
// belongs to `nodes[i]`. The run and the explanation call the same methods, so they cannot disagree.

/** Set in a failure's code when evicting pods would not cure it: upstream's UnschedulableAndUnresolvable. */
export const UNRESOLVABLE = 1 << 29;

export type Finding = Omit<Failure, 'plugin' | 'reported'>;

/** One rule, compiled for one template. It reads the cluster afresh on each call. */
export interface Filter {
  /** Whether a node's verdict depends only on that node and its pods. */
  readonly local: boolean;
  /** Gives each failing node a non-zero code; `codes` starts as zeros. Returns whether any failed. */
  mark(nodes: Int32Array, count: number, codes: Int32Array): boolean;
  /** Upstream's text for a code. */
  reasons(code: number): readonly string[];
  describe(node: NodeInfo, code: number): Finding[];
}

export interface Working {
  raw: number;
  lines: WorkingLine[];
  /** The step from raw to normalised. Its value is whatever `add` gave. */
  normalising?: Omit<WorkingLine, 'value'>;
}

export interface Scorer {
  /** Every node gets the same score, so a run need not ask. */
  readonly uniform: boolean;
  /** Adds `weight` × each node's normalised score to `totals`. */
  add(nodes: Int32Array, count: number, weight: number, totals: Float64Array): void;
  /** The arithmetic for one of the nodes last given to `add`. */
  working(node: NodeInfo): Working;
}

/** Rejects the pod before any node is tried, or narrows the nodes to these names. */
export type PreFilterResult = { rejection: Finding } | { nodeNames: ReadonlySet<string> };

/** Each hook returns nothing where it has no bearing on the template. */
export interface Plugin {
  preFilter?(template: Template): PreFilterResult | undefined;
  /** In order: of one plugin's filters, only the first to fail is reported. */
  filters?(template: Template): readonly Filter[] | undefined;
  scorer?(template: Template): Scorer | undefined;
}

export type PluginFactory = (cluster: Cluster, args: PluginArgs) => Plugin;

export interface ProfilePlugin {
  name: string;
  plugin: Plugin;
}

/** One scheduler, as configured. */
export interface Profile {
  preFilters: readonly ProfilePlugin[];
  filters: readonly ProfilePlugin[];
  scorers: readonly (ProfilePlugin & { weight: number })[];
  /** By upstream name: DynamicResources and DefaultPreemption. */
  postFilters: readonly string[];
  honoursGates: boolean;
  /** 0 adapts to the cluster's size. With nothing to score, the `first` feasible node is taken. */
  percentageOfNodesToScore: number | 'first';
  preemption: { minCandidateNodesPercentage: number; minCandidateNodesAbsolute: number };
  /** What this profile has that Podfit does not model, as far as it affects the template. */
  notes(template: Template): readonly string[];
}
