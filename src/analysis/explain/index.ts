import { append } from '../../engine/collections.ts';
import type { Failure } from '../../engine/explanation-types.ts';
import { startRun } from '../../engine/run/start.ts';
import type { PodState, Run, Task } from '../../engine/types.ts';
import { STARTER_POOL } from '../../scenario/import/merge.ts';
import type { Amounts } from '../../scenario/quantity.ts';
import { type Fix, findFixes } from '../fixes.ts';
import { mapTask } from '../tasks.ts';
import { agreementOf } from './agreement.ts';
import { type Paste, readPaste } from './paste.ts';
import type { Diagnosis } from './types.ts';

/** A pod, tried against the nodes that came with it. */
export interface PodDiagnosis {
  id: string;
  /** Whether the run bears the message out. */
  finding: string;
  requests: Amounts;
  /** Every rule that each node fails. Nodes that fail alike share an entry. */
  rejections: { nodes: string[]; failures: Failure[] }[];
  fixes: Fix[];
}

export interface PasteExplanation {
  messages: Diagnosis[];
  /** Empty unless the paste holds nodes. A workload's first pod stands for the rest. */
  pods: PodDiagnosis[];
  hasNodes: boolean;
}

const MAX_PODS = 10;

function* diagnosePod(run: Run, pod: PodState, pasted: string | undefined): Task<PodDiagnosis> {
  const { id, phase, node, message, requests } = pod;
  const finding = agreementOf(pasted, { phase, node: node?.name, message });
  if (phase !== 'Pending') return { id, finding, requests, rejections: [], fixes: [] };
  const failures = run.failures(id);
  const alike = new Map<string, number[]>();
  for (const [index, { present }] of run.nodes.entries()) {
    if (present && failures[index].length > 0) append(alike, JSON.stringify(failures[index]), index);
  }
  const rejections = Array.from(alike.values(), (indexes) => ({
    nodes: indexes.map((index) => run.nodes[index].name),
    failures: failures[indexes[0]],
  })).sort((a, b) => a.failures.length - b.failures.length);
  return { id, finding, requests, rejections, fixes: yield* findFixes(run, id) };
}

/** Explains the messages and, if nodes came too, works out each Pending pod against them. */
export function* explainPaste(paste: Paste): Task<PasteExplanation> {
  const { messages, asked } = readPaste(paste);
  const hasNodes = paste.scenario.objects.some(
    (object) => object !== STARTER_POOL && (object.kind === 'Node' || object.kind === 'NodePool'),
  );
  if (!hasNodes) return { messages, pods: [], hasNodes };
  const run = yield* startRun(paste.scenario);
  const pasted = new Map(asked.map(({ id, message }) => [id, message]));
  const firsts = new Map<string, PodState>();
  for (const pod of run.pods) {
    const isWanted = pasted.size > 0 ? pasted.has(pod.id) : pod.exists && pod.phase === 'Pending';
    if (isWanted && !firsts.has(pod.workload) && firsts.size < MAX_PODS) firsts.set(pod.workload, pod);
  }
  const pods = yield* mapTask([...firsts.values()], (pod) => diagnosePod(run, pod, pasted.get(pod.id)));
  return { messages, pods, hasNodes };
}
