import type {
  Explanation,
  Failure,
  NodeVerdict,
  PreemptionCandidate,
  RequestLine,
  ScoreWorking,
} from '../../engine/explanation-types.ts';
import { isListedPending, pendingRemark } from '../../engine/run/listed-pending.ts';
import type { Phase, Run } from '../../engine/types.ts';
import { ANNOTATION } from '../../scenario/names.ts';
import { keyOf } from '../../scenario/objects.ts';
import { groupedBy, naturalKey, sortedBy } from '../views/order.ts';
import { perRun } from '../views/per-run.ts';
import { type PodTrouble, troubleOf } from '../views/pod-state.ts';
import { explanationOf, whyFixed } from '../views/verdicts.ts';

export { destination, openNodes, pin, unpin } from '../views/pin.ts';
export { podStatus } from '../views/status.ts';

const MAX_RANKED = 50;
const MAX_CANDIDATES = 10;
/** Past this many, rejected nodes are given by cause alone. */
const MAX_REJECTED = 6;
const MAX_CAUSES = 30;

export type RankedNode = Pick<NodeVerdict, 'name' | 'rank' | 'total' | 'scores'>;
export type RejectedNode = Pick<NodeVerdict, 'name' | 'failures'>;

/** A rule, and how many nodes fail it. A node counts under every rule that it fails. */
export interface Cause extends Pick<Failure, 'plugin' | 'reason'> {
  count: number;
}

export interface PodDetail extends Pick<Explanation, 'outcome' | 'plugins' | 'maxScore'> {
  id: string;
  name: string;
  namespace: string;
  workload: string;
  workloadKind: string;
  /** `keyOf` the object that it came from. */
  source: string;
  exists: boolean;
  phase: Phase;
  trouble: PodTrouble | undefined;
  /** Its node is. */
  unreachable: boolean;
  /** It has `podfit/ready: "false"`. */
  unreadyByChoice: boolean;
  /** Says that the file lists it as Pending, though here it has a node. */
  listedPending: string | undefined;
  node: string | undefined;
  reason: string | undefined;
  message: string | undefined;
  priority: number;
  /** Why it cannot be pinned or unpinned. */
  fixed: string | undefined;
  notes: readonly string[];
  request: RequestLine[];
  /** What it was measured to use. */
  use?: RequestLine;
  /** The node that the decision gave it; it may since have left. */
  chosen: string | undefined;
  /** The position just before the decision, unless the timeline stands there or the scheduler had no say. */
  turn: number | undefined;
  /** True while the timeline stands before its first decision. */
  undecided: boolean;
  counts: Record<NodeVerdict['verdict'] | 'tied', number>;
  /** The best nodes, with the chosen one first among its equals. */
  ranking: RankedNode[];
  /** Every rejected node, or none when there are many. */
  rejected: RejectedNode[];
  causes: Cause[];
  preemption?: { candidates: PreemptionCandidate[]; count: number; sampled: boolean };
}

const rankedOf = ({ name, rank, total, scores }: NodeVerdict): RankedNode => ({ name, rank, total, scores });
const rejectedOf = ({ name, failures }: NodeVerdict): RejectedNode => ({ name, failures });
const inNameOrder = (nodes: readonly NodeVerdict[]): NodeVerdict[] => sortedBy(nodes, ({ name }) => naturalKey(name));

const rejectedByCause = perRun((run, id: string): Map<string, { plugin: string; nodes: NodeVerdict[] }> => {
  const causes = new Map<string, { plugin: string; nodes: NodeVerdict[] }>();
  for (const node of explanationOf(run, id)?.nodes ?? []) {
    if (node.verdict !== 'infeasible') continue;
    for (const { plugin, reason } of node.failures) {
      const cause = causes.get(reason);
      if (!cause) causes.set(reason, { plugin, nodes: [node] });
      else if (cause.nodes.at(-1) !== node) cause.nodes.push(node);
    }
  }
  return causes;
});

