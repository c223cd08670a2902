import { ANNOTATION } from '../../scenario/names.ts';
import type { Pod } from '../../scenario/types.ts';
import { POD_CHANGE, type Reconciler } from '../framework/reconciler.ts';
import type { NodeInfo } from '../state/node-info.ts';
import { type PodInfo, PodStatus } from '../state/pod-info.ts';
import { ATTACH_FAILED } from './attach-detach.ts';
import { KubeletAdmission } from './kubelet-admission.ts';
import type { World } from './world.ts';

const DEFAULT_GRACE_SECONDS = 30;

function isListedReady({ status }: Pod): boolean {
  const condition = status?.conditions?.find(({ type }) => type === 'Ready');
  return condition ? condition.status === 'True' : status?.phase === 'Running';
}

/** What the nodes' kubelets do with pods: admit those that name their node, start them, and stop them. */
export class Kubelets implements Reconciler {
  readonly watches = POD_CHANGE.stopping;
  private readonly world: World;
  private readonly admission: KubeletAdmission;
  private inbox: [PodInfo, string][] = [];
  /** The pods that were listed as terminating. */
  private readonly stopping: PodInfo[] = [];

  constructor(world: World) {
    this.world = world;
    this.admission = new KubeletAdmission(world.loop.scheduler);
  }

  send(pod: PodInfo, nodeName: string): void {
    this.inbox.push([pod, nodeName]);
  }

  clear(): void {
    this.inbox = [];
  }

  /** Decides whether a pod that is coming to a node will be ready there. */
  start(status: PodStatus, node: NodeInfo): void {
    const { pod, outcome } = status;
    const listed = outcome === 'listed';
    const conflict = !listed && pod.template.claims.length > 0 && this.world.volumes.conflict(pod, node);
    if (conflict) status.because(ATTACH_FAILED, conflict);
    else if (!node.unreachable && pod.template.draft.annotations?.[ANNOTATION.ready] !== 'false')
      status.ready = !listed || isListedReady(pod.source as Pod);
  }

  /** Tries again to start a pod that is on its node but was held back. */
  restart(pod: PodInfo): void {
    const { node } = pod;
    if (!node || pod.terminating) return;
    const status = new PodStatus(pod, 'Running', node);
    this.start(status, node);
    if (status.ready !== pod.ready || status.reason !== pod.reason) this.world.change(status);
  }

  podChanged(pod: PodInfo, { previous, template, phase }: PodStatus): void {
    if (previous || !template.terminating || phase === 'Gone') return;
    const { journal, clock } = this.world;
    journal.push(this.stopping, pod);
    clock.at(clock.now + (pod.spec.terminationGracePeriodSeconds ?? DEFAULT_GRACE_SECONDS), () => this.stop(pod));
  }

  /** Lets the grace periods of listed pods run out, as they would before anyone had finished a step. Returns whether any did. */
  finishTerminating(): boolean {
    const { position } = this.world.journal;
    for (const pod of this.stopping) this.stop(pod);
    return this.world.journal.position > position;
  }

  /** Ends a terminating pod, if its kubelet can. */
  stop(pod: PodInfo): void {
    if (pod.terminating && !pod.node?.unreachable) this.world.remove(pod, 'Killing', `Stopped pod ${pod.name}`);
  }

  /** Returns whether there was any pod to admit. */
  admit(): boolean {
    const { world, inbox, admission } = this;
    if (inbox.length === 0) return false;
    this.inbox = [];
    for (const [pod, nodeName] of inbox) {
      if (pod.phase !== 'Pending') continue;
      const node = world.cluster.node(nodeName);
      if (!node?.present) {
        const message = `The pod names node ${nodeName}, which is not in the cluster.`;
        world.change(new PodStatus(pod, 'Pending', null).as('direct').because('NodeNotFound', message));
        continue;
      }
      let rejection = admission.rejection(pod, node);
      if (rejection?.reason.startsWith('OutOf')) {
        for (const victim of admission.victims(pod, node))
          world.remove(victim, 'Preempting', 'Preempted in order to admit critical pod');
        rejection = admission.rejection(pod, node);
      }
      if (rejection)
        world.abandon(new PodStatus(pod, 'Gone', null).as('direct').because(rejection.reason, rejection.message));
      else world.bind(new PodStatus(pod, 'Running', node).as('direct'), node);
    }
    return true;
  }
}
