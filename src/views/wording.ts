// Results in words, for the page, the terminal and reports alike. It loads none of the analyses.

import { amountPhrase, firstFew, resourceName, shortId } from '../analysis/phrases.ts';
import { formatRounded } from '../scenario/quantity.ts';
import type { Review } from '../scenario/types.ts';
import { counted, formatCount } from '../scenario/words.ts';

export { amountPhrase, firstFew, resourceName, shortId, sizeName } from '../analysis/phrases.ts';

import type { Access } from '../analysis/access.ts';
import type { Effect } from '../analysis/effect.ts';
import type { Estimate } from '../analysis/estimator.ts';
import type { FieldChange } from '../analysis/field-changes.ts';
import { formatMeasure, measureOf } from '../analysis/figures.ts';
import type { Fault } from '../analysis/losses.ts';
import type { Luck, LuckRow, Spread } from '../analysis/luck.ts';
import type { Aftermath, Moment, Outage, Scope } from '../analysis/resilience.ts';
import type { SizeRanking } from '../analysis/sizing.ts';
import type { Fragmentation, Usage } from '../analysis/usage.ts';
import type { Headroom, Limit } from '../engine/run/what-if/headroom.ts';
import type { Reason } from '../engine/types.ts';
import { reasonText } from './verdict.ts';

/** A sentence on why an answer may not hold, if there is a doubt. */
export const doubtOf = ({ doubt }: { doubt?: Reason }): string[] =>
  doubt ? [`Podfit cannot tell for sure. ${reasonText(doubt)}`] : [];

/** What a fix costs other pods; nothing if it harms none. */
export const harmsOf = ({ displaced, broken, doubt }: Effect): string[] => [
  ...(displaced.length
    ? [
        `Pushes out ${firstFew(displaced.map(({ workload, count }) => `${counted(count, 'pod')} of ${shortId(workload)}`))}.`,
      ]
    : []),
  ...broken.map((title) => `Breaks “${title}”.`),
  ...doubtOf({ doubt }),
];

export function sideEffectsOf({ placed, moved }: Effect, qos: string | undefined): string[] {
  return [
    placed > 1 && `Also places ${counted(placed - 1, 'other pod')}.`,
    moved > 0 ? `${counted(moved, 'pod')} ${moved === 1 ? 'lands' : 'land'} elsewhere.` : 'No other pod moves.',
    qos !== undefined && `The pod becomes ${qos}.`,
  ].filter((text) => text !== false);
}

export const limitName = ({ resource, reason }: Limit): string =>
  resource ? `Out of ${resourceName(resource)}` : reason;

export function headroomVerdict({ count, capped, preempts, held, limits: [first] }: Headroom): string {
  if (held) return held;
  if (capped) return 'Counting stopped there, with room to spare.';
  if (!first) return 'There is no node.';
  const stop = first.resource
    ? `${count ? 'The first thing to run out is' : 'No node open to it has enough'} ${resourceName(first.resource)}.`
    : `${first.cause === 'volume' ? 'A volume' : 'A rule'} stops the next one: ${first.example.detail}.`;
  return preempts ? `${stop} More would get in by preempting other pods.` : stop;
}

export const optionName = ({ pool, size }: Estimate): string => (size ? `${pool} as ${size}` : pool);

export function confirmation({ nodes, missed, confirmed, expendable }: Estimate): string {
  if (nodes === 0 && expendable > 0) return 'The cluster autoscaler adds no node for expendable pods';
  if (nodes === 0) return 'No Pending pod could run there';
  if (missed === 0) return 'Confirmed by simulation';
  const more = confirmed === undefined ? 'more nodes do not help' : `the scheduler needs ${formatCount(confirmed)}`;
  return `Leaves ${formatCount(missed)} Pending in simulation: ${more}`;
}

export function sizingTerms({ survive, seeds = 1 }: Review): string {
  const down = survive ? `, also with any one of its ${survive}s down` : '';
  return `The fewest nodes with which every check holds${down}${seeds > 1 ? `, on each of ${seeds} seeds` : ''}.`;
}

/** What sizing did not try, or left out of account. */
export const sizingNotes = ({ sizes, setAside, autoscaled }: SizeRanking): string[] => [
  ...(sizes.some(({ count }) => count)
    ? ['Each count was run, and so was one fewer. Pods land differently with any other, so even a larger one may fail.']
    : []),
  ...(setAside.length ? [`Not counted, since this pool’s size cannot mend them: ${firstFew(setAside)}.`] : []),
  ...(autoscaled ? ['Node autoscalers were held still, so these are counts for a pool that does not grow.'] : []),
];