/** Null for a pod that this run does not have. */
export function detail(run: Run, { id }: { id: string }): PodDetail | null {
  const [pod, explanation] = [run.pod(id), explanationOf(run, id)];
  if (!pod || !explanation) return null;
  const { outcome, plugins, maxScore, node: chosen, preemption, position } = explanation;
  const byVerdict = groupedBy(explanation.nodes, (node) => node.verdict);
  const [feasible, infeasible] = [byVerdict.get('feasible') ?? [], byVerdict.get('infeasible') ?? []];
  const causes = [...rejectedByCause(run, id)].map(([reason, { plugin, nodes }]) => ({
    plugin,
    reason,
    count: nodes.length,
  }));
  return {
    id,
    name: pod.name,
    namespace: pod.namespace,
    workload: pod.workload,
    workloadKind: pod.workloadKind,
    source: keyOf(pod.source),
    exists: pod.exists,
    phase: pod.phase,
    trouble: troubleOf(pod),
    unreachable: pod.node?.unreachable ?? false,
    unreadyByChoice: pod.annotations?.[ANNOTATION.ready] === 'false',
    listedPending:
      pod.node && isListedPending(pod) && (outcome === 'listed' || position < run.settled)
        ? pendingRemark(run.scenario, pod.node.name, outcome === 'listed')
        : undefined,
    node: pod.node?.name,
    reason: pod.reason,
    message: pod.message ?? explanation.message,
    priority: pod.priority,
    fixed: whyFixed(pod),
    notes: pod.notes,
    request: run.requestWorking(id),
    use: pod.use && {
      label: 'In use',
      note: pod.source.kind === 'Pod' ? 'one moment’s sample' : 'its workload’s mean',
      amounts: pod.use,
    },
    outcome,
    plugins,
    maxScore,
    chosen: chosen ?? undefined,
    turn: outcome !== 'listed' && position !== run.position ? position : undefined,
    undecided: outcome !== 'listed' && outcome !== 'held' && position >= run.position,
    counts: {
      feasible: feasible.length,
      infeasible: infeasible.length,
      'not-examined': byVerdict.get('not-examined')?.length ?? 0,
      tied: explanation.tied.length,
    },
    ranking: sortedBy(feasible, ({ name, rank }) => (name === chosen ? rank - 0.5 : rank))
      .slice(0, MAX_RANKED)
      .map(rankedOf),
    rejected: infeasible.length > MAX_REJECTED ? [] : inNameOrder(infeasible).map(rejectedOf),
    causes: sortedBy(causes, ({ count }) => count, true).slice(0, MAX_CAUSES),
    preemption: preemption && {
      candidates: preemption.candidates.slice(0, MAX_CANDIDATES),
      count: preemption.candidates.length,
      sampled: preemption.sampled,
    },
  };
}

/** The first `limit` nodes that fail one rule. */
export function rejected(
  run: Run,
  { id, reason, limit }: { id: string; reason: string; limit: number },
): RejectedNode[] {
  return inNameOrder(rejectedByCause(run, id).get(reason)?.nodes ?? [])
    .slice(0, limit)
    .map(rejectedOf);
}

export interface NodeWorking extends RankedNode {
  plugins: ScoreWorking[];
}

/** The arithmetic on `node` if it was scored, else on the chosen node, else on the best. */
export function working(run: Run, { id, node }: { id: string; node?: string }): NodeWorking | null {
  const explanation = explanationOf(run, id);
  const feasible = explanation?.nodes.filter(({ verdict }) => verdict === 'feasible') ?? [];
  const scored =
    feasible.find(({ name }) => name === node) ??
    feasible.find(({ name }) => name === explanation?.node) ??
    feasible.find(({ rank }) => rank === 1);
  return scored ? { ...rankedOf(scored), plugins: run.working(id, scored.name) } : null;
}
