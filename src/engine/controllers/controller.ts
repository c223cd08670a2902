import { podTemplateOf } from '../../scenario/objects.ts';
import type { IntOrPercent, PodSpec, PodTemplate, ScenarioObject, Workload } from '../../scenario/types.ts';
import type { Reconciler } from '../framework/reconciler.ts';
import type { PodInfo, PodOwner, PodStatus } from '../state/pod-info.ts';
import type { PodDraft } from '../state/template.ts';
import type { RolloutLimits } from '../types.ts';
import { type Blueprint, blueprintOf, type Identity } from './blueprints.ts';
import { type Injected, withInjected } from './injected.ts';
import { isSameTemplate } from './same-template.ts';
import type { World } from './world.ts';

/** A `rollout` step's limits, which stand in for the workload's own until it is next changed. */
export interface Limits {
  maxSurge?: IntOrPercent;
  maxUnavailable?: IntOrPercent;
}

/** One version of a workload's template, and the pods made from it: a ReplicaSet, or a ControllerRevision. */
export class Revision {
  readonly index: number;
  /** Undefined where only its pods are listed. */
  template: PodTemplate | undefined;
  /** How many restarts came before it, as the annotation of `kubectl rollout restart` would tell. */
  readonly restarts: number;
  blueprint: Blueprint;
  readonly pods: PodInfo[] = [];
  /** A ReplicaSet's own size, and its Deployment's size and surge when that was set. */
  size = { replicas: 0, desired: 0, max: 0 };
  active = 0;
  ready = 0;
  terminating = 0;
  /** Of the active pods, those on no node. */
  unplaced = 0;

  constructor(index: number, template: PodTemplate | undefined, restarts: number, blueprint: Blueprint) {
    this.index = index;
    this.template = template;
    this.restarts = restarts;
    this.blueprint = blueprint;
  }
}

export const controllerOfPod = ({ controller }: PodInfo): Controller | undefined =>
  controller as Controller | undefined;

/** A workload, listed or known only from its pods' owner references. */
export abstract class Controller implements PodOwner, Reconciler {
  readonly kind: string;
  readonly namespace: string;
  readonly name: string;
  source: ScenarioObject;
  /** As the scenario has it. */
  listed: Workload | undefined;
  /** As last applied. */
  applied: Workload | undefined;
  /** What its pods report as their workload. A Job takes its CronJob's. */
  id: string;
  readonly pods: PodInfo[] = [];
  /** Oldest first. One that a later step makes is there at every position, with no pods. */
  readonly revisions: Revision[] = [];
  /** The revision of its template. */
  current: Revision;
  replicas = 0;
  limits: Limits = {};
  /** Also before the step that creates it. */
  deleted = false;
  injected: Injected | undefined = undefined;
  protected readonly world: World;
  private nextOrdinal = 0;

  constructor(world: World, { kind, namespace, name, source, listed }: Identity, blueprint: Blueprint) {
    this.world = world;
    this.kind = kind;
    this.namespace = namespace;
    this.name = name;
    this.source = source;
    this.listed = listed;
    this.applied = listed;
    this.id = `${namespace}/${name}`;
    this.current = this.addRevision(listed && podTemplateOf(listed), blueprint);
  }

  /** A workload that is being deleted makes and deletes no more pods. */
  get stopped(): boolean {
    return this.deleted || this.applied?.metadata.deletionTimestamp !== undefined;
  }

  get blueprint(): Blueprint {
    return this.current.blueprint;
  }

  get scale(): PodOwner['scale'] {
    return this.replicas;
  }

  /** Whether it makes each pod only once the one before is ready. */
  get ordered(): boolean {
    return false;
  }

  /** Why it has fewer pods than it should, though none is Pending. */
  get failure(): string | undefined {
    return undefined;
  }

  /** How far a rollout may go above and below its replicas. Undefined for a kind that has no rollouts. */
  get rolloutLimits(): RolloutLimits | undefined {
    return undefined;
  }

  /** What `kubectl rollout status` says while it waits; undefined once there is nothing to wait for. */
  get waitingFor(): string | undefined {
    return undefined;
  }

