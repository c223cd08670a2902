import type { PodState, Run } from '../../engine/types.ts';
import type { Problem } from '../../scenario/types.ts';
import {
  groupKey,
  groupLabels,
  matchingNodes,
  type NodeFilter,
  podCensus,
  presentNodes,
  resourcesThatMatter,
  totalsOf,
} from './census.ts';
import { groupedBy, sortedBy } from './order.ts';

const MOST_PROBLEMS = 100;
/** Past this many pods the tray shows one chip for each workload. */
const MOST_LOOSE = 8;
const MOST_TRAY_CHIPS = 12;

export interface PodChip {
  id: string;
  workload: string;
}

export interface TrayChip extends PodChip {
  /** How many of the workload's pods it stands for. */
  count: number;
  reason: string | undefined;
}

export interface Tray {
  total: number;
  chips: TrayChip[];
}

export interface Summary {
  nodes: number;
  /** How many of them match the search. */
  matching: number;
  running: number;
  pending: Tray;
  gone: Tray;
  resources: { resource: string; requested: number; allocatable: number }[];
  problems: Problem[];
  problemCount: number;
  labels: string[];
  /** The label in force, or ''. */
  groupBy: string;
}

function trayOf(pods: readonly PodState[], selected: string | undefined): Tray {
  const grouped = pods.length > MOST_LOOSE;
  const groups = [...groupedBy(pods, (pod) => (grouped ? `${pod.workload} ${pod.reason}` : pod.id)).values()];
  const chips = sortedBy(groups, (group) => group.length, true)
    .slice(0, MOST_TRAY_CHIPS)
    .map((group) => {
      const { id, workload, reason } = group.find((pod) => pod.id === selected) ?? group[0];
      return { id, workload, reason, count: group.length };
    });
  return { total: pods.length, chips };
}

export function summary(run: Run, { pod, groupBy, search }: NodeFilter & { pod?: string }): Summary {
  const nodes = presentNodes(run);
  const { running, pending, gone } = podCensus(run);
  const { requested, allocatable } = totalsOf(nodes);
  return {
    nodes: nodes.length,
    matching: matchingNodes(run, search).length,
    running,
    pending: trayOf(pending, pod),
    gone: trayOf(gone, pod),
    resources: resourcesThatMatter(requested, allocatable).map((resource) => ({
      resource,
      requested: requested[resource] ?? 0,
      allocatable: allocatable[resource] ?? 0,
    })),
    problems: sortedBy(run.problems, ({ severity }) => severity).slice(0, MOST_PROBLEMS),
    problemCount: run.problems.length,
    labels: groupLabels(run).keys,
    groupBy: groupKey(run, groupBy),
  };
}
