import type { Explanation, Failure, NodeVerdict, PreemptionCandidate, ScoreWorking } from '../explanation-types.ts';
import type { Cluster } from '../state/cluster.ts';
import type { NodeInfo } from '../state/node-info.ts';
import type { PodInfo } from '../state/pod-info.ts';
import { nomineesOn, withPodsOn } from './filters.ts';
import { narrowedReason } from './fit-error.ts';
import type { Plan, PlannedScorer } from './plan.ts';
import { CRITERIA, decidingCriterion } from './preemption.ts';
import type { Scheduler } from './scheduler.ts';
import type { Candidate } from './victims.ts';

/** Every rule that the node fails. */
export function failuresOn({ release }: Cluster, plan: Plan, node: NodeInfo): Failure[] {
  const { rejection, narrowed } = plan;
  const failures: Failure[] = rejection ? [{ ...rejection, reported: true }] : [];
  const ruledOutBy = narrowed?.nodes.includes(node.index) === false ? narrowed.plugins.at(-1) : undefined;
  if (ruledOutBy) {
    const detail = narrowed?.detail ?? '';
    failures.push({
      plugin: ruledOutBy,
      reason: narrowedReason(plan),
      cause: 'rule',
      detail,
      reported: !rejection && release.scheduler.reportsRuledOutNodes,
    });
  }
  let failedGroup = -1;
  for (const { plugin, group, filter } of plan.filters) {
    const code = plugin === ruledOutBy ? 0 : filter.check(node.index);
    if (code === 0) continue;
    const reported = release.scheduler.reportsEveryFilter ? !rejection && group !== failedGroup : failures.length === 0;
    for (const finding of filter.describe(node, code)) failures.push({ plugin, ...finding, reported });
    failedGroup = group;
  }
  return failures;
}

/** Repeats one decision on the cluster as it stands, and keeps each node's failures and scores. */
export class Explainer {
  private readonly scheduler: Scheduler;
  private readonly pod: PodInfo;
  private readonly plan: Plan;
  private readonly feasible: Int32Array;
  private readonly examined = new Set<number>();

  /** Without a `start` for the search, every node is examined. */
  constructor(scheduler: Scheduler, pod: PodInfo, start: number | undefined) {
    const { plain } = scheduler;
    this.scheduler = scheduler;
    this.pod = pod;
    this.plan = scheduler.planOf(pod.template);
    const { candidates } = this.plan;
    const { nodes, count, examined } =
      start === undefined
        ? plain.phases.findNodesThatPassFilters(this.plan, pod, 0, candidates.length)
        : plain.findNodesThatFitPod(this.plan, pod, start);
    this.feasible = nodes.slice(0, count);
    for (let step = 0; step < examined; step++)
      this.examined.add(candidates[((start ?? 0) + step) % candidates.length]);
    // A node that PreFilter ruled out is known to fail without being tried.
    const tried = new Set(candidates);
    for (const node of scheduler.cluster.order) if (!tried.has(node)) this.examined.add(node);
  }

  explain(): Pick<Explanation, 'nodes' | 'plugins' | 'maxScore' | 'tied'> {
    const { cluster } = this.scheduler;
    const verdicts = new Map<number, NodeVerdict>();
    for (const { index, name, present } of cluster.nodesByName) {
      if (present) verdicts.set(index, { name, verdict: 'not-examined', scores: {}, total: 0, rank: 0, failures: [] });
    }
    const verdictOf = (node: number): NodeVerdict => verdicts.get(node) as NodeVerdict;
    const feasible = Array.from(this.feasible, verdictOf);
    for (const verdict of feasible) verdict.verdict = 'feasible';
    for (const node of this.examined) {
      if (verdictOf(node).verdict === 'feasible') continue;
      const failures = failuresOn(cluster, this.plan, cluster.nodes[node]);
      verdictOf(node).verdict = 'infeasible';
      verdictOf(node).failures = failures.length ? failures : this.failuresWithNominees(cluster.nodes[node]);
    }
    const scorers = this.scorers();
    for (const { plugin, weight, scorer } of scorers) {
      for (const [i, node] of this.feasible.entries()) {
        feasible[i].scores[plugin] = scorer.score(node) * weight;
        feasible[i].total += feasible[i].scores[plugin];
      }
    }
    const ranked = feasible.sort((a, b) => b.total - a.total);
    for (const [place, verdict] of ranked.entries()) {
      verdict.rank = verdict.total === ranked[place - 1]?.total ? ranked[place - 1].rank : place + 1;
    }
    const nodes = [...verdicts.values()];
    const best = nodes.filter(({ rank }) => rank === 1).map(({ name }) => name);
    const plugins = scorers.map(({ plugin, weight }) => ({ name: plugin, weight }));
    return { nodes, plugins, maxScore: cluster.release.scheduler.maxScore, tied: best.length > 1 ? best : [] };
  }

  working(node: NodeInfo): ScoreWorking[] {
    if (!this.feasible.includes(node.index)) return [];
    return this.scorers().map(({ plugin, weight, scorer }) => {
      const normalised = scorer.score(node.index);
      const { raw, lines, normalising } = scorer.working(node);
      return {
        plugin,
        raw,
        normalised,
        weight,
        weighted: normalised * weight,
        lines: normalising ? [...lines, { ...normalising, value: normalised }] : lines,
      };
    });
  }

  /** For a pod that found no feasible node. */
  preemption(): (Explanation['preemption'] & { tied: string[] }) | undefined {
    const result = this.scheduler.plain.postFilter(this.plan, this.pod).preemption;
    if (!result || !('best' in result)) return undefined;
    const ranked = result.candidates.toSorted(result.compare);
    const tied = ranked.filter((one) => decidingCriterion(one, result.best) < 0).map(({ node }) => node.name);
    return {
      candidates: ranked.map((one) => describeCandidate(one, ranked)),
      sampled: result.sampled,
      tied: tied.length > 1 ? tied : [],
    };
  }

  private scorers(): PlannedScorer[] {
    const scorers = this.feasible.length ? this.plan.scorers() : [];
    for (const { scorer } of scorers) scorer.preScore?.(this.feasible, this.feasible.length);
    return scorers;
  }

  private failuresWithNominees(node: NodeInfo): Failure[] {
    const { cluster } = this.scheduler;
    const nominees = nomineesOn(cluster, node, this.pod);
    const failures = withPodsOn(cluster, node, nominees, () => failuresOn(cluster, this.plan, node));
    const names = nominees.map(({ name }) => name).join(', ');
    return failures.map((failure) => ({
      ...failure,
      detail: `${failure.detail}, counting ${names}, nominated for it`,
    }));
  }
}

function describeCandidate(candidate: Candidate, [best, runnerUp]: Candidate[]): PreemptionCandidate {
  const { node, victims, violating } = candidate;
  const rival = candidate === best ? runnerUp : best;
  const criterion = rival ? CRITERIA[decidingCriterion(candidate, rival)] : undefined;
  let verdict = 'The only node where evicting pods makes room.';
  if (rival && !criterion)
    verdict = `Equal to ${rival.node.name} in every respect: the real scheduler picks at random.`;
  else if (rival)
    verdict =
      candidate === best ? `Beats ${rival.node.name} with ${criterion}.` : `${rival.node.name} has ${criterion}.`;
  return {
    node: node.name,
    victims: victims.map((pod) => ({ id: pod.id, priority: pod.priority, violatesBudget: violating.includes(pod) })),
    budgetViolations: violating.length,
    highestPriority: victims[0].priority,
    prioritySum: victims.reduce((sum, { priority }) => sum + priority, 0),
    verdict,
  };
}