  get active(): PodInfo[] {
    return this.pods.filter(({ active }) => active);
  }

  total(count: 'active' | 'ready' | 'terminating'): number {
    return this.revisions.reduce((sum, revision) => sum + revision[count], 0);
  }

  /** Makes the pods that are missing, and deletes none. */
  abstract createMissing(): void;

  abstract reconcile(): void;

  podChanged(_pod: PodInfo, _status: PodStatus): void {
    this.world.manager.wake(this);
  }

  count({ pod, active, ready, node, phase }: PodStatus, sign: number): void {
    const revision = this.revisions[pod.revision];
    if (active) revision.active += sign;
    else if (phase !== 'Gone') revision.terminating += sign;
    if (active && ready) revision.ready += sign;
    if (active && !node) revision.unplaced += sign;
  }

  nodeNameOf({ revision }: PodInfo): string | undefined {
    return this.revisions[revision].blueprint.spec.nodeName;
  }

  adopt(pod: PodInfo, revision: Revision): void {
    pod.controller = this;
    pod.revision = revision.index;
    this.pods.push(pod);
    revision.pods.push(pod);
  }

  /** Undoes the creation of its latest pod. */
  release(pod: PodInfo): void {
    this.pods.pop();
    // A rollback may have taken the revision already.
    this.revisions[pod.revision]?.pods.pop();
    if (!pod.listed) this.nextOrdinal = Math.min(this.nextOrdinal, pod.ordinal);
  }

  addRevision(template: PodTemplate | undefined, blueprint: Blueprint, restarts = 0): Revision {
    const revision = new Revision(this.revisions.length, template, restarts, blueprint);
    this.revisions.push(revision);
    this.world.journal.onRollBack(() => this.revisions.pop());
    return revision;
  }

  resize(replicas: number): void {
    this.world.journal.assign(this as Controller, 'replicas', replicas);
    this.world.manager.wake(this);
  }

  /** Takes a new template. One that it has had before brings its revision back, as a rollback does. */
  update(template: PodTemplate, restart: boolean): void {
    const { world } = this;
    const restarts = this.current.restarts + Number(restart);
    const revision =
      this.revisions.findLast(
        (one) => one.restarts === restarts && one.template && isSameTemplate(one.template, template),
      ) ?? this.addRevision(template, this.blueprintFor(template), restarts);
    world.journal.assign(this as Controller, 'current', revision);
    world.controllers.announce(this, revision);
    world.manager.wake(this);
  }

  /** As events name it: `deployment/web`. */
  get object(): string {
    return `${this.kind.toLowerCase()}/${this.name}`;
  }

  /** The next `<name>-<n>` that no pod has had. */
  protected freshName(): [name: string, ordinal: number] {
    let ordinal = this.nextOrdinal;
    while (this.world.pod(`${this.namespace}/${this.name}-${ordinal}`)) ordinal++;
    this.nextOrdinal = ordinal + 1;
    return [`${this.name}-${ordinal}`, ordinal];
  }

  /** The pod has yet to be submitted. */
  protected create(
    revision: Revision,
    name: string,
    ordinal: number,
    labels?: PodDraft['labels'],
    spec?: PodSpec,
  ): PodInfo {
    const { blueprint } = revision;
    const { annotations, owner } = blueprint;
    const pod = this.world.addPod(name, {
      namespace: this.namespace,
      labels: labels ?? blueprint.labels,
      annotations,
      owner,
      terminating: false,
      spec: spec ?? blueprint.spec,
    });
    for (const note of blueprint.notes) pod.template.note(note);
    pod.ordinal = ordinal;
    this.adopt(pod, revision);
    return pod;
  }

  retire(pod: PodInfo): void {
    if (pod.phase === 'Gone') this.world.remove(pod, 'Withdrawn', `${this.object} no longer asks for this pod`);
    else this.world.delete(pod, 'Deleted', `Deleted pod: ${pod.name}`);
  }

  private blueprintFor(template: PodTemplate): Blueprint {
    return withInjected(blueprintOf(this, template, this.revisions.length, this.world.cluster.release), this.injected);
  }
}
