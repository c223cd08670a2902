// Each analysis as paragraphs and tables of plain text, which a terminal and a Markdown report lay out in their own ways.

import type { AccessTable } from '../analysis/access.ts';
import type { Comparison } from '../analysis/compare.ts';
import type { Estimate } from '../analysis/estimator.ts';
import { formatChange, formatMeasure, formatMoney, MEASURE_NAMES, measureOf } from '../analysis/figures.ts';
import type { Finding } from '../analysis/findings/finding.ts';
import type { FindingFix } from '../analysis/findings/fix.ts';
import type { Fix } from '../analysis/fixes.ts';
import type { Luck } from '../analysis/luck.ts';
import type { Outage, Scope } from '../analysis/resilience.ts';
import type { SizeRanking } from '../analysis/sizing.ts';
import type { ClusterUsage, Usage } from '../analysis/usage.ts';
import { stepTitle } from '../engine/run/steps/verbs.ts';
import type { Headroom } from '../engine/run/what-if/headroom.ts';
import type { Run } from '../engine/types.ts';
import { formatRounded } from '../scenario/quantity.ts';
import { counted, formatCount } from '../scenario/words.ts';
import { type Part, table } from './document.ts';
import { groupFindings, NO_FINDINGS, SEVERITY_WORDS } from './findings.ts';
import { NO_VERSION_DIFFERENCES, upgradeIn } from './version-differences.ts';
import * as words from './wording.ts';

const leftOut = (count: number): string[] => (count ? [`Left out: ${counted(count, 'workload')}.`] : []);
const money = (amount: number | undefined): string => (amount === undefined ? '-' : formatMoney(amount));
const { shortId } = words;

/** The first few have their `fixes`. */
export type FixedFinding = Finding & { fixes?: FindingFix[] };

const MAX_PER_CAUSE = 5;

export function findings(all: FixedFinding[]): Part[] {
  if (all.length === 0) return [NO_FINDINGS];
  return groupFindings(all, MAX_PER_CAUSE).flatMap(({ severity, title, count, findings: shown }) => {
    const items = shown.map(({ subject, detail, steps, fixes: found = [] }) =>
      [
        `${count > 1 ? `${shortId(subject)}: ` : ''}${detail}`,
        ...(steps.length ? [`Shown by: ${steps.map(stepTitle).join(', then ')}.`] : []),
        ...found.map((fix, index) =>
          [`${index ? 'Or' : 'Fix'}: ${fix.title}.`, ...words.harmsOf(fix.effect)].join(' '),
        ),
      ].join(' '),
    );
    const more = count > shown.length ? [`And ${formatCount(count - shown.length)} more.`] : [];
    return [{ heading: `${SEVERITY_WORDS[severity]}: ${title}`, items: [...items, ...more] }];
  });
}

export interface PodFixes {
  pods: { pod: string; fixes: Fix[] }[];
  skipped: number;
}

export function fixes({ pods, skipped }: PodFixes): Part[] {
  if (pods.length === 0) return ['No pod is Pending.'];
  const rows = pods.flatMap(({ pod, fixes: found }) =>
    found.length === 0
      ? [[shortId(pod), 'None found', '-', '-']]
      : found.map(({ title, node, effect, qos }) => [
          shortId(pod),
          title,
          node,
          [...words.harmsOf(effect), ...words.sideEffectsOf(effect, qos)].join(' '),
        ]),
  );
  return [
    'Each was checked by replaying the scenario with it.',
    ...table(['Pod', 'Fix', 'Lands on', 'Other pods'], rows),
    ...leftOut(skipped),
  ];
}

export const headroom = ({ workloads, skipped }: { workloads: Headroom[]; skipped: number }): Part[] => [
  'Each workload alone, with no running pod moved or evicted.',
  ...table(
    ['Workload', 'More', 'Limit'],
    workloads.map((one) => [
      shortId(one.workload),
      one.count,
      [words.headroomVerdict(one), ...words.doubtOf(one)].join(' '),
    ]),
  ),
  ...leftOut(skipped),
];

