import { LABEL } from '../../../scenario/names.ts';
import type { Failure } from '../../explanation-types.ts';
import { failuresOn } from '../../scheduler/explain.ts';
import type { Plan } from '../../scheduler/plan.ts';
import type { Scheduler } from '../../scheduler/scheduler.ts';
import type { Cluster } from '../../state/cluster.ts';
import type { NodeInfo } from '../../state/node-info.ts';
import { PodInfo } from '../../state/pod-info.ts';
import type { Template } from '../../state/template.ts';
import { type NodeTemplate, podsOn } from './node-template.ts';

/**
 * Upstream's cluster snapshot: changes are tried on the cluster itself under the scheduler's own filters, unseen by the
 * run, and taken back by `revert`.
 */
export class DryRun {
  readonly cluster: Cluster;
  private readonly scheduler: Scheduler;
  private readonly undo: (() => void)[] = [];
  private readonly nodeCount: number;
  private readonly easedAt: number;
  private plan: Plan | undefined = undefined;

  constructor(scheduler: Scheduler) {
    this.scheduler = scheduler;
    this.cluster = scheduler.cluster;
    this.nodeCount = this.cluster.nodes.length;
    this.easedAt = this.cluster.easedAt;
  }

  /** A mark for `revert`. */
  fork(): number {
    return this.undo.length;
  }

  revert(mark = 0): void {
    const { undo, cluster } = this;
    while (undo.length > mark) undo.pop()?.();
    let count = cluster.nodes.length;
    while (count > this.nodeCount && !cluster.nodes[count - 1].present) count--;
    cluster.dropNodes(count);
    // Nothing has really made room, so Pending pods must not wake.
    cluster.easedAt = this.easedAt;
  }

  addNode(from: NodeTemplate): NodeInfo {
    const model = from.node;
    const { cluster } = this;
    const name = `template-node-${cluster.nodes.length}`;
    const node = cluster.addNode({ ...model, name, labels: { ...model.labels, [LABEL.hostname]: name } });
    this.setPresent(node, true);
    for (const template of podsOn(from)) {
      const pod = new PodInfo(-1, name, template, model.source);
      template.adopt(pod);
      this.undo.push(() => template.pods.pop());
      this.place(pod, node);
    }
    return node;
  }

  setPresent(node: NodeInfo, present: boolean): void {
    const { settings } = node;
    this.cluster.configure(node, { ...settings, present });
    this.undo.push(() => this.cluster.configure(node, settings));
  }

  place(pod: PodInfo, node: NodeInfo): void {
    this.cluster.add(pod, node);
    this.undo.push(() => this.cluster.remove(pod));
  }

  lift(pod: PodInfo): void {
    const { node } = pod;
    if (!node) return;
    this.cluster.remove(pod);
    this.undo.push(() => this.cluster.add(pod, node));
  }

  /** Takes away the pods that the autoscaler does not see, and returns whether there were any. */
  liftExpendable(cutoff: number): boolean {
    const { templates, nodes } = this.cluster;
    const mark = this.fork();
    if (templates.lowestPriority < cutoff) {
      for (const node of nodes) for (const pod of node.pods.filter(({ priority }) => priority < cutoff)) this.lift(pod);
    }
    return this.fork() > mark;
  }

  fits({ template }: PodInfo, node: NodeInfo): boolean {
    const { rejection, narrowed, filters } = this.planOf(template);
    if (rejection || narrowed?.nodes.includes(node.index) === false) return false;
    for (let i = 0; i < filters.length; i++) if (filters[i].filter.check(node.index) !== 0) return false;
    return true;
  }

  /** The first filter that the node fails. */
  failureOn({ template }: PodInfo, node: NodeInfo): Failure | undefined {
    return failuresOn(this.cluster, this.planOf(template), node)[0];
  }

  private planOf(template: Template): Plan {
    this.cluster.refresh();
    if (this.plan?.template !== template || this.plan.epoch !== this.cluster.epoch)
      this.plan = this.scheduler.planOf(template);
    return this.plan;
  }
}

/** Upstream's SchedulePodOnAnyNodeMatching: each search resumes after the node that the last one found. */
export class RoundRobin {
  private readonly dry: DryRun;
  private readonly nodes: readonly NodeInfo[];
  private start = 0;

  constructor(dry: DryRun, nodes: readonly NodeInfo[]) {
    this.dry = dry;
    this.nodes = nodes;
  }

  place(pod: PodInfo, skip?: ReadonlySet<NodeInfo>): NodeInfo | undefined {
    const { dry, nodes } = this;
    for (let tried = 0; tried < nodes.length; tried++) {
      const at = (this.start + tried) % nodes.length;
      const node = nodes[at];
      if (node.unschedulable || !dry.fits(pod, node) || skip?.has(node)) continue;
      this.start = at + 1;
      dry.place(pod, node);
      return node;
    }
    return undefined;
  }
}
