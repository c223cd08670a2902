import type { PluginArgs } from '../../scenario/types.ts';
import type { Failure, WorkingLine } from '../explanation-types.ts';
import type { Cluster } from '../state/cluster.ts';
import type { NodeInfo } from '../state/node-info.ts';
import type { Template } from '../state/template.ts';
import type { FilterHints, ScorerHints } from './hints.ts';

// A node is its index in the cluster's columns. The run and the explanation call the same `check` and `score`.

/** Set in a failure's code when evicting pods would not cure it: upstream's UnschedulableAndUnresolvable. */
export const UNRESOLVABLE = 1 << 29;

export type Finding = Omit<Failure, 'plugin' | 'reported'>;

/** One rule, compiled for one template. It reads the cluster afresh on each call. */
export interface Filter extends FilterHints {
  /** 0 if the node passes, else a code for how it fails. */
  check(node: number): number;
  /** Upstream's text for a code. */
  reasons(code: number): readonly string[];
  describe(node: NodeInfo, code: number): Finding[];
}

export interface Working {
  raw: number;
  lines: WorkingLine[];
  /** The step from raw to normalised. Its value is the node's `score`. */
  normalising?: Omit<WorkingLine, 'value'>;
}

/** One score, compiled for one template. */
export interface Scorer extends ScorerHints {
  /** Sees the feasible nodes first, if scores are relative to them. */
  preScore?(nodes: Int32Array, count: number): void;
  /** Normalised, from 0 to the version's highest score, and not yet weighted. */
  score(node: number): number;
  working(node: NodeInfo): Working;
}

/** Rejects the pod before any node is tried, or narrows the nodes to these names; `detail` tells the others why. */
export type PreFilterResult = { rejection: Finding } | { nodeNames: ReadonlySet<string>; detail: string };

/** What a plugin sets aside for a pod on its node. Undoing the pod's placement unreserves it, and redoing reserves it again. */
export interface Reservation {
  reserve(): void;
  unreserve(): void;
}

/** Upstream's extension points. Each hook returns nothing where it has no bearing on the template. */
export interface Plugin {
  /** A hint: one of `TRAIT`, if the plugin has no bearing on a template without it. Its hooks are then not called. */
  trait?: number;
  preFilter?(template: Template): PreFilterResult | undefined;
  /** In order: of one plugin's filters, only the first to fail is reported. */
  filters?(template: Template): readonly Filter[] | undefined;
  scorer?(template: Template): Scorer | undefined;
  reservation?(template: Template, node: NodeInfo): Reservation | undefined;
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
  reservers: readonly ProfilePlugin[];
  /** By upstream name: DynamicResources and DefaultPreemption. */
  postFilters: readonly string[];
  honoursGates: boolean;
  /** 0 adapts to the cluster's size. With nothing to score, the `first` feasible node is taken. */
  percentageOfNodesToScore: number | 'first';
  preemption: { minCandidateNodesPercentage: number; minCandidateNodesAbsolute: number };
  /** What this profile has that Podfit does not model, as far as it affects the template. */
  notes(template: Template): readonly string[];
}
