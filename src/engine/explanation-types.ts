// Why a pod went where it did, and the arithmetic behind that.
import type { Amounts } from '../scenario/quantity.ts';

/** One rule that a node fails. */
export interface Failure {
  /** Upstream's plugin or predicate name. */
  plugin: string;
  /** Upstream's text, verbatim. */
  reason: string;
  /** A plain phrase with the numbers: `needs 500m CPU, 220m free`. */
  detail: string;
  cause: 'capacity' | 'rule' | 'volume';
  /** Whether the event text counts it: every version but 1.9 stops at the first plugin that fails. */
  reported: boolean;
  shortfall?: { resource: string; needed: number; free: number };
}

/** One line of arithmetic: label `cpu`, formula `⌊(3920 − 2400) × 100 / 3920⌋`, value 38. */
export interface WorkingLine {
  label: string;
  formula: string;
  value: number | string;
}

export interface ScoreWorking {
  plugin: string;
  raw: number;
  normalised: number;
  weight: number;
  weighted: number;
  lines: WorkingLine[];
}

export interface NodeVerdict {
  name: string;
  verdict: 'feasible' | 'infeasible' | 'not-examined';
  /** By upstream plugin name; normalised and weighted. */
  scores: Record<string, number>;
  total: number;
  /** From 1, equal for equal totals; 0 unless feasible. */
  rank: number;
  /** Every rule that it fails, not only the first. */
  failures: Failure[];
}

export interface PreemptionCandidate {
  node: string;
  victims: { id: string; priority: number; violatesBudget: boolean }[];
  /** The tie-breakers, in the order in which they apply. */
  budgetViolations: number;
  highestPriority: number;
  prioritySum: number;
  /** Why it lost to the winner, or for the winner why it beat the runner-up. */
  verdict: string;
}

/** A decision, as things stood when it was taken. Plain data. */
export interface Explanation {
  pod: string;
  /**
   * `listed`: already running in the scenario. `direct`: named its node. `held`: never reached the filters
   * (gated, refused at admission, no such scheduler). For these three, `nodes` says where the scheduler could put it.
   */
  outcome: 'scheduled' | 'preempted' | 'unschedulable' | 'listed' | 'direct' | 'held';
  /** The run's position just before the decision. */
  position: number;
  node: string | null;
  message?: string;
  /** In name order. */
  nodes: NodeVerdict[];
  /** The score plugins that ran, in order. */
  plugins: { name: string; weight: number }[];
  /** 100, or 10 on 1.9. */
  maxScore: number;
  /** The nodes that shared first place, when there were several: the real scheduler picks among them at random. */
  tied: string[];
  /** Best first. `sampled`: there were more candidates than the real scheduler looks at, so its choice is luck. */
  preemption?: { candidates: PreemptionCandidate[]; sampled: boolean };
}

/** One line of a pod's effective request. */
export interface RequestLine {
  label: string;
  /** Where the figures came from, or how they combine: `limit used as request`. */
  note?: string;
  amounts: Amounts;
}
