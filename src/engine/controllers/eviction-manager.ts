import { ANNOTATION } from '../../scenario/names.ts';
import { POD_CHANGE, type Reconciler } from '../framework/reconciler.ts';
import { nextEviction } from '../kubelet/eviction.ts';
import { Metrics } from '../kubelet/metrics.ts';
import { pressureSeconds } from '../kubelet/settings.ts';
import { type NodeInfo, statusNotice, withCondition } from '../state/node-info.ts';
import { type PodInfo, PodStatus } from '../state/pod-info.ts';
import type { World } from './world.ts';

const SHARED = ['memory', 'ephemeral-storage'];
const RECOVERED = { MemoryPressure: 'NodeHasSufficientMemory', DiskPressure: 'NodeHasNoDiskPressure' } as const;
const STARVED = { MemoryPressure: 'NodeHasInsufficientMemory', DiskPressure: 'NodeHasDiskPressure' } as const;

/** The kubelets' eviction under memory and disk pressure. */
export class EvictionManager implements Reconciler {
  readonly watches: number;
  private readonly world: World;
  private readonly metrics: Metrics;
  /** Nodes that a pod with a stated or measured use has come to since they were last checked. */
  private readonly watched = new Set<NodeInfo>();
  /** `workload node` for each eviction so far. */
  private readonly evictions = new Map<string, true>();

  constructor(world: World) {
    this.world = world;
    const samples = world.objects.all('PodMetrics');
    this.metrics = new Metrics(samples);
    this.watches = samples.length > 0 ? POD_CHANGE.any : POD_CHANGE.annotated | POD_CHANGE.stopping;
  }

  podChanged(pod: PodInfo, { node, previous, template }: PodStatus): void {
    const { annotations } = template.draft;
    if (node) pod.use ??= this.metrics.useOf(pod);
    if (node && (pod.use || annotations?.[ANNOTATION.memoryUsage] || annotations?.[ANNOTATION.diskUsage]))
      this.watched.add(node);
    if (!node && previous?.node) this.recoverLater(previous.node);
  }

  /** A Reservation can leave a node with less than its listed pods request, and a pod with no stated use uses that. */
  loaded(): void {
    for (const node of this.world.cluster.nodes) {
      if (node.resolved.kubelet.origin !== 'reservation' || node.pods.length === 0) continue;
      const { requested, allocatable } = node;
      if (SHARED.some((resource) => requested[resource] > allocatable[resource])) this.watched.add(node);
    }
  }

  /** Evicts from each watched node until its thresholds are met. */
  idle(): boolean {
    const { world } = this;
    if (this.watched.size === 0) return false;
    const [{ position }, evictedNow] = [world.journal, new Set<string>()];
    for (const node of [...this.watched].sort((a, b) => a.index - b.index)) {
      for (let pass = this.nextEviction(node); pass; pass = this.nextEviction(node)) {
        const { condition, message } = pass;
        if (condition && node.condition(condition) !== 'True') {
          const conditions = withCondition(node.settings, { type: condition, status: 'True' });
          world.configure(node, { conditions, pressuredAt: world.clock.now }, statusNotice(node, STARVED[condition]));
        }
        const victim = node.pods.find((pod) => pod === pass?.victim);
        if (!victim) break;
        const key = `${victim.workload} ${node.name}`;
        evictedNow.add(key);
        // Back on a node that has already evicted its like, or over its own limit, it would go round for ever.
        if (this.evictions.has(key) || !condition)
          world.abandon(new PodStatus(victim, 'Gone', null).because('Evicted', message));
        else world.remove(victim, 'Evicted', message);
      }
    }
    this.watched.clear();
    for (const key of evictedNow) world.journal.set(this.evictions, key, true);
    return world.journal.position > position;
  }

  clear(): void {
    this.watched.clear();
  }

  /** Pressure is cleared once it has been gone for the kubelet's transition period. */
  private recoverLater(node: NodeInfo): void {
    const { world } = this;
    const { pressuredAt } = node.settings;
    if (pressuredAt === undefined) return;
    world.clock.at(pressuredAt + pressureSeconds(node.resolved.kubelet.settings), () => {
      if (node.settings.pressuredAt !== pressuredAt || this.nextEviction(node)) return;
      for (const type of ['MemoryPressure', 'DiskPressure'] as const) {
        if (node.condition(type) !== 'True') continue;
        const changes = { conditions: withCondition(node.settings, { type, status: 'False' }), pressuredAt: undefined };
        world.configure(node, changes, statusNotice(node, RECOVERED[type]));
      }
    });
  }

  private nextEviction(node: NodeInfo): ReturnType<typeof nextEviction> {
    return node.present && !node.unreachable ? nextEviction(node, this.world.cluster.release.version) : undefined;
  }
}
