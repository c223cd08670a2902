import type { Budget } from '../cluster/budgets.ts';
import type { Cluster } from '../cluster/cluster.ts';
import type { NodeInfo } from '../cluster/node-info.ts';
import type { PodInfo } from '../cluster/pod-info.ts';
import { NONE, remember } from '../collections.ts';
import { mix } from '../hash.ts';
import { ReasonTally } from './fit-error.ts';
import { type Filter, UNRESOLVABLE } from './framework.ts';
import type { Plan } from './plan.ts';
import type { Search } from './search.ts';

export interface Candidate {
  node: NodeInfo;
  /** Most important first. */
  victims: readonly PodInfo[];
  violating: readonly PodInfo[];
  /** What `CRITERIA` compare; lower is better. */
  costs: readonly number[];
}

/** What evicting from one node would achieve. With neither a candidate nor a failure, it has no pod to evict. */
export interface DryRun {
  generation: number;
  candidate: Candidate | undefined;
  failure: { filter: Filter; code: number } | undefined;
}

export type Preemption = { best: Candidate; candidates: readonly Candidate[]; sampled: boolean } | { message: string };

/** In the order of upstream's pickOneNodeForPreemption. */
export const CRITERIA = [
  'fewer disruption budget violations',
  'a lower top priority among its victims',
  'a lower sum of victims’ priorities',
  'fewer victims',
  'victims that started later',
] as const;

/** The first criterion on which two candidates differ, or -1. */
export function decidingCriterion(a: Candidate, b: Candidate): number {
  for (let index = 0; index < CRITERIA.length; index++) if (a.costs[index] !== b.costs[index]) return index;
  return -1;
}

const moreImportant = (a: PodInfo, b: PodInfo): number =>
  b.priority - a.priority || a.startTime - b.startTime || a.serial - b.serial;

function candidateOf(node: NodeInfo, victims: PodInfo[], violating: readonly PodInfo[]): Candidate {
  const [top] = victims.sort(moreImportant);
  // The offset keeps many victims of negative priority from looking cheaper than few.
  const prioritySum = victims.reduce((sum, { priority }) => sum + priority + 2 ** 31, 0);
  return {
    node,
    victims,
    violating,
    costs: [violating.length, top.priority, prioritySum, victims.length, -top.startTime],
  };
}

/** Upstream's DefaultPreemption, for one pod that a finished search found no node for. */
export class Preemptor {
  private readonly cluster: Cluster;
  private readonly search: Search;
  private readonly plan: Plan;
  private readonly pod: PodInfo;
  private readonly key: number;
  private readonly allowed = new Map<Budget, number>();

  /** `key` stands in for the real scheduler's dice. */
  constructor(cluster: Cluster, search: Search, plan: Plan, pod: PodInfo, key: number) {
    this.cluster = cluster;
    this.search = search;
    this.plan = plan;
    this.pod = pod;
    this.key = key;
  }

  /** `failed` are the nodes that the search tried; `potential` is scratch space. */
  run(failed: Int32Array, potential: Int32Array): Preemption {
    const ineligible = this.ineligibility();
    if (ineligible) return { message: ineligible };
    const { cluster, plan } = this;
    const { failedCode } = this.search;
    let count = 0;
    for (let i = 0; i < failed.length; i++) if (!(failedCode[failed[i]] & UNRESOLVABLE)) potential[count++] = failed[i];
    const { minCandidateNodesAbsolute, minCandidateNodesPercentage } = plan.profile.preemption;
    const wanted = Math.max(minCandidateNodesAbsolute, Math.trunc((count * minCandidateNodesPercentage) / 100));
    const tally = new ReasonTally();
    const candidates: Candidate[] = [];
    let best: Candidate | undefined;
    let [tried, failures] = [0, 0];
    const offset = mix(this.key, cluster.running);
    const reusable =
      plan.template.pods.length > 1 &&
      cluster.nominees.length === 0 &&
      plan.filters.every(({ filter }) => filter.local);
    const hasVictims = cluster.templates.lowestPriority < this.pod.priority;
    for (; hasVictims && tried < count && !(candidates.length >= wanted && best?.violating.length === 0); tried++) {
      const { candidate, failure } = this.dryRun(cluster.nodes[potential[(offset + tried) % count]], reusable);
      if (failure) {
        tally.addFailure(failure.filter, failure.code);
        failures++;
      } else if (candidate) {
        candidates.push(candidate);
        if (!best || this.compare(candidate, best) < 0) best = candidate;
      }
    }
    if (best) return { best, candidates, sampled: tried < count };
    tally.add('No preemption victims found for incoming pod', count - failures);
    tally.add('Preemption is not helpful for scheduling', cluster.order.length - count);
    return { message: tally.message(cluster.order.length) };
  }

