import { LIMITS } from '../../scenario/limits.ts';
import { ANNOTATION } from '../../scenario/names.ts';
import { remember } from '../../scenario/remember.ts';
import type { Labels, Problem, ScenarioObject } from '../../scenario/types.ts';
import { Admission, refusalMessage } from '../apiserver/admission.ts';
import { Quotas } from '../apiserver/resource-quota.ts';
import { TooLarge } from '../errors.ts';
import type { ResolvedNode } from '../kubelet/nodes.ts';
import type { Scheduler } from '../scheduler/scheduler.ts';
import type { Catalog } from '../state/catalog.ts';
import { Clock } from '../state/clock.ts';
import type { Cluster } from '../state/cluster.ts';
import { Journal, type Mark, type Notice, START } from '../state/journal.ts';
import type { NodeInfo, NodeSettings } from '../state/node-info.ts';
import { bySerial, PodInfo, PodStatus } from '../state/pod-info.ts';
import { PodList } from '../state/pod-list.ts';
import { isIndexed, swapObject } from '../state/swap-object.ts';
import type { PodDraft, Template } from '../state/template.ts';
import type { Task } from '../types.ts';
import { AttachDetachController } from './attach-detach.ts';
import { controllerOfPod } from './controller.ts';
import { Controllers } from './controllers.ts';
import { EvictionManager } from './eviction-manager.ts';
import { Kubelets } from './kubelets.ts';
import { Manager } from './manager.ts';
import { NodeLifecycleController } from './node-lifecycle.ts';
import { PodCounts } from './pod-counts.ts';
import { ResourceQuotaController } from './resource-quota.ts';
import { SchedulingLoop } from './scheduling-loop.ts';
import { TaintEvictionController } from './taint-eviction.ts';

/** The control plane: pods, nodes and objects, and the only ways to change them. */
export class World {
  readonly cluster: Cluster;
  readonly objects: Catalog;
  readonly journal: Journal;
  readonly clock: Clock;
  readonly seed: number;
  readonly problems: Problem[];
  /** How many nodes there were at the start; later ones have higher indexes. */
  readonly listedNodes: number;
  readonly quotas: Quotas;
  readonly manager = new Manager();
  readonly controllers = new Controllers(this);
  readonly loop: SchedulingLoop;
  readonly kubelets: Kubelets;
  readonly volumes = new AttachDetachController(this);
  readonly nodeLifecycle = new NodeLifecycleController(this);
  readonly taintEviction = new TaintEvictionController(this);
  /** The labels of each `fail` step that no `restore` has undone. */
  outages: readonly Labels[] = [];
  /** The pods that a file lists as Pending. */
  readonly listedPending: PodInfo[] = [];
  /** Where each step so far began. */
  readonly stepStarts: number[] = [];
  private readonly list = new PodList();
  readonly quotaController = new ResourceQuotaController(this);
  private readonly terminatingTemplates = new Map<Template, Template>();
  private readonly counts: PodCounts;
  private listedPods = 0;

  constructor(scheduler: Scheduler, objects: Catalog, seed: number, problems: Problem[]) {
    this.cluster = scheduler.cluster;
    this.objects = objects;
    this.seed = seed;
    this.listedNodes = this.cluster.nodes.length;
    this.problems = problems;
    this.quotas = new Quotas(this.cluster);
    this.loop = new SchedulingLoop(this, scheduler);
    this.counts = new PodCounts(this.cluster.budgets, this.quotas, this.loop);
    this.journal = new Journal(this.cluster, this.counts);
    this.clock = new Clock(this.journal);
    this.kubelets = new Kubelets(this);
    this.manager.reconcilers.push(
      this.kubelets,
      new EvictionManager(this),
      this.volumes,
      this.taintEviction,
      this.quotaController,
      this.nodeLifecycle,
    );
    for (const budget of objects.all('PodDisruptionBudget'))
      this.cluster.budgets.update(undefined, budget, this.journal);
    for (const quota of objects.all('ResourceQuota')) this.quotas.update(undefined, quota, [], this.journal);
  }

  /** In order of creation. */
  get pods(): readonly PodInfo[] {
    return this.list.all;
  }

  pod(id: string): PodInfo | undefined {
    return this.list.find(id);
  }

  /** The pod has no state until `submit` or `change` gives it one. `object` is its Pod, if it is listed. */
  addPod(name: string, draft: PodDraft, object?: ScenarioObject): PodInfo {
    if (this.counts.existing >= LIMITS.pods) throw new TooLarge();
    const template = this.cluster.templates.of(draft, name);
    const pod = new PodInfo(this.list.all.length, name, template, object);
    template.adopt(pod);
    this.list.all.push(pod);
    return pod;
  }

