import TinyQueue from 'tinyqueue';
import { remember } from '../../scenario/remember.ts';
import { Queue, rankOf } from '../scheduler/queue.ts';
import type { Scheduler } from '../scheduler/scheduler.ts';
import { Backlog } from '../state/backlog.ts';
import { bySerial, type PodInfo, PodStatus } from '../state/pod-info.ts';
import type { Template } from '../state/template.ts';
import { controllerOfPod } from './controller.ts';
import { QueueingHints } from './queueing-hints.ts';
import type { World } from './world.ts';

/** Roughly how many nodes to examine between pauses: a few milliseconds' worth. */
const NODES_PER_SLICE = 200_000;

/** A backlog in the queue, at the place of its oldest pod. */
interface Retry {
  backlog: Backlog;
  rank: number;
  serial: number;
}

const inQueueOrder = (a: Retry, b: Retry): number => b.rank - a.rank || a.serial - b.serial;

/** Feeds pods to the scheduler, carries out its decisions, and retries those that failed. */
export class SchedulingLoop {
  readonly scheduler: Scheduler;
  /** Upstream's nextStartNodeIndex, as of the last quiet moment. */
  searchStart = 0;
  /** How many pods are Pending after their first try. */
  pendingCount = 0;
  private readonly world: World;
  private readonly hints: QueueingHints;
  private queue = new Queue();
  private retries = new TinyQueue<Retry>([], inQueueOrder);
  /** A nominated pod waits alone. */
  private readonly backlogs = new Map<Template | PodInfo, Backlog>();
  /** The backlogs that have pods. */
  private readonly unschedulable = new Set<Backlog>();
  /** Pods that no retry can help. */
  private readonly held = new Set<PodInfo>();
  private start: number | undefined = undefined;
  private budget = NODES_PER_SLICE;
  private wokenAt = -1;

  constructor(world: World, scheduler: Scheduler) {
    this.world = world;
    this.scheduler = scheduler;
    this.hints = new QueueingHints(scheduler);
  }

  get waiting(): number {
    return this.queue.size + this.retries.length;
  }

  /** In a quiet cluster: every pod that is Pending or was given up on, in order of creation. */
  get setAside(): PodInfo[] {
    return [...this.unschedulable]
      .flatMap(({ pods }) => pods)
      .concat([...this.held])
      .sort(bySerial);
  }

  get pending(): PodInfo[] {
    return this.setAside.filter(({ phase }) => phase === 'Pending');
  }

  enqueue(pod: PodInfo, next: boolean): void {
    this.queue.push(pod, next);
  }

  /** Follows the pods that have had an answer and no node. */
  count({ pod, phase, backlog, irreplaceable }: PodStatus, sign: number): void {
    if (phase === 'Pending') this.pendingCount += sign;
    if (phase === 'Pending' && backlog) {
      if (backlog.size > 0) this.unschedulable.add(backlog);
      else this.unschedulable.delete(backlog);
    } else if (phase === 'Pending' || irreplaceable) {
      if (sign > 0) this.held.add(pod);
      else this.held.delete(pod);
    }
  }

  /** Requeues the Pending pods that a change could have helped; with `all`, any whose message may be out of date. */
  wake(all: boolean): boolean {
    const { generation } = this.world.cluster;
    if (this.retries.length > 0) return true;
    if (all || generation !== this.wokenAt) {
      for (const backlog of this.unschedulable)
        if (backlog.triedAt !== generation && (all || this.hints.couldHelp(backlog))) this.requeue(backlog);
    }
    this.wokenAt = generation;
    return this.waiting > 0;
  }

  /** Schedules until the queue is empty or it is time to pause. Returns whether it is. */
  runSome(): boolean {
    const { queue, retries } = this;
    for (; this.budget > 0; this.budget -= 100) {
      const retry = retries.length > 0 ? retries.peek() : undefined;
      // Pods that have waited go ahead of new ones of the same priority.
      if (retry && retry.rank >= queue.topRank) {
        retries.pop();
        const pod = retry.backlog.first;
        if (pod && this.scheduleOne(pod)) this.requeue(retry.backlog);
        continue;
      }
      const pod = queue.pop();
      if (!pod) return false;
      if (pod.phase === 'Pending') this.scheduleOne(pod);
    }
    this.budget = NODES_PER_SLICE;
    return true;
  }

  /** Logs the search's place once the cluster is quiet, rather than after each pod. */
  finish(): void {
    this.world.journal.assign(this as SchedulingLoop, 'searchStart', this.start ?? this.searchStart);
    this.start = undefined;
  }

  clear(): void {
    this.start = undefined;
    if (this.waiting === 0) return;
    this.queue = new Queue();
    this.retries = new TinyQueue<Retry>([], inQueueOrder);
  }

  private requeue(backlog: Backlog): void {
    const pod = backlog.first;
    if (pod) this.retries.push({ backlog, rank: rankOf(pod), serial: pod.serial });
  }

  /** Returns whether the pod got a node. */
  private scheduleOne(pod: PodInfo): boolean {
    const { world } = this;
    const searchStart = this.start ?? this.searchStart;
    const { node, message, victims, nextStart, examined } = this.scheduler.decide(pod, searchStart);
    this.budget -= examined;
    // How often a pod is retried in vain is a matter of timing, and must not move other pods.
    if (node || !pod.status?.backlog) this.start = nextStart;
    if (!node) {
      this.fail(pod, message, searchStart);
      return false;
    }
    if (victims)
      for (const victim of victims)
        world.remove(victim, 'Preempted', `Preempted by pod ${pod.id} on node ${node.name}`);
    const status = new PodStatus(pod, 'Running', node).as(victims ? 'preempted' : 'scheduled');
    status.searchStart = searchStart;
    status.victims = victims;
    world.bind(status, node);
    // A victim's replacement, or a StatefulSet's next pod, takes its place in the queue before the rest are tried.
    if (victims || controllerOfPod(pod)?.ordered) world.manager.reconcile();
    return true;
  }

  private fail(pod: PodInfo, message: string | undefined, searchStart: number): void {
    const { world } = this;
    if (message !== pod.message) {
      const status = new PodStatus(pod, 'Pending', null).as('unschedulable').because('Unschedulable', message);
      status.searchStart = searchStart;
      // A failed search for victims ends a nomination; being barred from searching does not.
      if (message?.includes('preemption: not eligible')) status.nominatedNode = pod.status?.nominatedNode;
      const backlog = remember(
        this.backlogs,
        status.nominatedNode ? pod : pod.template,
        () => new Backlog(pod.template),
      );
      status.backlog = backlog;
      if (backlog.failure?.message !== message) world.journal.assign(backlog, 'failure', status);
      world.change(status);
    }
    (pod.status?.backlog as Backlog).triedAt = world.cluster.generation;
  }
}