  /** Negative when `a` is the better. */
  compare(a: Candidate, b: Candidate): number {
    const criterion = decidingCriterion(a, b);
    if (criterion >= 0) return a.costs[criterion] - b.costs[criterion];
    const { nodeKeys } = this.cluster;
    return mix(this.key, nodeKeys[a.node.index]) - mix(this.key, nodeKeys[b.node.index]);
  }

  private ineligibility(): string | undefined {
    const { spec, status, priority } = this.pod;
    if (spec.preemptionPolicy === 'Never') return 'not eligible due to preemptionPolicy=Never.';
    const node = status?.nominatedNode;
    if (!node?.present || this.search.failedCode[node.index] & UNRESOLVABLE) return undefined;
    const waiting = node.pods.some((other) => other.template.terminating && other.priority < priority);
    return waiting ? 'not eligible due to a terminating pod on the nominated node.' : undefined;
  }

  private dryRun(node: NodeInfo, reusable: boolean): DryRun {
    const known = reusable ? this.plan.dryRuns?.[node.index] : undefined;
    if (known?.generation === node.generation) return known;
    const lower = node.pods.filter(({ priority }) => priority < this.pod.priority).sort(moreImportant);
    const violating = this.violating(lower);
    const result = this.selectVictimsOnNode(node, lower, violating ?? NONE);
    // What a budget allows changes with pods on other nodes.
    if (reusable && !violating) {
      this.plan.dryRuns ??= new Array(this.cluster.nodes.length);
      this.plan.dryRuns[node.index] = result;
    }
    return result;
  }

  /** The pods whose eviction, in this order, would break a budget; undefined if no budget covers any. */
  private violating(pods: readonly PodInfo[]): PodInfo[] | undefined {
    if (this.cluster.budgets.all.length === 0) return undefined;
    const spent = new Map<Budget, number>();
    const violating = pods.filter(({ template }) => {
      let violates = false;
      for (const budget of this.cluster.budgets.covering(template)) {
        if (budget.selectsAll || Object.keys(template.labels).length === 0) continue;
        const used = (spent.get(budget) ?? 0) + 1;
        spent.set(budget, used);
        if (used > remember(this.allowed, budget, () => budget.disruptionsAllowed)) violates = true;
      }
      return violates;
    });
    return spent.size ? violating : undefined;
  }

  /** Takes out every pod of lower priority, then puts back all that it can, those under a budget first. */
  private selectVictimsOnNode(node: NodeInfo, lower: readonly PodInfo[], violating: readonly PodInfo[]): DryRun {
    const { cluster, search, plan, pod } = this;
    const result: DryRun = { generation: node.generation, candidate: undefined, failure: undefined };
    if (lower.length === 0) return result;
    for (const other of lower) cluster.remove(other);
    if (!search.passes(plan, pod, node)) {
      result.failure = {
        filter: plan.filters[search.failedFilter[node.index]].filter,
        code: search.failedCode[node.index],
      };
      for (const other of lower) cluster.add(other, node);
      return result;
    }
    const victims: PodInfo[] = [];
    for (const other of violating.length ? [...violating, ...lower.filter((one) => !violating.includes(one))] : lower) {
      cluster.add(other, node);
      if (search.passes(plan, pod, node)) continue;
      cluster.remove(other);
      victims.push(other);
    }
    for (const victim of victims) cluster.add(victim, node);
    if (victims.length)
      result.candidate = candidateOf(
        node,
        victims,
        violating.filter((one) => victims.includes(one)),
      );
    return result;
  }
}