  /** Gives a pod its next state, and tells the reconcilers. */
  change(status: PodStatus): void {
    const { pod } = status;
    const { journal } = this;
    if (journal.position >= LIMITS.events) throw new TooLarge('events');
    status.clock = this.clock.now;
    journal.record(status);
    if (!journal.loading) controllerOfPod(pod)?.podChanged(pod, status);
    if (journal.started) this.manager.podChanged(status);
  }

  /** Sets the reconcilers to work, once the listed pods are in place, and tells them of those pods. */
  startUp(): void {
    const { pods } = this;
    this.listedPods = pods.length;
    this.manager.start();
    this.journal.startUp();
    for (let index = 0; index < pods.length; index++) {
      const { status } = pods[index];
      if (status) this.manager.podChanged(status);
    }
  }

  /** Undoes `startUp` and all since. */
  shutDown(): void {
    if (!this.journal.started) return;
    this.journal.rollBack(START);
    this.journal.shutDown();
    this.dropLeftovers();
  }

  /** Hands a new pod to the API server. `next` puts it ahead of its equals in the queue. */
  submit(pod: PodInfo, next = false): void {
    if (this.create(pod)) this.dispatch(pod, next);
  }

  /** The first half of `submit`: admission. Returns whether the pod now exists. */
  create(pod: PodInfo, nominatedNode?: NodeInfo): boolean {
    const { template } = pod;
    // It may be taking the name of a pod that has gone.
    if (pod.controller || !this.journal.loading) this.list.index();
    const isExempt = this.quotas.all.length === 0 || (pod.listed && pod.annotations?.[ANNOTATION.admitted]);
    const refusal = template.refusal ?? (isExempt ? undefined : this.quotas.refusal(template));
    if (refusal) {
      const refused = new PodStatus(pod, 'Gone', null)
        .as('held')
        .because('Forbidden', refusalMessage(pod.name, refusal));
      if (pod.controller && !template.refusal) refused.backlog = this.quotaController.backlogOf(template);
      this.abandon(refused);
      return false;
    }
    const status = new PodStatus(pod, 'Pending', null);
    const hold = nodeNameOf(pod) ? undefined : this.loop.scheduler.holdOf(template);
    if (hold) status.as('held').because(hold.reason, hold.message);
    status.nominatedNode = nominatedNode;
    this.change(status);
    if (nominatedNode) this.journal.push(this.cluster.nominees, pod);
    return true;
  }

  /** The second half: a pod that names its node goes to that kubelet, and any other to the scheduler. */
  dispatch(pod: PodInfo, next = false): void {
    const nodeName = nodeNameOf(pod);
    if (nodeName) this.kubelets.send(pod, nodeName);
    else if (!pod.status?.outcome) this.loop.enqueue(pod, next);
  }

  /** Puts a pod on a node, where it starts if it can. */
  bind(status: PodStatus, node: NodeInfo): void {
    const { pod } = status;
    this.loop.scheduler.reserve(pod.template, node, this.journal);
    this.kubelets.start(status, node);
    this.change(status);
  }

  /** Deletes a pod. On an unreachable node no kubelet confirms that, so it stays, terminating. */
  delete(pod: PodInfo, reason: string, message: string): void {
    const { node } = pod;
    if (!node?.unreachable) this.remove(pod, reason, message);
    else if (!pod.terminating) {
      const status = new PodStatus(pod, 'Running', node).because(reason, message);
      status.template = this.terminatingTemplate(pod);
      this.change(status);
    }
  }

  /** Ends a pod at once. */
  remove(pod: PodInfo, reason: string, message: string): void {
    this.change(new PodStatus(pod, 'Gone', null).because(reason, message));
  }

  /** Ends a pod for good: a real controller would go on making replacements that meet the same end. */
  abandon(status: PodStatus): void {
    status.irreplaceable = true;
    this.change(status);
  }

  /** Registers a new node. */
  addNode(resolved: ResolvedNode, predecessor?: NodeInfo): NodeInfo {
    const node = this.cluster.addNode(resolved);
    node.predecessor = predecessor;
    this.journal.onRollBack(() => this.cluster.dropNodes(node.index));
    this.register(node);
    return node;
  }

  /** Makes an absent node present, as its kubelet first reported it. */
  register(node: NodeInfo): void {
    const message = `Node ${node.name} event: Registered Node ${node.name} in Controller`;
    const changes = { present: true, conditions: node.resolved.conditions, silenced: false, evictionsHeld: false };
    this.configure(node, changes, { type: 'Normal', reason: 'RegisteredNode', message });
  }

