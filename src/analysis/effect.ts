import { isNodeBound } from '../engine/run/what-if/subjects.ts';
import type { PodState, Reason, Run } from '../engine/types.ts';
import { countByWorkload } from './serving.ts';

/** A pod that two runs both have, in different places. A place is a node's name, `Pending` or `Gone`. */
export interface Move {
  id: string;
  from: string;
  to: string;
}

/** What an edit does to the pods. Replicas are interchangeable, so gains and losses are counted by workload. */
export interface Effect {
  /** How many more pods run, in the workloads that gain. */
  placed: number;
  /** Workloads that have fewer running. */
  displaced: { workload: string; count: number }[];
  /** Pods that run in both, on different nodes. */
  moved: number;
  /** Titles of the checks that held and now fail. */
  broken: string[];
  /** A reason to say "cannot tell" that there was not before. */
  doubt?: Reason;
}

const placeOf = ({ node, phase }: PodState): string => node?.name ?? phase;

const runningByWorkload = (run: Run): Map<string, number> =>
  countByWorkload(run, (pod) => !pod.terminating && !isNodeBound(pod));

/** How many pods and checks it harms. */
export const harmOf = ({ displaced, broken }: Effect): number =>
  displaced.reduce((sum, { count }) => sum + count, broken.length);

/** Leaves out DaemonSet pods, whose names follow the order of the nodes. */
export function movesBetween(before: Run, after: Run): Move[] {
  const moves: Move[] = [];
  for (const pod of before.pods) {
    const other = pod.exists && !isNodeBound(pod) && after.pod(pod.id);
    if (other && placeOf(other) !== placeOf(pod)) moves.push({ id: pod.id, from: placeOf(pod), to: placeOf(other) });
  }
  return moves;
}

/** Both runs must be at their ends, and have the same checks. */
export function effectOf(before: Run, after: Run): Effect {
  const [was, is] = [runningByWorkload(before), runningByWorkload(after)];
  const displaced = Array.from(was, ([workload, count]) => ({ workload, count: count - (is.get(workload) ?? 0) }));
  // By name, since a message may count a DaemonSet's pods, and that count changes with the nodes.
  const known = new Set(before.reasons.map(({ unmodelled }) => unmodelled));
  const doubt = after.reasons.find(({ unmodelled }) => unmodelled && !known.has(unmodelled));
  return {
    ...(doubt && { doubt }),
    placed: [...is].reduce((sum, [workload, count]) => sum + Math.max(0, count - (was.get(workload) ?? 0)), 0),
    displaced: displaced.filter(({ count }) => count > 0).sort((a, b) => b.count - a.count),
    moved: movesBetween(before, after).filter(({ id }) => before.pod(id)?.node && after.pod(id)?.node).length,
    broken: after.checks
      .filter(({ passed }, index) => !passed && before.checks[index].passed)
      .map(({ title }) => title),
  };
}
