import type { KubernetesVersion, Problem, Scenario } from '../../scenario/types.ts';
import type { Controller } from '../controllers/controller.ts';
import type { World } from '../controllers/world.ts';
import type { Explanation, Failure, RequestLine, ScoreWorking } from '../explanation-types.ts';
import type { Autoscaling } from '../scaling-types.ts';
import { Explainer, failuresOn } from '../scheduler/explain.ts';
import type { NodeInfo } from '../state/node-info.ts';
import { type PodInfo, PodStatus } from '../state/pod-info.ts';
import { requestWorking } from '../state/request-working.ts';
import type {
  BudgetState,
  CheckResult,
  QuotaState,
  Reason,
  RolloutState,
  Run,
  RunEvent,
  StepResult,
  Verdict,
  WorkloadState,
} from '../types.ts';
import { judgeChecks } from './checks.ts';
import { noticeOf } from './events.ts';
import { listedPendingProblems } from './listed-pending.ts';
import { managedNodeGroupProblems } from './managed-node-group.ts';
import { podProblems } from './pod-problems.ts';
import { budgetStates, quotaStates, rolloutState, workloadStates } from './status.ts';
import { unlistedNodePools, unmodelledProblems } from './unmodelled.ts';
import { reasonsOf, verdictOf } from './verdict.ts';

/** The outcomes that came from a search, which an explanation repeats from the same start. */
const SEARCHED: readonly (Explanation['outcome'] | undefined)[] = ['scheduled', 'preempted', 'unschedulable'];

/** A run stores only what happened. Everything else is worked out again by going back to the moment. */
export class FinishedRun implements Run {
  readonly scenario: Scenario;
  readonly steps: readonly StepResult[];
  readonly checks: readonly CheckResult[];
  readonly problems: readonly Problem[];
  readonly reasons: readonly Reason[];
  readonly verdict: Verdict;
  readonly stalledEdits: readonly RolloutState[];
  readonly world: World;
  readonly autoscaling: Autoscaling | undefined;
  /** Going back to a decision can be a long way, and the page asks about the same one on each move of the timeline. */
  private recent: { decision: PodStatus; explanation: Explanation; working: ScoreWorking[] } | undefined;

  constructor(
    scenario: Scenario,
    world: World,
    steps: readonly StepResult[],
    edited: readonly Controller[],
    autoscaling?: Autoscaling,
  ) {
    for (const problem of unlistedNodePools(scenario, world)) world.report(problem);
    const problems = [...world.problems];
    this.scenario = scenario;
    this.world = world;
    this.autoscaling = autoscaling;
    this.steps = steps;
    this.stalledEdits = edited.filter((one) => world.controllers.rollingOut.includes(one)).map(rolloutState);
    this.checks = judgeChecks(world, scenario.spec.checks, problems);
    this.problems = [
      ...problems,
      ...listedPendingProblems(scenario, world.listedPending, this.settled),
      ...unmodelledProblems(scenario, world.pods),
      ...managedNodeGroupProblems(world),
      ...podProblems(world.pods),
    ];
    this.reasons = reasonsOf(this);
    this.verdict = verdictOf(this.reasons);
  }

  get version(): KubernetesVersion {
    return this.world.cluster.release.version;
  }
  get length(): number {
    return this.world.journal.events.length;
  }
  get settled(): number {
    return this.steps[0]?.start ?? this.length;
  }
  get position(): number {
    return this.world.journal.position;
  }
  get nodes(): readonly NodeInfo[] {
    return this.world.cluster.nodesByName;
  }
  get pods(): readonly PodInfo[] {
    return this.world.pods;
  }

  get clock(): number {
    return this.world.clock.now;
  }

  workloads(): WorkloadState[] {
    return workloadStates(this.world);
  }

  workload(id: string): WorkloadState | undefined {
    return workloadStates(this.world, id)[0];
  }

  budgets(pod?: string): BudgetState[] {
    const { budgets } = this.world.cluster;
    return budgetStates(pod === undefined ? budgets.all : budgets.covering(this.known(pod).template));
  }

  quotas(): QuotaState[] {
    return quotaStates(this.world);
  }

  seek(position: number): void {
    this.world.journal.seek(position);
  }

  node(name: string): NodeInfo | undefined {
    return this.world.cluster.node(name);
  }

  pod(id: string): PodInfo | undefined {
    return this.world.pod(id);
  }

  events(from: number, to: number): RunEvent[] {
    const first = Math.max(0, from);
    return this.world.journal.events.slice(first, Math.max(0, to)).map((event, index) => ({
      position: first + index + 1,
      step: this.steps.findLastIndex(({ start }) => start <= first + index),
      ...(event instanceof PodStatus ? noticeOf(event) : event),
    }));
  }

  explain(id: string): Explanation {
    if (this.recent?.decision === this.decisionOf(this.known(id))) return this.recent.explanation;
    return this.revisit(id, (explainer, decision) => {
      const { outcome = 'held', node, message, victims } = decision;
      const explanation: Explanation = {
        pod: id,
        outcome,
        position: this.position,
        node: node?.name ?? null,
        message,
        ...explainer.explain(),
      };
      const working = node ? explainer.working(node) : [];
      const found = victims && explainer.preemption();
      if (found)
        Object.assign(explanation, {
          tied: found.tied,
          preemption: { candidates: found.candidates, sampled: found.sampled },
        });
      if (SEARCHED.includes(outcome)) this.recent = { decision, explanation, working };
      return explanation;
    });
  }

  working(id: string, name: string): ScoreWorking[] {
    const node = this.node(name);
    const { decision, working } = this.recent ?? {};
    if (working && decision === this.decisionOf(this.known(id)) && decision.node === node) return working;
    return node ? this.revisit(id, (explainer) => explainer.working(node)) : [];
  }

  requestWorking(id: string): RequestLine[] {
    return requestWorking(this.known(id).template);
  }

  failures(id: string): Failure[][] {
    const { cluster, loop } = this.world;
    const pod = this.known(id);
    return this.lifting(pod, () => {
      const plan = loop.scheduler.planOf(pod.template);
      return cluster.nodesByName.map((node) => failuresOn(cluster, plan, node));
    });
  }

  private known(id: string): PodInfo {
    const pod = this.pod(id);
    if (!pod) throw new RangeError(`There is no pod ${id} in this run.`);
    return pod;
  }

  /** The latest decision up to the position, else the first after it. */
  private decisionOf({ latest, status: current, lastAttempt }: PodInfo): PodStatus {
    if (lastAttempt && lastAttempt !== current) return lastAttempt;
    let decision = latest as PodStatus;
    for (let status = latest; status; status = status.previous) {
      if (!status.outcome) continue;
      decision = status;
      if (status.position <= this.position) break;
    }
    return decision;
  }

  private revisit<Result>(id: string, read: (explainer: Explainer, decision: PodStatus) => Result): Result {
    const [pod, { position }] = [this.known(id), this];
    const decision = this.decisionOf(pod);
    const searched = SEARCHED.includes(decision.outcome);
    if (searched || decision.outcome === 'direct') this.seek(decision.position - 1 - (decision.victims?.length ?? 0));
    try {
      return this.lifting(pod, () =>
        read(new Explainer(this.world.loop.scheduler, pod, searched ? decision.searchStart : undefined), decision),
      );
    } finally {
      this.seek(position);
    }
  }

  /** Looks at the cluster without the pod in it. */
  private lifting<Result>(pod: PodInfo, read: () => Result): Result {
    const [{ cluster }, { node }] = [this.world, pod];
    cluster.move(pod, null);
    try {
      return read();
    } finally {
      cluster.move(pod, node);
    }
  }
}
