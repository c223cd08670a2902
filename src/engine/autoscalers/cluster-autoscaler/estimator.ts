// The cluster autoscaler's bin-packing estimator: how many copies of a template node some Pending pods need.

import { LABEL } from '../../../scenario/names.ts';
import type { Amounts } from '../../../scenario/quantity.ts';
import { append } from '../../collections.ts';
import type { Failure } from '../../explanation-types.ts';
import type { NodeInfo } from '../../state/node-info.ts';
import type { PodInfo } from '../../state/pod-info.ts';
import type { Template } from '../../state/template.ts';
import type { Task } from '../../types.ts';
import { type DryRun, RoundRobin } from './dry-run.ts';
import type { NodeTemplate } from './node-template.ts';

/** The autoscaler's own limit for one scale-up. */
export const MAX_NODES_PER_SCALE_UP = 1000;

/** Equal pods, and how the estimator fared with them. */
interface PackedGroup {
  pods: readonly PodInfo[];
  score: number;
  packed: number;
  /** Why the rest do not fit on an empty node. Absent if it is only the limit that stopped them. */
  failure?: Failure;
}

export interface PackedNode {
  template: NodeTemplate;
  pods: PodInfo[];
}

export interface Packing {
  /** In the order of packing. */
  groups: PackedGroup[];
  nodes: PackedNode[];
}

/** Upstream's calculatePodScore. A resource that the node lacks adds nothing. */
export const podScore = (requests: Amounts, allocatable: Amounts): number =>
  ['cpu', 'memory'].reduce(
    (sum, name) => sum + (allocatable[name] > 0 ? (requests[name] ?? 0) / allocatable[name] : 0),
    0,
  );

export function equivalenceGroups(pods: readonly PodInfo[]): PodInfo[][] {
  const groups = new Map<Template, PodInfo[]>();
  for (const pod of pods) append(groups, pod.template, pod);
  return [...groups.values()];
}

/** The nodes made from one template. */
interface Series {
  template: NodeTemplate;
  count: number;
  last: NodeInfo | undefined;
}

class Packer {
  readonly used = new Map<NodeInfo, PackedNode>();
  private readonly dry: DryRun;
  private readonly series: Series[];
  private readonly maxNodes: number;
  private readonly added: NodeInfo[] = [];
  private readonly templateOf = new Map<NodeInfo, NodeTemplate>();
  private readonly onAdded: RoundRobin;

  constructor(dry: DryRun, templates: readonly NodeTemplate[], maxNodes: number) {
    this.dry = dry;
    this.series = templates.map((template) => ({ template, count: 0, last: undefined }));
    this.maxNodes = maxNodes;
    this.onAdded = new RoundRobin(dry, this.added);
  }

  /** First on the nodes added so far. After the first pod that fits on none of them, only on the newest or a new one. */
  pack(group: PackedGroup): void {
    const { pods } = group;
    while (group.packed < pods.length && this.track(pods[group.packed], this.onAdded.place(pods[group.packed])))
      group.packed++;
    while (group.packed < pods.length && (this.onNewest(pods[group.packed]) || this.onNew(pods[group.packed], group)))
      group.packed++;
  }

  private onNewest(pod: PodInfo): boolean {
    const { dry } = this;
    const newest = this.added.at(-1);
    if (!newest) return false;
    if (this.placeOn(pod, newest)) return true;
    const constraints = pod.spec.topologySpreadConstraints;
    // Spread over hosts sends the pod back to earlier nodes, and spread over zones to those of other templates.
    const looksBack =
      this.series.length > 1 ? constraints : constraints?.some(({ topologyKey }) => topologyKey === LABEL.hostname);
    if (!looksBack || (this.series.length === 1 && dry.failureOn(pod, newest)?.plugin !== 'PodTopologySpread'))
      return false;
    return this.track(pod, this.onAdded.place(pod));
  }

  private onNew(pod: PodInfo, group: PackedGroup): boolean {
    let failure: Failure | undefined;
    for (const one of this.series.toSorted((a, b) => a.count - b.count)) {
      // A node that is still empty is as good as a new one.
      if (!one.last || this.used.has(one.last)) {
        if (this.used.size >= this.maxNodes) continue;
        one.last = this.dry.addNode(one.template);
        one.count++;
        this.added.push(one.last);
        this.templateOf.set(one.last, one.template);
      }
      if (this.placeOn(pod, one.last)) return true;
      failure ??= this.dry.failureOn(pod, one.last);
    }
    if (failure) group.failure = failure;
    return false;
  }

  private placeOn(pod: PodInfo, node: NodeInfo): boolean {
    if (!this.dry.fits(pod, node)) return false;
    this.dry.place(pod, node);
    return this.track(pod, node);
  }

  private track(pod: PodInfo, node: NodeInfo | undefined): boolean {
    if (!node) return false;
    const packed = this.used.get(node) ?? { template: this.templateOf.get(node) as NodeTemplate, pods: [] };
    packed.pods.push(pod);
    this.used.set(node, packed);
    return true;
  }
}

/**
 * Packs groups of equal pods, the largest first. The autoscaler gives one template; with several, such as one for each
 * zone, the least used is tried first.
 */
export function* estimate(
  dry: DryRun,
  pods: readonly (readonly PodInfo[])[],
  templates: readonly NodeTemplate[],
  maxNodes: number,
): Task<Packing> {
  const { allocatable } = templates[0].node;
  const groups = pods
    .map((equal): PackedGroup => ({ pods: equal, score: podScore(equal[0].requests, allocatable), packed: 0 }))
    .sort((a, b) => b.score - a.score);
  const packer = new Packer(dry, templates, Math.min(maxNodes, MAX_NODES_PER_SCALE_UP));
  const mark = dry.fork();
  try {
    for (const [done, group] of groups.entries()) {
      packer.pack(group);
      if (done % 64 === 63) yield { done, total: groups.length };
    }
  } finally {
    dry.revert(mark);
  }
  return { groups, nodes: [...packer.used.values()] };
}