export function estimates(all: Estimate[]): Part[] {
  if (all.length === 0) return ['No pod is waiting for a node, or there is no pool to grow.'];
  const scores = all.flatMap((one) =>
    one.scores.map(({ workload, score, pods, packed, refusal }) => [
      words.optionName(one),
      shortId(workload),
      score.toFixed(3),
      pods,
      packed,
      refusal ?? '-',
    ]),
  );
  return [
    'By the cluster autoscaler’s estimator. A pod’s score is its CPU over a new node’s allocatable CPU, plus the same for memory.',
    ...table(
      ['Pool', 'Nodes', 'Pods placed', 'Cost', 'Simulation'],
      all.map((one) => [words.optionName(one), one.nodes, one.packed, money(one.cost), words.confirmation(one)]),
    ),
    ...table(['Pool', 'Workload', 'Score', 'Pods', 'Packed', 'Why not'], scores),
  ];
}

const percent = (usage: Usage, part: words.UsagePart): string => formatMeasure('share', words.shareOf(usage, part));

export function sizes(ranking: SizeRanking | undefined, { scenario }: Run): Part[] {
  if (!ranking) return ['There is no pool to size.'];
  const rows = ranking.sizes.flatMap(({ name, count, cost, usage: all }) => {
    if (count === undefined) return [];
    const [[cpu, memory], slots] = [all, all[all.length - 1]];
    const shares = (['reserved', 'daemons', 'stranded'] as const).map(
      (part) => `${percent(cpu, part)} / ${percent(memory, part)}`,
    );
    return [
      [
        name,
        count,
        money(cost),
        ...shares,
        `${formatCount(slots.workloads + slots.daemons)} of ${formatCount(slots.capacity)}`,
      ],
    ];
  });
  return [
    `Pool ${ranking.pool}, which has ${counted(ranking.count, 'node')} now. ${words.sizingTerms(scenario.spec.review ?? {})}`,
    ...words.sizingNotes(ranking),
    ...table(['Size', 'Nodes', 'Cost', 'Reserved', 'DaemonSets', 'Stranded', 'Pod slots'], rows),
    `Shares are of CPU / memory capacity. ${words.STRANDED_MEANS} Costs are at the prices entered.`,
    ...ranking.sizes.flatMap((one) => words.doubtOf(one).map((text) => `${one.name} at ${one.count}: ${text}`)),
    ...ranking.sizes.flatMap(({ name, count, obstacle }) =>
      obstacle ? `${name}${count === undefined ? '' : ` at ${count - 1}`}: ${obstacle}` : [],
    ),
  ];
}

export function usage({ pools, fragmented }: ClusterUsage): Part[] {
  const parts = Object.keys(words.USAGE_PARTS) as words.UsagePart[];
  const rows = pools.flatMap(({ pool, resources }) =>
    resources.map((one) => {
      const amounts = [one.capacity, ...parts.map((part) => one[part]), one.largest?.free[one.resource] ?? 0];
      return [pool, one.resource, ...amounts.map((amount) => formatRounded(one.resource, amount))];
    }),
  );
  return [
    words.STRANDED_MEANS,
    ...table(['Pool', 'Resource', 'Capacity', ...Object.values(words.USAGE_PARTS), 'Most on one node'], rows),
    ...fragmented.map(words.fragmentationText),
  ];
}

export function access({ pools, rows }: AccessTable): Part[] {
  const cellsOf = ({ workload, cells }: AccessTable['rows'][number]): string[] => [
    shortId(workload),
    ...cells.map(
      (cell, place) => `${words.accessWord(cell, pools[place].nodes)}${cell.reason ? `: ${cell.reason}` : ''}`,
    ),
  ];
  const tolerant = rows.filter(({ toleratesAll }) => toleratesAll).map(({ workload }) => shortId(workload));
  return [
    'By taints, selectors, volumes and size, whatever runs there now.',
    ...table(['Workload', ...pools.map(({ name }) => name)], rows.map(cellsOf)),
    ...(tolerant.length ? [`Tolerating every taint: ${words.firstFew(tolerant, tolerant.length, 10)}.`] : []),
  ];
}

