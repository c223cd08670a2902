import type { Template } from '../state/template.ts';

// What a plugin may tell the accelerators. Every hint is optional: without it the answer is the same, only slower.

export interface FilterHints {
  /** A node's verdict depends only on that node and its pods. */
  readonly local?: boolean;
  /** Evicting pods from a node never makes it fail. Only read where the filter is not `local`. */
  readonly survivesEviction?: boolean;
  /** It passes every node that the filters before it pass. */
  readonly redundant?: boolean;
  /** Filters of one plugin with the same key give the same answers. */
  readonly key?: object;
  /**
   * Moves those of the first `count` nodes that pass to the front, and returns how many they are. In a loop of its own
   * the check is inlined, which is three times as fast as calling it from a shared loop.
   */
  retain?(nodes: Int32Array, count: number): number;
  /** Writes the codes of the first `count` nodes over their zeros in `codes`, by node index. */
  writeCodes?(nodes: Int32Array, count: number, codes: Int32Array): void;
  /** A token for its present verdicts on all nodes: within an epoch, the same object means the same verdicts. */
  verdicts?(): object | undefined;
}

/** The best node so far, while a pod's feasible nodes are compared. */
export interface Leader {
  readonly total: number;
  /** The total with which a node takes the lead: one more than `total` if it would lose the tie. */
  needed(node: number): number;
}

/** An upper bound on some scorers' weighted total. */
export interface Bound {
  /** The first place from `from` whose node's bound, added to its `base`, could take the lead; else `count`. */
  next(nodes: Int32Array, from: number, count: number, base: Int32Array, leader: Leader): number;
}

/** A set of nodes, given as a filter is. Every other node's score is below the highest possible by at least `drop`. */
export interface Tier extends Pick<FilterHints, 'retain' | 'verdicts'> {
  readonly drop: number;
  check(node: number): number;
}

export interface Weighted {
  weight: number;
  scorer: ScorerHints & { score(node: number): number };
}

export interface ScorerHints {
  /** Sets `totals[node]` to `base[node] + weight * score(node)` for the first `count` nodes, in a loop of its own. */
  addScores?(nodes: Int32Array, count: number, weight: number, base: Int32Array, totals: Int32Array): void;
  /**
   * What a node's score depends on, if not on the whole cluster. `nothing`: all nodes score the same. `node`: its
   * labels, taints and images, and the `scale`. `pods`: the node, the pods on it and the incoming pod's `Demand`.
   */
  readonly dependsOn?: 'nothing' | 'node' | 'pods';
  /** Where it depends on the `node`: its scores are right even if `preScore` is not called. */
  readonly fixedScale?: boolean;
  /** After `preScore`: what the scores were normalised by, a whole number below 2^24. Equal scales give equal scores. */
  readonly scale?: number;
  /** After `preScore`, where it depends on the whole cluster: the feasible nodes that get the full score. */
  topTier?(): Tier | undefined;
  /**
   * A quick upper bound on the weighted total of `scorers`, which are all that depend on `pods`, itself among them.
   * Good until the cluster changes.
   */
  totalBound?(scorers: readonly Weighted[]): Bound | undefined;
}

/** What a template may have, as bits. */
export const TRAIT = { volumes: 1, hostPorts: 2, nodeName: 4, nodeRules: 8, podRules: 16 } as const;

export const traitsOf = ({ spec, ports, terms, sets }: Template): number =>
  (spec.volumes ? TRAIT.volumes : 0) |
  (ports.length ? TRAIT.hostPorts : 0) |
  (spec.nodeName ? TRAIT.nodeName : 0) |
  (spec.nodeSelector || spec.affinity?.nodeAffinity ? TRAIT.nodeRules : 0) |
  (terms.length + sets.length ? TRAIT.podRules : 0);

/** 1 for a passing code and 0 for any other. `retain` loops use it to avoid a branch that the CPU could not predict. */
export const passed = (code: number): number => (code - 1) >>> 31;
