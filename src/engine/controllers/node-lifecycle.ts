import type { Reconciler } from '../framework/reconciler.ts';
import type { NodeInfo, NodeSettings } from '../state/node-info.ts';
import { bySerial, PodStatus } from '../state/pod-info.ts';
import type { World } from './world.ts';

// kube-controller-manager's --unhealthy-zone-threshold and --large-cluster-size-threshold.
const UNHEALTHY_SHARE = 0.55;
const LARGE_ZONE = 50;
const EXCLUDED = 'node.kubernetes.io/exclude-disruption';

interface Zone {
  ready: number;
  notReady: number;
}

const isReady = ({ conditions }: Pick<NodeSettings, 'conditions'>): boolean =>
  !conditions.some(({ type, status }) => type === 'Ready' && status !== 'True');

/** In a small zone that has lost most but not all of its nodes, the eviction rate is zero. */
const stopsEvictions = ({ ready, notReady }: Zone): boolean =>
  ready > 0 && notReady > 2 && notReady / (ready + notReady) >= UNHEALTHY_SHARE && ready + notReady <= LARGE_ZONE;

/** Marks the pods of silent nodes as not ready, and decides zone by zone whether those nodes get the NoExecute taint. */
export class NodeLifecycleController implements Reconciler {
  private readonly world: World;
  silenced: readonly NodeInfo[] = [];
  private readonly changed = new Set<NodeInfo>();

  constructor(world: World) {
    this.world = world;
  }

  nodeChanged(node: NodeInfo, before: NodeSettings): void {
    const flipped = Boolean(node.settings.silenced) !== Boolean(before.silenced);
    if (flipped) this.changed.add(node);
    if (flipped || (this.silenced.length > 0 && node.present !== before.present)) this.world.manager.wake(this);
  }

  reconcile(): void {
    const { world } = this;
    const changed = [...this.changed];
    this.changed.clear();
    const silenced = [...new Set([...this.silenced, ...changed])].filter(
      ({ present, settings }) => present && settings.silenced,
    );
    world.journal.assign(this as NodeLifecycleController, 'silenced', silenced);
    for (const node of changed) if (node.settings.silenced) this.markPodsNotReady(node);
    if (silenced.length === 0) return;
    const zones = this.zones();
    // With every zone down, the controller suspects its own connection.
    const allDown = [...zones.values()].every(({ ready }) => ready === 0);
    for (const node of silenced) {
      const zone = zones.get(world.cluster.zones.domainOf[node.index]);
      const held = allDown || Boolean(node.settings.evictionsHeld && zone && stopsEvictions(zone));
      if (held === node.settings.evictionsHeld) continue;
      world.configure(node, { evictionsHeld: held });
      if (!held && world.cluster.release.era === 'classic') this.deletePods(node);
    }
  }

  clear(): void {
    this.changed.clear();
  }

  private zones(): Map<number, Zone> {
    const { nodes, zones: topology } = this.world.cluster;
    const zones = new Map<number, Zone>();
    for (const node of nodes) {
      if (!node.present || node.labels[EXCLUDED] !== undefined) continue;
      const domain = topology.domainOf[node.index];
      let zone = zones.get(domain);
      if (!zone) {
        zone = { ready: 0, notReady: 0 };
        zones.set(domain, zone);
      }
      if (isReady(node.settings)) zone.ready++;
      else zone.notReady++;
    }
    return zones;
  }

  /** Before taint-based eviction, the controller deleted the pods itself, whatever they tolerated. */
  private deletePods(node: NodeInfo): void {
    for (const pod of node.pods.toSorted(bySerial)) {
      if (pod.workloadKind === 'DaemonSet' || pod.template.mirror) continue;
      this.world.delete(pod, 'NodeControllerEviction', `Marking for deletion Pod ${pod.name} from Node ${node.name}`);
    }
  }

  private markPodsNotReady(node: NodeInfo): void {
    for (const pod of node.pods.filter(({ ready }) => ready).sort(bySerial))
      this.world.change(new PodStatus(pod, 'Running', node).because('NodeNotReady', 'Node is not ready'));
  }
}