export interface Sweeps {
  nodes: Outage[];
  zones: Outage[];
}

function sweep(scope: Scope, outages: Outage[]): Part[] {
  const rows = outages
    .filter((one) => !words.isRecovered(one) || one.interrupted.length > 0)
    .map((one) => [
      one.name,
      one.moments.unreachable.down,
      one.moments.removed.down,
      words
        .faultsOf(one)
        .map(([fault, count]) => `${words.FAULTS[fault]} ${count}`)
        .join(', ') || '-',
      words.firstFew([
        ...new Set(one.losses.map(({ workload, before, after }) => `${shortId(workload)} ${before} → ${after}`)),
      ]) || '-',
      words.firstFew(one.interrupted.map(shortId)) || '-',
      one.broken.map(({ title }) => title).join('; ') || '-',
    ]);
  const headers = [
    'Down while unreachable',
    'Once removed',
    'At fault',
    'Ready',
    'All replicas at once',
    'Checks broken',
  ];
  const doubted = outages.find((one) => words.isRecovered(one) && one.doubt);
  return [
    words.sweepVerdict(scope, words.sweepCounts(outages)),
    ...words.doubtOf(doubted ?? {}).map((text) => `Without ${doubted?.name}: ${text}`),
    ...table([scope === 'node' ? 'Node' : 'Zone', ...headers], rows),
  ];
}

export const sweeps = ({ nodes, zones }: Sweeps): Part[] => [...sweep('node', nodes), ...sweep('zone', zones)];

function upgrade(differences: Comparison['differences']): Part[] {
  const found = upgradeIn(differences);
  if (!found) return [];
  const rows = found.rows.map(({ topic, before, after }) => [topic, before, after]);
  return rows.length ? table(['Rule', found.from, found.to], rows) : [NO_VERSION_DIFFERENCES];
}

export function comparison(found: Comparison | undefined): Part[] {
  if (!found) return ['No baseline is pinned.'];
  const { differences, baseline, current, moves } = found;
  const edits = differences.flatMap(({ object, change, fields }) =>
    fields.length
      ? fields.map((one) => [object, change, one.field, words.fieldChangeText(one)])
      : [[object, change, '-', '-']],
  );
  const figures = MEASURE_NAMES.flatMap((name) => {
    const [{ label, unit }, from, to] = [measureOf(name), baseline.measures[name], current.measures[name]];
    const cells = [from, to].map((value) => (value === undefined ? '-' : formatMeasure(unit, value)));
    return (from ?? to) === undefined ? [] : [[label, ...cells, formatChange(unit, from, to) || '-']];
  });
  return [
    ...(edits.length ? table(['Object', 'Edit', 'Field', 'Value'], edits) : ['Nothing has been edited.']),
    ...upgrade(differences),
    ...table(['Figure', 'Baseline', 'Now', 'Change'], figures),
    `${counted(moves.length, 'pod')} moved.`,
    ...table(
      ['Pod', 'Baseline', 'Now'],
      moves.map(({ id, from, to }) => [shortId(id), from, to]),
    ),
  ];
}

export function luck(found: Luck): Part[] {
  const { rows, checks, pending, trials } = found;
  const compared = rows.some(({ baseline }) => baseline);
  const figures = rows.map((row) => [
    measureOf(row.measure).label,
    ...(compared ? [row.baseline ? words.spreadText(row, row.baseline) : '-'] : []),
    words.spreadText(row, row.current),
    words.luckVerdict(row, trials),
  ]);
  return [
    words.luckTerms(found),
    ...table(['Figure', ...(compared ? ['Baseline', 'Now'] : ['Range']), 'Verdict'], figures),
    ...table(
      ['Check', 'Holds in'],
      checks.map(({ title, held }) => [title, `${held} of ${trials}`]),
    ),
    ...table(
      ['Workload', 'Has a Pending pod in'],
      pending.map((one) => [shortId(one.workload), `${one.trials} of ${trials}`]),
    ),
  ];
}
