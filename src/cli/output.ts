import type { NodeResult, PodResult, Simulation } from '../engine/types.ts';
import type { ImportReport } from '../scenario/import/index.ts';
import { formatRounded } from '../scenario/quantity.ts';
import type { Problem } from '../scenario/types.ts';
import { counted, formatCount } from '../scenario/words.ts';
import { EXPORTS } from './exports.ts';
import { reviewData, reviewTexts } from './reviews.ts';
import { printable, table } from './terminal.ts';

export interface Outcome {
  /** Undefined when the input held nothing to run. */
  simulation: Simulation | undefined;
  /** The input's, then the run's. */
  problems: Problem[];
  report: ImportReport;
  /** For the Markdown report: where its link leads, and which further sections it has. */
  base: string;
  sections: string[];
}

function share({ requested, allocatable }: NodeResult, resource: string): string {
  const [used, room] = [requested[resource] ?? 0, allocatable[resource] ?? 0];
  if (used === 0 && room === 0) return '<none>';
  const amounts = `${formatRounded(resource, used)}/${formatRounded(resource, room)}`;
  return resource === 'pods' || room === 0 ? amounts : `${amounts} (${Math.floor((used * 100) / room)}%)`;
}

function nodeTable({ nodes }: Simulation): string {
  const resources = new Set(['cpu', 'memory', 'pods']);
  for (const { requested } of nodes) {
    for (const resource in requested) if (requested[resource] > 0) resources.add(resource);
  }
  const columns = [...resources];
  return table([
    ['NODE', ...columns.map((resource) => resource.toUpperCase())],
    ...nodes.map((node) => [node.name, ...columns.map((resource) => share(node, resource))]),
  ]);
}

function podRow({ id, phase, reason, node }: PodResult): string[] {
  const slash = id.indexOf('/');
  return [id.slice(0, slash), id.slice(slash + 1), phase === 'Gone' ? (reason ?? phase) : phase, node ?? '<none>'];
}

/** Replicas usually share a message, so each is printed once. */
function explanations(
  title: string,
  pods: readonly PodResult[],
  textsOf: (pod: PodResult) => readonly string[],
): string {
  const groups = new Map<string, { first: string; others: number }>();
  for (const pod of pods) {
    for (const text of textsOf(pod)) {
      const group = groups.get(text);
      if (group) group.others++;
      else groups.set(text, { first: pod.id, others: 0 });
    }
  }
  const lines = Array.from(groups, ([text, { first, others }]) => {
    return `  ${printable(first)}${others > 0 ? ` and ${counted(others, 'other')}` : ''}: ${printable(text)}\n`;
  });
  return lines.length > 0 ? `${title}:\n${lines.join('')}` : '';
}

function summary({ nodes, pods, checks }: Simulation): string {
  const count = (phase: PodResult['phase']): string => formatCount(pods.filter((pod) => pod.phase === phase).length);
  const held = checks.filter(({ passed }) => passed).length;
  return `${counted(nodes.length, 'node')}, ${count('Running')} running, ${count('Pending')} pending. Checks that hold: ${held} of ${checks.length}.\n`;
}

function text({ simulation, sections: reviews }: Outcome): string {
  if (!simulation) return '';
  const { nodes, pods, steps, checks } = simulation;
  const sections = [
    nodes.length > 0 && nodeTable(simulation),
    pods.length > 0 && table([['NAMESPACE', 'NAME', 'STATUS', 'NODE'], ...pods.map(podRow)]),
    explanations('Pending', pods, ({ phase, message }) => (phase === 'Pending' && message ? [message] : [])),
    explanations('Notes', pods, ({ notes }) => notes ?? []),
    steps.length > 0 &&
      table([['STEP', 'OUTCOME', 'MESSAGE'], ...steps.map(({ title, outcome, message }) => [title, outcome, message])]),
    table([
      ['CHECK', 'RESULT', 'MESSAGE'],
      ...checks.map(({ title, passed, message }) => [title, passed ? 'Passed' : 'Failed', message]),
    ]),
    ...reviewTexts(simulation.run, reviews),
    summary(simulation),
  ];
  return sections.filter(Boolean).join('\n');
}

function json({ simulation, problems, report, sections }: Outcome): string {
  const { nodes = [], pods = [], steps = [], checks = [] } = simulation ?? {};
  const reviews = simulation && reviewData(simulation.run, sections);
  return `${JSON.stringify({ nodes, pods, steps, checks, ...reviews, problems, import: report }, null, 2)}\n`;
}

type Format = (outcome: Outcome) => string | Promise<string>;

/** What `-o` can name. */
export const FORMATS: ReadonlyMap<string, Format> = new Map<string, Format>([
  ['text', text],
  ['json', json],
  ...Object.entries(EXPORTS).map(([name, write]): [string, Format] => [
    name,
    (outcome) => (outcome.simulation ? write(outcome.simulation.run, outcome) : ''),
  ]),
]);
