import type { Amounts } from '../../scenario/quantity.ts';
import type { Annotations, Labels, OwnerReference, PodSpec, ScenarioObject } from '../../scenario/types.ts';
import type { Explanation } from '../explanation-types.ts';
import type { Phase, PodState } from '../types.ts';
import type { Backlog } from './backlog.ts';
import type { NodeInfo } from './node-info.ts';
import type { Template } from './template.ts';

/** What the rest of the engine needs of a pod's controller. */
export interface PodOwner {
  /** `namespace/name` of the top-most owner. */
  readonly id: string;
  readonly kind: string;
  /** The workload, or where it is not listed, one of its ReplicaSets or pods. */
  readonly source: ScenarioObject;
  /** Every pod that it has had, in order of creation. */
  readonly pods: readonly PodInfo[];
  readonly deleted: boolean;
  /** The replicas that its scale subresource gives: `none` if it has no such thing, `unknown` for a custom kind. */
  readonly scale: number | 'none' | 'unknown';
}

/** One state of a pod. States form a chain, so that any of them can be undone. */
export class PodStatus {
  readonly pod: PodInfo;
  readonly previous: PodStatus | undefined;
  readonly phase: Phase;
  readonly node: NodeInfo | null;
  /** A terminating pod has a template of its own, since some selectors no longer count it. */
  template: Template;
  ready = false;
  /** Set when this state is the answer to "where does it go?". */
  outcome: Explanation['outcome'] | undefined = undefined;
  reason: string | undefined = undefined;
  message: string | undefined = undefined;
  /** The run's position just after it; 0 for what was so from the start. */
  position = 0;
  clock = 0;
  /** Where the scheduler's search began: upstream's nextStartNodeIndex. */
  searchStart = 0;
  /** Each has an event just before this one. */
  victims: readonly PodInfo[] | undefined = undefined;
  nominatedNode: NodeInfo | undefined = undefined;
  /** Gone, but a replacement would only meet the same end, so it keeps its place among the replicas. */
  irreplaceable = false;
  /** The equal pods with which it waits for a node, or for room in a quota. */
  backlog: Backlog | undefined = undefined;

  constructor(pod: PodInfo, phase: Phase, node: NodeInfo | null) {
    this.pod = pod;
    this.previous = pod.latest;
    this.phase = phase;
    this.node = node;
    this.template = pod.template;
  }

  /** Whether the pod fills one of its controller's places. */
  get active(): boolean {
    return this.phase === 'Gone' ? this.irreplaceable : !this.template.terminating;
  }

  /** For a pod on a node, the state that put it there. */
  get placement(): PodStatus {
    let status: PodStatus = this;
    while (!status.outcome && status.previous) status = status.previous;
    return status;
  }

  because(reason: string, message?: string): this {
    this.reason = reason;
    this.message = message;
    return this;
  }

  as(outcome: Explanation['outcome']): this {
    this.outcome = outcome;
    return this;
  }
}

/** Later than any listed start time. */
const NOW = 1e14;

export class PodInfo implements PodState {
  readonly name: string;
  /** Its place in the order of creation. */
  readonly serial: number;
  /** At the run's position. */
  template: Template;
  controller: PodOwner | undefined = undefined;
  /** Its place among its workload's replicas: with the seed, what breaks its ties whatever it is called. */
  ordinal = 0;
  /** Which of its controller's revisions it was made from. */
  revision = 0;
  /** The node that a DaemonSet made it for. */
  target: NodeInfo | undefined = undefined;
  /** At the run's position; undefined before it is created. */
  status: PodStatus | undefined = undefined;
  /** At the end of the run. */
  latest: PodStatus | undefined = undefined;
  /** Where it is counted. Differs from `status.node` only within a dry run. */
  node: NodeInfo | null = null;
  /** Set when it first has a node. */
  use: Amounts | undefined = undefined;
  /** The earlier and the later pod of the same name. */
  predecessor: PodInfo | undefined = undefined;
  successor: PodInfo | undefined = undefined;
  /** Undefined for a pod that its controller made. */
  readonly object: ScenarioObject | undefined;
  private knownId: string | undefined = undefined;
  private listedStart: number | undefined = undefined;

  constructor(serial: number, name: string, template: Template, object: ScenarioObject | undefined) {
    this.name = name;
    this.serial = serial;
    this.object = object;
    this.template = template;
  }

  /** Made on first use: most runs need it only for their results. */
  get id(): string {
    this.knownId ??= `${this.template.namespace}/${this.name}`;
    return this.knownId;
  }
  get source(): ScenarioObject {
    return this.object ?? (this.controller as PodOwner).source;
  }
  /** Whether it is a Pod in the scenario, rather than one that a controller made. */
  get listed(): boolean {
    return this.object !== undefined;
  }
  get namespace(): string {
    return this.template.namespace;
  }
  get workload(): string {
    return this.controller?.id ?? this.id;
  }
  get workloadKind(): string {
    return this.controller?.kind ?? 'Pod';
  }
  get owner(): OwnerReference | undefined {
    return this.template.draft.owner;
  }
  get labels(): Labels {
    return this.template.labels;
  }
  get annotations(): Annotations | undefined {
    return this.template.draft.annotations;
  }
  get spec(): PodSpec {
    return this.template.spec;
  }
  get requests(): Amounts {
    return this.template.demand.requests;
  }
  get priority(): number {
    return this.template.priority;
  }
  get notes(): readonly string[] {
    return this.template.notes;
  }
  get exists(): boolean {
    return this.status !== undefined && this.successor?.status === undefined;
  }
  get phase(): Phase {
    return this.status?.phase ?? 'Gone';
  }
  get ready(): boolean {
    return this.status?.ready ?? false;
  }
  get terminating(): boolean {
    return this.template.terminating && this.phase !== 'Gone';
  }
  get active(): boolean {
    return this.status?.active ?? false;
  }
  get reason(): string | undefined {
    return this.status?.reason;
  }
  get message(): string | undefined {
    return this.lastAttempt?.message;
  }

  /** Its state, or the later failure of an equal pod that was tried again on behalf of both. */
  get lastAttempt(): PodStatus | undefined {
    const { status } = this;
    const shared = status?.backlog?.failure;
    return status && shared && shared.position > status.position ? shared : status;
  }

  /** The clock when it was created. */
  get createdAt(): number {
    let status = this.status;
    while (status?.previous) status = status.previous;
    return status?.clock ?? 0;
  }

  /** Orders running pods by age. */
  get startTime(): number {
    const position = this.status?.placement.position ?? 0;
    if (position > 0 || this.object?.kind !== 'Pod') return NOW + position;
    this.listedStart ??= Date.parse(this.object.status?.startTime ?? '') || NOW;
    return this.listedStart;
  }
}

export const bySerial = (a: PodInfo, b: PodInfo): number => a.serial - b.serial;
