// A run as its readers see it: its nodes, pods, steps and verdict.
import type { Amounts } from '../scenario/quantity.ts';
import type {
  Annotations,
  Check,
  KubernetesVersion,
  Labels,
  NodeCondition,
  OwnerReference,
  PodSpec,
  Problem,
  Scenario,
  ScenarioObject,
  Step,
  Taint,
} from '../scenario/types.ts';
import type { Explanation, Failure, RequestLine, ScoreWorking } from './explanation-types.ts';
import type { ResolvedNode } from './resolved-node.ts';
import type { Autoscaling, ScalingAction } from './scaling-types.ts';

export interface Progress {
  done: number;
  total: number;
}

/** Long work that pauses often, so that a worker can report progress and give way to a newer edit. */
export type Task<Result> = Generator<Progress, Result, void>;

/** A node as it stands at the run's position. */
export interface NodeState {
  readonly name: string;
  readonly labels: Labels;
  /** What the kubelet made of it at the start: its source object, capacity and the way to allocatable. */
  readonly resolved: ResolvedNode;
  readonly allocatable: Amounts;
  /** The scheduler's totals, `pods` included. Built on each read. */
  readonly requested: Amounts;
  /** With those that conditions and a cordon bring. */
  readonly taints: readonly Taint[];
  readonly conditions: readonly NodeCondition[];
  readonly unschedulable: boolean;
  /** False once it is removed, or before it is added. */
  readonly present: boolean;
  /** Its kubelet has stopped reporting. */
  readonly unreachable: boolean;
  /** In no particular order. */
  readonly pods: readonly PodState[];
  /** Changes whenever the node or its pods do, and never repeats. */
  readonly generation: number;
}

export type Phase = 'Running' | 'Pending' | 'Gone';

/** A pod as it stands at the run's position. */
export interface PodState {
  /** `namespace/name`. */
  readonly id: string;
  readonly name: string;
  readonly namespace: string;
  /** The Pod or workload that it came from. */
  readonly source: ScenarioObject;
  /** `namespace/name` of its top-most owner, listed or not; its own id if it has none. */
  readonly workload: string;
  readonly workloadKind: string;
  readonly owner: OwnerReference | undefined;
  readonly labels: Labels;
  readonly annotations: Annotations | undefined;
  /** After defaulting and admission. Its `nodeName` means nothing: read `node`. */
  readonly spec: PodSpec;
  /** The effective request, without `pods`. */
  readonly requests: Amounts;
  /** The CPU and memory that it was measured to use; for a pod made in the run, its workload's mean. */
  readonly use: Amounts | undefined;
  readonly priority: number;
  /** What Podfit assumed for this pod, or does not model. */
  readonly notes: readonly string[];
  /** False before the event that creates it. */
  readonly exists: boolean;
  /** `Running` means on a node, whether or not it is ready there. */
  readonly phase: Phase;
  readonly ready: boolean;
  /** Deleted, but still there: within its grace period, or stuck on an unreachable node. */
  readonly terminating: boolean;
  readonly node: NodeState | null;
  /** Kubernetes' word for why it is Pending, Gone or not ready: Unschedulable, Preempted, FailedAttachVolume. */
  readonly reason: string | undefined;
  /** For an unschedulable pod, the FailedScheduling text to the letter. */
  readonly message: string | undefined;
}

/** One thing that happened, in the words of `kubectl get events`. */
export interface RunEvent {
  /** The run's position just after it. */
  position: number;
  /** Index into `steps`, or -1 before the first. */
  step: number;
  type: 'Normal' | 'Warning';
  reason: string;
  /** `pod/web-1`, `node/general-0`. */
  object: string;
  message: string;
  pod?: string;
  node?: string;
}

export interface StepResult {
  step: Step;
  /** Such as `drain general-0`. */
  title: string;
  /** The positions before and after it. */
  start: number;
  end: number;
  /** `blocked`: a drain was refused. `stalled`: a rollout cannot finish. `error`: it names something absent. */
  outcome: 'done' | 'blocked' | 'stalled' | 'error';
  message: string;
  /** All that held up a blocked drain or upgrade. */
  blockers?: Blocker[];
  /** The rollouts that it left unfinished, as they stood at its end. */
  rollouts?: RolloutState[];
}

/** One reason why a node cannot be emptied. */
export interface Blocker {
  node: string;
  /** Ids of the pods that stay for this reason. */
  pods: string[];
  /** The id of the PodDisruptionBudget, if it is one. */
  budget?: string;
  message: string;
}

/** How many pods a rollout may add above its replicas, and how many may be unavailable. */
export interface RolloutLimits {
  strategy: 'RollingUpdate' | 'Recreate' | 'OnDelete' | 'BlueGreen';
  maxSurge: number;
  maxUnavailable: number;
}

/** A set of one workload's pods, by state. Terminating ones are not among the others. */
export interface PodCounts {
  ready: number;
  /** On a node, but not ready. */
  unready: number;
  pending: number;
  /** Turned away by a quota, a LimitRange or a kubelet. */
  refused: number;
  terminating: number;
}

