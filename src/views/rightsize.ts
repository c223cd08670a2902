// Right-sizing in words, for the page, the terminal and reports alike.
import { formatMeasure } from '../analysis/figures.ts';
import { firstFew, shortId } from '../analysis/phrases.ts';
import type { RequestProposals, RightSizing } from '../analysis/rightsize/index.ts';
import type { ContainerSizing, Proposal, Sized, Unsized } from '../analysis/rightsize/proposals.ts';
import type { Totals } from '../analysis/totals.ts';
import { formatRounded } from '../scenario/quantity.ts';
import { counted } from '../scenario/words.ts';
import { list, type Part, table } from './document.ts';
import { money, monthly } from './money.ts';
import { doubtOf } from './wording.ts';

export const TOP_COMMAND = 'kubectl top pods --containers --all-namespaces';
export const NO_MATCH =
  'The measured use belongs to no workload here. Add a dump of the same cluster with its Deployments, StatefulSets and DaemonSets.';
const NO_USE = `Nothing here says what these workloads use. Add the output of ${TOP_COMMAND}, PodMetrics, or VerticalPodAutoscalers.`;

type RightSizeResult = Omit<RightSizing, 'edit'>;

/** The answer: what the proposals save, beyond what scaling down alone would. */
export function savingText({
  now,
  unchanged,
  proposed,
  obstacles,
  doubts,
  autoscaled,
}: RightSizeResult): [string, string] {
  if (!unchanged || !proposed)
    return ['No request needs to change.', 'Each is already close to its use, with this margin.'];
  if (obstacles.length > 0)
    return ['These requests cannot be rolled out as they are.', obstacles.slice(0, 3).join(' ')];
  const nodes = now.nodes - proposed.nodes;
  const cost = now.cost === undefined || proposed.cost === undefined ? 0 : now.cost - proposed.cost;
  const share = `${now.inDollars ? `${monthly(Math.abs(cost))} a month` : `${money(Math.abs(cost), false)} in cost`} (${formatMeasure('share', Math.abs(cost) / (now.cost || 1))})`;
  const how = autoscaled ? 'an hour of autoscaling' : 'draining the nodes that are not needed';
  const holds = `After the rollouts and ${how}, every check that holds now still holds.`;
  const after = [holds, ...doubtOf({ doubt: doubts[0] })].join(' ');
  if (cost < 0 || (cost === 0 && nodes < 0))
    return [`These requests need ${cost < 0 ? `${share} more` : counted(-nodes, 'more node')}.`, after];
  if (cost === 0 && nodes === 0) return ['These requests save no node.', after];
  const saved = [nodes > 0 && `${nodes} of ${counted(now.nodes, 'node')}`, cost > 0 && share]
    .filter(Boolean)
    .join(' and ');
  const spare = now.nodes - unchanged.nodes;
  return [
    `Saves ${saved}.`,
    spare > 0 ? `${after} ${counted(spare, 'node')} could go with today’s requests too.` : after,
  ];
}

export const OUTCOME_HEADERS = ['Cluster', 'Nodes', 'Cost', 'CPU requested', 'Memory requested'];

export function outcomeRows({ now, unchanged, proposed }: RightSizeResult): string[][] {
  const row = (label: string, { nodes, cpu, memory, cost, inDollars = false }: Totals): string[] => [
    label,
    formatMeasure('count', nodes),
    cost === undefined ? 'No price' : `${money(cost, inDollars)}${inDollars ? '/h' : ''}`,
    formatRounded('cpu', cpu),
    formatRounded('memory', memory),
  ];
  if (!unchanged || !proposed) return [];
  return [row('Now', now), row('Scale-down alone', unchanged), row('Right-sized', proposed)];
}

const BOUNDS = { limit: 'its limit', LimitRange: 'LimitRange minimum', autoscaler: 'autoscaler’s target' };

/** `1 → 300m`, or the request alone if it stays. */
export function requestText(resource: Sized, { request, proposed }: Proposal): string {
  const [from, to] = [request, proposed].map((amount) => (amount === 0 ? 'none' : formatRounded(resource, amount)));
  return request === proposed ? from : `${from} → ${to}`;
}

export const boundText = ({ bound }: Proposal): string | undefined => bound && BOUNDS[bound];

export const containerName = ({ workload, container }: ContainerSizing): string => `${shortId(workload)}: ${container}`;

const UNSIZED: Record<Unsized['why'], (names: string) => string> = {
  injected: (names) => `Not in their workloads’ templates, so to be sized where they are injected: ${names}.`,
  unlisted: (names) => `Left as they are, since no Deployment, StatefulSet or DaemonSet is listed for them: ${names}.`,
  'whole-pod': (names) => `Left as they are, since their samples are of whole pods. Use --containers: ${names}.`,
  batch: (names) => `Left as they are, since a sample says little about a Job: ${names}.`,
};

/** What the proposals rest on, and what they leave out. */
export function sizingNotes({ containers, unsized, margin }: Omit<RequestProposals, 'edit'>): string[] {
  const from = (source: ContainerSizing['source']): boolean => containers.some((one) => one.source === source);
  const left = Object.entries(UNSIZED).flatMap(([why, sentence]) => {
    const names = new Set(unsized.flatMap((one) => (one.why === why ? (one.container ?? shortId(one.workload)) : [])));
    return names.size > 0 ? sentence(firstFew([...names])) : [];
  });
  return [
    from('metrics') &&
      `kubectl top and PodMetrics are one moment’s sample, which misses peaks and start-up. A proposal is the busiest replica’s use plus ${margin}%.`,
    from('recommendation') && `Where a VerticalPodAutoscaler has a target, a proposal is that plus ${margin}%.`,
    'Limits stay as they are, so a Guaranteed pod whose requests fall becomes Burstable.',
    ...left,
  ].filter((note) => note !== false);
}

export const SPARE_NODE = 'Each pool keeps one node more than its pods need.';

export function rightSizeParts(found: RightSizeResult): Part[] {
  const { containers, unsized, autoscaled } = found;
  if (containers.length === 0)
    return [found.hasUse ? NO_MATCH : NO_USE, ...list(unsized.length > 0 ? sizingNotes(found).slice(1) : [])];
  const cells = (resource: Sized, one: Proposal): string[] => [
    formatRounded(resource, one.use),
    `${requestText(resource, one)}${one.bound ? ` (${boundText(one)})` : ''}`,
  ];
  return [
    savingText(found).join(' '),
    ...table(OUTCOME_HEADERS, outcomeRows(found)),
    ...table(
      ['Container', 'Pods', 'CPU use', 'CPU request', 'Memory use', 'Memory request'],
      containers.map((one) => [
        { name: containerName(one) },
        one.replicas,
        ...cells('cpu', one.cpu),
        ...cells('memory', one.memory),
      ]),
    ),
    ...list([...sizingNotes(found), ...(autoscaled ? [] : [SPARE_NODE])]),
  ];
}