export const USAGE_PARTS = {
  workloads: 'Workloads',
  daemons: 'DaemonSets',
  usable: 'Free',
  stranded: 'Stranded',
  reserved: 'Reserved',
} as const;
export type UsagePart = keyof typeof USAGE_PARTS;

export const shareOf = (usage: Usage, part: UsagePart): number => usage[part] / (usage.capacity || 1);
export const STRANDED_MEANS =
  'Stranded is what would still be free after filling each node with pods of the mean size of those in its pool.';

export const fragmentationText = ({ pod, resource, needed, free, largest }: Fragmentation): string =>
  `${shortId(pod)} needs ${amountPhrase(resource, needed)}. The nodes open to it have ${formatRounded(resource, free)} free in all, but none has more than ${formatRounded(resource, largest)}.`;

export const accessWord = ({ allowed }: Access, nodes: number): string =>
  allowed === 0 ? 'No' : allowed === nodes ? 'Yes' : `${formatCount(allowed)} of ${formatCount(nodes)}`;

export const FAULTS: Record<Fault, string> = {
  capacity: 'Capacity',
  rule: 'Rule',
  volume: 'Pinned volume',
  stuck: 'Waits for its node',
  bare: 'No controller',
};

export const faultsOf = ({ faults }: Pick<Aftermath, 'faults'>): [Fault, number][] =>
  (Object.entries(faults) as [Fault, number][]).filter(([, count]) => count > 0);

export const MOMENT_WORDS: Record<Moment, string> = { unreachable: 'While unreachable', removed: 'Once removed' };

/** Whether every pod comes back and every check holds. */
export const isRecovered = ({ down, broken }: Pick<Aftermath, 'down' | 'broken'>): boolean =>
  down === 0 && broken.length === 0;

/** How many outages there were; how many do lasting harm; and of the rest, how many are in doubt, or stop a whole workload for a time. */
export interface SweepCounts {
  tried: number;
  harmful: number;
  doubted: number;
  interrupting: number;
}

export const sweepCounts = (outages: readonly Outage[]): SweepCounts => ({
  tried: outages.length,
  harmful: outages.filter((one) => !isRecovered(one)).length,
  doubted: outages.filter((one) => isRecovered(one) && one.doubt).length,
  interrupting: outages.filter((one) => isRecovered(one) && one.interrupted.length > 0).length,
});

export function sweepVerdict(scope: Scope, { tried, harmful, doubted, interrupting }: SweepCounts): string {
  if (tried === 0) return scope === 'zone' ? 'No node has a zone label.' : 'There is no node.';
  if (harmful > 0) return `${formatCount(harmful)} of ${counted(tried, scope)} cannot be lost without harm.`;
  if (doubted > 0)
    return `Cannot tell whether ${formatCount(doubted)} of ${counted(tried, scope)} can be lost without harm.`;
  if (interrupting === 0) return `Survives the loss of any one ${scope}.`;
  return `Recovers, but ${formatCount(interrupting)} of ${counted(tried, scope)} would first take down every replica of a workload.`;
}

export const fieldChangeText = ({ from, to }: FieldChange): string => `${from ?? 'unset'} → ${to ?? 'unset'}`;

export function spreadText({ measure }: LuckRow, { least, most }: Spread): string {
  const [from, to] = [least, most].map((value) => formatMeasure(measureOf(measure).unit, value));
  return from === to ? from : `${from} to ${to}`;
}

export function luckVerdict({ verdict, baseline, higher, lower }: LuckRow, trials: number): string {
  const ahead = Math.max(higher, lower);
  if (verdict === 'higher' || verdict === 'lower')
    return ahead === trials
      ? `Always ${verdict}`
      : `${verdict === 'higher' ? 'Higher' : 'Lower'} in ${ahead} of ${trials}`;
  if (verdict === 'steady') return baseline ? 'No change' : 'Steady';
  if (!baseline) return 'Luck';
  if (higher + lower === 0) return 'Luck, the same in both';
  const counts = [higher > 0 && `higher in ${higher}`, lower > 0 && `lower in ${lower}`].filter(Boolean);
  return `Luck: ${counts.join(', ')} of ${trials}`;
}

export const luckTerms = ({ trials, vary }: Luck): string =>
  `${trials} runs, each with its own seed${vary === 'order' ? ' and order of arrival' : ''}.`;
