// Findings by cause, for the page, the terminal and reports alike.
import type { Cause, Finding, Severity } from '../analysis/findings/finding.ts';
import { append } from '../engine/collections.ts';
import { formatCount } from '../scenario/words.ts';
import { firstFew, shortId } from './wording.ts';

/** What follows one subject's name, and what follows a count of several. */
const TITLES: Record<Cause, [one: string, several: string]> = {
  pending: ['has Pending pods', 'workloads have Pending pods'],
  refused: ['has pods that are refused', 'workloads have pods that are refused'],
  'daemon-pending': ['has no room on some nodes', 'DaemonSets have no room on some nodes'],
  'drain-blocked': ['blocks a drain with its budget', 'disruption budgets block a drain'],
  'rollout-stalls': ['stalls in its next rollout', 'workloads stall in their next rollout'],
  'lost-with-node': ['cannot come back if one node is lost', 'workloads cannot come back if one node is lost'],
  'node-no-room': ['cannot spare a node', 'pools cannot spare a node'],
  'on-one-node': ['has every replica on one node', 'workloads have every replica on one node'],
  'rollout-gap': ['drops to no replicas in a rollout', 'workloads drop to no replicas in a rollout'],
  'peak-too-large': ['cannot scale to the maximum', 'autoscalers cannot scale to the maximum'],
  'open-pool': ['is a dedicated pool that others can use', 'dedicated pools can be used by others'],
  'lost-with-zone': ['cannot come back if one zone is lost', 'workloads cannot come back if one zone is lost'],
  'zone-no-room': ['has no room to lose a zone', 'zones cannot be spared'],
  'in-one-zone': ['has every replica in one zone', 'workloads have every replica in one zone'],
  'short-after-loss': ['stays short of replicas after an outage', 'workloads stay short of replicas after an outage'],
  'in-doubt': ['may not cope, but Podfit cannot tell', 'pools or workloads may not cope, but Podfit cannot tell'],
  'no-controller': ['blocks a drain: it has no controller', 'pods block a drain: they have no controller'],
  'restart-gap': ['stops its one replica to roll out', 'workloads stop their one replica to roll out'],
  'one-replica': [
    'has one replica, so one node takes it down',
    'workloads have one replica, so one node takes them down',
  ],
  'only-node': ['is the only node', 'nodes are alone'],
};

const MAX_APART = 2;
const MAX_NAMED = 5;

export const SEVERITY_WORDS: Record<Severity, string> = { high: 'High', medium: 'Medium', low: 'Low' };

export const findingTitle = ({ cause, subject }: Finding): string => `${shortId(subject)} ${TITLES[cause][0]}`;

export interface FindingGroup<Item extends Finding = Finding> {
  cause: Cause;
  severity: Severity;
  title: string;
  /** How many there are, with those that `findings` leaves out. */
  count: number;
  findings: Item[];
}

/** Keeps their order, and at most `limit` of each cause. */
export function groupFindings<Item extends Finding>(findings: readonly Item[], limit: number): FindingGroup<Item>[] {
  const groups = new Map<Cause, Item[]>();
  for (const one of findings) append(groups, one.cause, one);
  return Array.from(groups, ([cause, all]) => ({
    cause,
    severity: all[0].severity,
    title: all.length === 1 ? findingTitle(all[0]) : `${formatCount(all.length)} ${TITLES[cause][1]}`,
    count: all.length,
    findings: all.slice(0, limit),
  }));
}

/** A line for each finding, or one for all of a cause if they are many. */
export const findingLines = (findings: readonly Finding[]): { title: string; detail: string }[] =>
  groupFindings(findings, MAX_NAMED).flatMap(({ title, count, findings: some }) => {
    if (count <= MAX_APART) return some.map((one) => ({ title: findingTitle(one), detail: one.detail }));
    const names = some.map(({ subject }) => shortId(subject));
    return { title, detail: `${firstFew(names, count, MAX_NAMED)}. For the first: ${some[0].detail}` };
  });

export const NO_FINDINGS = 'Nothing went wrong in any drain, rollout, outage or peak that was tried.';