export interface RolloutState extends RolloutLimits {
  workload: string;
  replicas: number;
  /** The pods of the latest template, and those of all earlier ones. */
  updated: PodCounts;
  old: PodCounts;
  /** What `kubectl rollout status` prints. */
  status: string;
  /** What holds it up, in a sentence. */
  cause: string;
}

export interface WorkloadState extends PodCounts {
  id: string;
  kind: string;
  /** How many pods it wants; for a DaemonSet, how many it has. */
  replicas: number;
  /** Set while it has pods of an earlier template, or its last rollout has not finished. */
  rollout?: RolloutState;
  /** The bounds of its HorizontalPodAutoscaler or ScaledObject, with that object's key. */
  autoscaler?: { object: string; min: number; max: number };
  /** Why it lacks pods though none is Pending: a failed Job, or a StatefulSet's pod that is stuck terminating. */
  failure?: string;
  /** What Podfit assumes of its new pods, such as an injected sidecar. */
  notes: readonly string[];
}

/** A PodDisruptionBudget's status, as its controller would work it out. */
export interface BudgetState {
  id: string;
  expectedPods: number;
  desiredHealthy: number;
  currentHealthy: number;
  disruptionsAllowed: number;
  /** Why it allows nothing, if it does not. */
  message?: string;
}

/** A ResourceQuota's limits on pods, by its own names such as `requests.cpu`, in the units of `Amounts`. */
export interface QuotaState {
  id: string;
  hard: Amounts;
  used: Amounts;
}

export interface CheckResult {
  check: Check;
  title: string;
  passed: boolean;
  /** It has not passed, but only because of pods whose fate Podfit cannot tell. */
  unknown?: true;
  /** What was found. */
  message: string;
}

/** `unknown` is "cannot tell": something that Podfit left out could change the answer. A failure outranks it. */
export type Verdict = 'passed' | 'failed' | 'unknown';

/** One thing that keeps a run from passing. */
export interface Reason {
  verdict: Exclude<Verdict, 'passed'>;
  message: string;
  /** What it concerns: an index into `steps` or `checks`, or an object such as `Job default/train`. */
  step?: number;
  check?: number;
  object?: string;
  /** The name by which `spec.ignore` accepts it. */
  unmodelled?: string;
  /** It stands for `spec.leftOut`. */
  leftOut?: true;
}

/** A finished run, with a position that moves over its events. It starts at the end. */
export interface Run {
  readonly scenario: Scenario;
  readonly version: KubernetesVersion;
  /** The number of events; positions go from 0 to this. */
  readonly length: number;
  /** Where the first step starts. */
  readonly settled: number;
  readonly position: number;
  readonly steps: readonly StepResult[];
  readonly checks: readonly CheckResult[];
  /** Assumptions made, things not modelled or not expressible in this version, and faulty steps. */
  readonly problems: readonly Problem[];
  readonly verdict: Verdict;
  /** Failures first; none if it passed. */
  readonly reasons: readonly Reason[];
  seek(position: number): void;
  /** Seconds of simulated time at the position. */
  readonly clock: number;
  /** These four give plain data, as of the position. A pod with no controller is no workload here. */
  workloads(): WorkloadState[];
  workload(id: string): WorkloadState | undefined;
  /** With a pod's id, only those that cover it. */
  budgets(pod?: string): BudgetState[];
  quotas(): QuotaState[];
  /** The rollouts that edits to imported workloads began, and that were still unfinished at the end. */
  readonly stalledEdits: readonly RolloutState[];
  /** Undefined unless the scenario has a node autoscaler. */
  readonly autoscaling: Autoscaling | undefined;
  /** Every node that is ever present, in name order. */
  readonly nodes: readonly NodeState[];
  /** Every pod that ever exists, in order of creation. */
  readonly pods: readonly PodState[];
  node(name: string): NodeState | undefined;
  pod(id: string): PodState | undefined;
  /** The events between two positions. */
  events(from: number, to: number): RunEvent[];
  /** The pod's latest decision up to the position, else its first. Leaves the position alone. */
  explain(id: string): Explanation;
  /** The arithmetic of that decision's scores on one feasible node. */
  working(id: string, node: string): ScoreWorking[];
  /** How the pod's effective request comes about; the last line is the result. */
  requestWorking(id: string): RequestLine[];
  /** For each node in `nodes`, the rules that would keep this pod off it at the position, its own share aside. */
  failures(id: string): Failure[][];
}

export interface NodeResult {
  name: string;
  capacity: Amounts;
  allocatable: Amounts;
  requested: Amounts;
}

export interface PodResult {
  id: string;
  phase: Phase;
  node: string | null;
  /** Set only on a Running pod that is not ready, or that is terminating. */
  ready?: false;
  terminating?: true;
  reason?: string;
  message?: string;
  /** Ids of its victims. */
  preempted?: string[];
  notes?: readonly string[];
}

/** The library's result: the cluster at the end of the run. */
export interface Simulation {
  verdict: Verdict;
  reasons: readonly Reason[];
  nodes: NodeResult[];
  /** Each pod once; those that the scheduler placed are in the order in which it placed them. */
  pods: PodResult[];
  /** The node autoscalers' actions, in order. */
  scaling: ScalingAction[];
  steps: readonly StepResult[];
  checks: readonly CheckResult[];
  problems: readonly Problem[];
  explain(id: string): Explanation;
  run: Run;
}
