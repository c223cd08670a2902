import type { Progress, Reason } from '../../engine/types.ts';
import type { Check, Step } from '../../scenario/types.ts';

/** `high` is wrong now or will stop routine work. `medium` takes a failure or a peak to show. `low` is often meant. */
export type Severity = 'high' | 'medium' | 'low';

/** In the order in which findings are ranked. */
const CAUSES = {
  pending: 'high',
  refused: 'high',
  'daemon-pending': 'high',
  'drain-blocked': 'high',
  'rollout-stalls': 'high',
  'lost-with-node': 'high',
  'node-no-room': 'medium',
  'on-one-node': 'medium',
  'rollout-gap': 'medium',
  'peak-too-large': 'medium',
  'open-pool': 'medium',
  'lost-with-zone': 'medium',
  'zone-no-room': 'medium',
  'in-one-zone': 'medium',
  'short-after-loss': 'medium',
  'in-doubt': 'medium',
  'no-controller': 'low',
  'restart-gap': 'low',
  'one-replica': 'low',
  'only-node': 'low',
} as const satisfies Record<string, Severity>;
export type Cause = keyof typeof CAUSES;

/** The subject of a finding that no one workload or pool is to blame for. */
export const WHOLE_CLUSTER = 'The whole cluster';

/** Something that will go wrong, as a run has shown. */
export interface Finding {
  /** The cause and the subject, and so the same for the same fault before and after a change. */
  key: string;
  cause: Cause;
  severity: Severity;
  /** The id of a workload or a budget, the name of a node or a pool, or `WHOLE_CLUSTER`. */
  subject: string;
  /** What the run showed, in a sentence or two. */
  detail: string;
  /** The ids of the workloads that it harms. */
  workloads: string[];
  /** Played after the scenario's own, these show it. None if it is so already. */
  steps: Step[];
  /** A pod that shows it, after those steps. */
  pod?: string;
  /** The node or zone that those steps take away. */
  place?: string;
  /** After those steps, these fail for as long as the fault is there. None if the steps fail by themselves. */
  checks: Check[];
}

export type Evidence = Omit<Finding, 'key' | 'cause' | 'severity' | 'subject'>;

export const finding = (cause: Cause, subject: string, evidence: Evidence): Finding => ({
  key: `${cause} ${subject}`,
  cause,
  severity: CAUSES[cause],
  subject,
  ...evidence,
});

/** For steps that seem to go well. `when` names them, as in "In its next rollout". */
export function inDoubt(
  doubt: Reason | undefined,
  subject: string,
  when: string,
  evidence: Omit<Evidence, 'detail' | 'checks'>,
): Finding[] {
  return doubt ? [finding('in-doubt', subject, { ...evidence, detail: `${when}: ${doubt.message}`, checks: [] })] : [];
}

export interface FindingsProgress extends Progress {
  /** Those found so far, unranked. */
  findings: readonly Finding[];
}

/** A finding that says nothing new of a workload that has one of these. */
const IMPLIED_BY: Partial<Record<Cause, Cause[]>> = {
  'on-one-node': ['lost-with-node'],
  'lost-with-zone': ['lost-with-node'],
  'in-one-zone': ['lost-with-node', 'on-one-node', 'lost-with-zone'],
  'short-after-loss': ['lost-with-node', 'lost-with-zone'],
  'one-replica': ['lost-with-node', 'lost-with-zone'],
};

const RANKS = Object.keys(CAUSES);

/** The worst first, without those that another implies. */
export function ranked(findings: readonly Finding[]): Finding[] {
  const keys = new Set(findings.map(({ key }) => key));
  return findings
    .filter(({ cause, subject }) => !IMPLIED_BY[cause]?.some((other) => keys.has(`${other} ${subject}`)))
    .sort(
      (a, b) =>
        RANKS.indexOf(a.cause) - RANKS.indexOf(b.cause) ||
        b.workloads.length - a.workloads.length ||
        (a.subject < b.subject ? -1 : 1),
    );
}