  /** Deletes the Node object. The pod garbage collector then takes whatever was still bound to it. */
  deleteNode(node: NodeInfo): void {
    for (const pod of node.pods.toSorted(bySerial)) this.remove(pod, 'NodeLost', `Its node ${node.name} is gone.`);
    const message = `Node ${node.name} event: Removing Node ${node.name} from Controller`;
    this.configure(node, { present: false }, { type: 'Normal', reason: 'RemovingNode', message });
  }

  /** Creates, replaces or deletes an object other than a pod or a node, and tells whatever reads it. */
  replaceObject(before: ScenarioObject | undefined, after: ScenarioObject | undefined): void {
    const { cluster, journal, objects } = this;
    const object = (after ?? before) as ScenarioObject;
    const same = <Kind extends ScenarioObject>(_: Kind): [Kind | undefined, Kind | undefined] => [
      before as Kind,
      after as Kind,
    ];
    objects.replace(before, after, journal);
    if (isIndexed(object)) journal.change(swapObject(cluster, object, after === undefined));
    else if (object.kind === 'PodDisruptionBudget') cluster.budgets.update(...same(object), journal);
    else if (object.kind === 'ResourceQuota') this.quotas.update(...same(object), this.pods, journal);
    else if (Admission.reads(object)) journal.assign(cluster, 'admission', new Admission(cluster.release, objects));
    for (const reconciler of this.manager.reconcilers) reconciler.objectChanged?.(before, after);
  }

  /** Changes a node, with an event if there is a notice. */
  configure(node: NodeInfo, changes: Partial<NodeSettings>, notice?: Omit<Notice, 'object'>): void {
    const before = node.settings;
    let other = { ...before, ...changes };
    this.journal.change(() => {
      const current = node.settings;
      this.cluster.configure(node, other);
      other = current;
    });
    if (notice) this.journal.record({ ...notice, object: `node/${node.name}`, node: node.name });
    for (const daemonSet of this.controllers.daemonSets) daemonSet.nodeChanged(node);
    for (const reconciler of this.manager.reconcilers) reconciler.nodeChanged?.(node, before);
  }

  /** Reports a problem, unless the same one is known. */
  report(problem: Problem): void {
    const { problems } = this;
    if (problems.some(({ object, message }) => object === problem.object && message === problem.message)) return;
    problems.push(problem);
    this.journal.onRollBack(() => problems.splice(problems.lastIndexOf(problem), 1));
  }

  /** Runs until the cluster is quiet. With `brief`, Pending pods keep their last message unless they could be helped. */
  *settle(brief = false): Task<void> {
    const { loop, kubelets, manager } = this;
    do {
      for (let first = true; ; first = false) {
        // Controllers wait until the queue is empty, since a real pod takes longer to start than to be scheduled.
        if (first || loop.waiting === 0) {
          while (manager.reconcile() || kubelets.admit());
          if (!loop.wake(false)) break;
        }
        if (loop.runSome()) yield { done: this.pods.length - loop.waiting, total: this.pods.length };
      }
    } while ((yield* manager.idle()) || (!brief && loop.wake(true)));
    loop.finish();
  }

  /** Undoes and forgets all that has happened since the mark, which was taken in a quiet cluster. */
  rollBack(mark: Mark): void {
    this.journal.rollBack(mark);
    this.dropLeftovers();
  }

  /** Marks the present; the function returned takes back all that has happened since. */
  checkpoint(): () => void {
    const mark = this.journal.mark();
    return () => this.rollBack(mark);
  }

  /** Forgets the pods whose creation has been undone, and the work that a run given up half-way has left. */
  private dropLeftovers(): void {
    while (this.pods.length > this.listedPods && !this.pods[this.pods.length - 1].latest) {
      const pod = this.list.pop();
      controllerOfPod(pod)?.release(pod);
    }
    this.manager.clear();
    this.loop.clear();
  }

  private terminatingTemplate(pod: PodInfo): Template {
    const template = remember(this.terminatingTemplates, pod.template, ({ draft, spec }) => {
      const annotations = { ...draft.annotations, [ANNOTATION.admitted]: 'true' };
      return this.cluster.templates.of({ ...draft, spec, annotations, terminating: true }, pod.name);
    });
    template.adopt(pod);
    this.journal.onRollBack(() => template.pods.pop());
    return template;
  }
}

/** Equal pods share a template whatever node they name, so the name is read from the pod's own source. */
function nodeNameOf(pod: PodInfo): string | undefined {
  const { object } = pod;
  return object?.kind === 'Pod' ? object.spec.nodeName : controllerOfPod(pod)?.nodeNameOf(pod);
}
