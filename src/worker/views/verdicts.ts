import type { Explanation, Failure } from '../../engine/explanation-types.ts';
import type { PodState, Run } from '../../engine/types.ts';
import { ANNOTATION, idOf } from '../../scenario/names.ts';
import type { Pod } from '../../scenario/types.ts';
import { perRun } from './per-run.ts';

/** Undefined for a pod that this run does not have. */
export const explanationOf = perRun((run, id: string): Explanation | undefined =>
  run.pod(id) ? run.explain(id) : undefined,
);

/** What one node means to the pod in hand. */
export interface Verdict {
  /** `open`: a carried pod would fit. `absent`: the node was not there when the pod was decided. */
  kind: 'chosen' | 'feasible' | 'open' | 'infeasible' | 'not-examined' | 'absent';
  /** From 1; 0 when the node was not scored. */
  rank: number;
  total: number;
  /** The first rule that it fails, in upstream's words. */
  cause?: string;
  /** A plain phrase. */
  text: string;
}

export interface PodInHand {
  /** The selected pod: nodes are judged as at its decision. */
  pod?: string;
  /** Or, when set, it is being moved: nodes are judged as they stand. */
  carried?: boolean;
}

/** Passing the filters is not fitting, for a pod that is gated or that needs what Podfit does not model. */
const HELD = 'Passes the filters, but the pod is held back';

/** The scenario's own object for this very pod, if it has one. */
export const listingOf = ({ id, source }: PodState): Pod | undefined =>
  source.kind === 'Pod' && idOf(source) === id ? source : undefined;

/** Why a pod can be neither pinned elsewhere nor handed to the scheduler. */
export function whyFixed(pod: PodState): string | undefined {
  const { metadata, status } = listingOf(pod) ?? {};
  if (pod.owner?.kind === 'Node' || pod.annotations?.[ANNOTATION.mirror] !== undefined)
    return 'A static pod cannot move: its kubelet runs it from a file on the node.';
  if (status?.phase === 'Succeeded' || status?.phase === 'Failed') return 'A pod that has finished cannot move.';
  return metadata?.deletionTimestamp === undefined ? undefined : 'A pod that is being deleted cannot move.';
}

const plain = (kind: Verdict['kind'], text: string): Verdict => ({ kind, rank: 0, total: 0, text });

function refusal([first, ...others]: Failure[]): Verdict {
  const more = others.length > 0 ? ` (and ${others.length} more)` : '';
  return { ...plain('infeasible', `${first.detail}${more}`), cause: first.reason };
}

function decisionVerdicts({
  nodes,
  node: chosen,
  outcome,
  tied,
  plugins,
  preemption,
}: Explanation): Map<string, Verdict> {
  const best = nodes.reduce((most, node) => Math.max(most, node.total), 0);
  const decided = outcome === 'scheduled' || outcome === 'preempted';
  const victims = preemption?.candidates.find(({ node }) => node === chosen)?.victims.length;
  const verdicts = new Map<string, Verdict>();
  for (const { name, verdict, rank, total, failures } of nodes) {
    const place = plugins.length > 0 && outcome !== 'held' ? { rank, total } : {};
    const lead = total < best ? `${best - total} behind the best` : tied.length > 1 ? 'tied for first' : 'best score';
    if (name === chosen && !decided)
      verdicts.set(name, { ...plain('chosen', 'Placed here without the scheduler'), ...place });
    else if (name === chosen && victims) {
      verdicts.set(name, plain('chosen', `Chosen by preempting ${victims} ${victims === 1 ? 'pod' : 'pods'}`));
    } else if (name === chosen) {
      verdicts.set(name, { ...plain('chosen', plugins.length > 0 ? `Chosen: ${lead}` : 'Chosen'), ...place });
    } else if (verdict === 'feasible' && outcome === 'held') {
      verdicts.set(name, plain('feasible', HELD));
    } else if (verdict === 'feasible') {
      verdicts.set(name, { ...plain('feasible', plugins.length > 0 ? `Fits, ${lead}` : 'Fits'), ...place });
    } else if (failures.length > 0) verdicts.set(name, refusal(failures));
    else verdicts.set(name, plain('not-examined', 'Not examined: enough nodes had been found'));
  }
  return verdicts;
}

const verdictsByNode = perRun((run, id: string, carried: boolean): Map<string, Verdict> | undefined => {
  const pod = run.pod(id);
  if (!pod?.exists) return undefined;
  if (carried && whyFixed(pod)) return undefined;
  const explanation = carried ? undefined : explanationOf(run, id);
  // Verdicts from a decision still to come would contradict the bars beside them.
  if (explanation) return explanation.position > run.position ? undefined : decisionVerdicts(explanation);
  const failures = run.failures(id);
  const held = pod.phase === 'Pending' && pod.reason !== undefined && pod.reason !== 'Unschedulable';
  return new Map(
    run.nodes.map(({ name }, index) => [
      name,
      failures[index].length > 0 ? refusal(failures[index]) : plain('open', held ? HELD : 'Would take it'),
    ]),
  );
});

/** Judges nodes by name. It gives undefined for all when no pod is in hand. */
export function judge(run: Run, { pod, carried = false }: PodInHand): (node: string) => Verdict | undefined {
  const verdicts = pod === undefined ? undefined : verdictsByNode(run, pod, carried);
  return (node) => verdicts && (verdicts.get(node) ?? plain('absent', 'Not in the cluster when the pod was decided'));
}
