// Karpenter's disruption methods, in its order: emptiness, drift, multi-node and then single-node consolidation.

import { remember } from '../../../scenario/remember.ts';
import { append } from '../../collections.ts';
import { allowanceOf, type DisruptionReason } from './budgets.ts';
import { type Candidate, candidateOf, consolidationHold, driftOf } from './candidates.ts';
import { consolidate, replaceDrifted } from './consolidation.ts';
import type { Order } from './launch.ts';
import type { Pool } from './pools.ts';
import type { Round } from './round.ts';

export interface Command {
  reason: DisruptionReason;
  candidates: readonly Candidate[];
  replacements: readonly Order[];
}

const MAX_MULTI_NODE = 101;

const isEmpty = ({ state }: Candidate): boolean => state.reschedulable.length === 0;

/** The candidates that their pools' budgets allow: all at once if `together`, or else any one of them. */
function budgeted(
  candidates: readonly Candidate[],
  reason: DisruptionReason,
  round: Round,
  together: boolean,
): Candidate[] {
  const left = new Map<Pool, number>();
  return candidates.filter(({ pool }) => {
    const count = left.get(pool) ?? remember(left, pool, () => allowanceOf(pool, reason, round).left);
    if (together) left.set(pool, count - 1);
    return count > 0;
  });
}

function emptiness(candidates: readonly Candidate[], round: Round): Command | undefined {
  const empty = budgeted(candidates.filter(isEmpty), 'Empty', round, true);
  return empty.length ? { reason: 'Empty', candidates: empty, replacements: [] } : undefined;
}

/** A drifted node with a terminationGracePeriod goes even if its pods object. */
export const mayDrift = ({ podHold, record }: Candidate): boolean => !podHold || record.gracePeriod < Infinity;

function drift(all: readonly Candidate[], round: Round): Command | undefined {
  const drifted = all.filter((candidate) => mayDrift(candidate) && driftOf(candidate));
  drifted.sort((a, b) => Number(isEmpty(b)) - Number(isEmpty(a)) || a.tieBreak - b.tieBreak);
  for (const candidate of budgeted(drifted, 'Drifted', round, false)) {
    const replacements = replaceDrifted(candidate, round);
    if (Array.isArray(replacements)) return { reason: 'Drifted', candidates: [candidate], replacements };
  }
  return undefined;
}

/** A binary search for the longest run of the cheapest candidates that can go together. */
function multiNode(sorted: readonly Candidate[], round: Round): Command | undefined {
  // As upstream, the budget is spent only on nodes that have pods.
  const allowed = budgeted(sorted, 'Underutilized', round, true);
  let command: Command | undefined;
  for (let least = 2, most = Math.min(allowed.length, MAX_MULTI_NODE); least <= most; ) {
    const count = (least + most) >> 1;
    const candidates = allowed.slice(0, count);
    const replacements = consolidate(candidates, round);
    if (replacements) {
      command = { reason: 'Underutilized', candidates, replacements };
      least = count + 1;
    } else most = count - 1;
  }
  return command;
}

/** Tries each pool's cheapest candidate, then each pool's next. */
function singleNode(sorted: readonly Candidate[], round: Round): Command | undefined {
  const byPool = new Map<Pool, Candidate[]>();
  for (const candidate of budgeted(sorted, 'Underutilized', round, false)) append(byPool, candidate.pool, candidate);
  for (let rank = 0, lists = [...byPool.values()]; lists.length > 0; rank++) {
    for (const list of lists) {
      const candidates = [list[rank]];
      const replacements = consolidate(candidates, round);
      if (replacements) return { reason: 'Underutilized', candidates, replacements };
    }
    lists = lists.filter(({ length }) => length > rank + 1);
  }
  return undefined;
}

function candidatesOf(round: Round): Candidate[] {
  const candidates: Candidate[] = [];
  for (const state of round.snapshot.nodes) {
    const candidate = state.pool === undefined ? undefined : candidateOf(state, round);
    if (candidate && !('heldBy' in candidate)) candidates.push(candidate);
  }
  return candidates;
}

export const nextDrift = (round: Round): Command | undefined => drift(candidatesOf(round), round);

export function nextCommand(round: Round): Command | undefined {
  const all = candidatesOf(round);
  const sorted = all
    .filter((one) => !consolidationHold(one, round))
    .sort((a, b) => a.cost - b.cost || a.tieBreak - b.tieBreak);
  const occupied = sorted.filter((candidate) => !isEmpty(candidate));
  return emptiness(sorted, round) ?? drift(all, round) ?? multiNode(occupied, round) ?? singleNode(occupied, round);
}
