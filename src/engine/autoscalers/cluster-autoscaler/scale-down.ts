import { counted } from '../../../scenario/words.ts';
import { mix } from '../../hash.ts';
import type { Hold, StayExplanation } from '../../scaling-types.ts';
import type { NodeInfo } from '../../state/node-info.ts';
import { type Alarm, type Fleet, Patience } from '../fleet.ts';
import { isReady } from '../nodes.ts';
import { formatDuration } from '../time.ts';
import { type DrainContext, mustMove } from './drainability.ts';
import { DELETION_CANDIDATE, type Group, TO_BE_DELETED } from './node-groups.ts';
import { ineligibility, minSizeHold, podsToMove, type Removable, RemovalSimulator } from './planner.ts';
import { type Loop, whyHalted } from './scale-up.ts';
import {
  DELAY_AFTER_FAILURE,
  MAX_BULK_SOFT_TAINTS,
  MAX_POD_EVICTION_TIME,
  MAX_SCALE_DOWN_PARALLELISM,
  SCAN_INTERVAL,
  type Settings,
  UNREADY_TIME,
} from './settings.ts';

const MAX_FRUITLESS_SCALE_DOWNS = 20;
const NO_PLAN: Plan = { removable: [], holds: new Map(), partial: false };

interface Plan {
  removable: Removable[];
  holds: Map<NodeInfo, Hold>;
  /** Whether some nodes were left for a later loop. */
  partial: boolean;
}

/** Removes nodes that have been unneeded for long enough: up to ten empty ones in a loop, and one that needs a drain. */
export class ScaleDown {
  /** When each unneeded node was first found so. */
  unneeded: ReadonlyMap<NodeInfo, number> = new Map();
  /** No node goes before this time, after a scale-up or a failed drain. */
  coolsAt = -Infinity;
  draining: NodeInfo | undefined = undefined;
  private readonly fleet: Fleet;
  private readonly settings: Settings;
  private readonly alarm: Alarm;
  private readonly patience: Patience;

  constructor(fleet: Fleet, settings: Settings, alarm: Alarm) {
    this.fleet = fleet;
    this.settings = settings;
    this.alarm = alarm;
    this.patience = new Patience(fleet.world, MAX_FRUITLESS_SCALE_DOWNS);
  }

  coolDown(seconds: number): void {
    const { journal, clock } = this.fleet.world;
    journal.assign(this as ScaleDown, 'coolsAt', Math.max(this.coolsAt, clock.now + seconds));
  }

  /** One loop. Returns whether it changed the cluster. */
  run(loop: Loop): boolean {
    const { fleet, alarm } = this;
    const { world } = fleet;
    const { now } = world.clock;
    if (this.patience.exhausted) return false;
    const { removable, holds, partial } = whyHalted(loop) ? NO_PLAN : this.plan(loop, this.limit);
    loop.dry.revert();
    const unneeded = new Map(removable.map(({ node }) => [node, this.unneeded.get(node) ?? now]));
    world.journal.assign(this as ScaleDown, 'unneeded', unneeded);
    const times = [
      ...removable.map(({ node }) => this.dueAt(node)),
      ...[...holds.values()].map(({ until = Infinity }) => until + SCAN_INTERVAL),
    ];
    alarm.set(
      partial
        ? now + SCAN_INTERVAL
        : times.reduce((next, time) => (time > now ? Math.min(next, time) : next), Infinity),
    );

    const due = this.withinMinSize(removable.filter(({ node }) => this.dueAt(node) <= now));
    const empty = due
      .filter(({ pods }) => pods.length === 0)
      .slice(0, MAX_SCALE_DOWN_PARALLELISM)
      .map(({ node }) => node);
    const drained =
      empty.length < MAX_SCALE_DOWN_PARALLELISM ? due.find(({ pods }) => pods.length > 0)?.node : undefined;
    const going = drained ? [...empty, drained] : empty;
    if (going.length > 0) this.patience.spend(loop.nodes.length);
    if (this.patience.exhausted) {
      fleet.doubt(
        'NeverSettles',
        `The cluster autoscaler never settles, so Podfit stopped it: its last ${MAX_FRUITLESS_SCALE_DOWNS} scale-downs left no fewer nodes, because evicted pods bring new ones. The next would have removed ${going[0].name}.`,
      );
      return false;
    }
    if (going.length > 0)
      fleet.begin('cluster-autoscaler', 'ScaleDown', [], going, drained ? 'ScaleDown' : 'ScaleDownEmpty');
    for (const node of empty) world.deleteNode(node);
    if (drained) fleet.setTaint(drained, TO_BE_DELETED, true);
    world.journal.assign(this as ScaleDown, 'draining', drained);
    return this.updateSoftTaints(loop.nodes) || going.length > 0;
  }

  /** Evicts what it can from the node that is being drained. Returns whether it changed the cluster. */
  drain(): boolean {
    const { fleet, draining: node } = this;
    if (!node) return false;
    // Expendable pods are not evicted: they end with the node.
    const pods = podsToMove(node).filter(({ priority }) => priority >= this.settings.expendablePodsPriorityCutoff);
    if (fleet.evict(pods, 'cluster-autoscaler', node)) return true;
    const { world } = fleet;
    world.journal.assign(this as ScaleDown, 'draining', undefined);
    if (pods.length === 0) world.deleteNode(node);
    else {
      const message = `failed to drain the node, aborting ScaleDown: ${counted(pods.length, 'pod')} could not be evicted`;
      fleet.setTaint(node, TO_BE_DELETED, false);
      world.journal.record({
        type: 'Warning',
        reason: 'ScaleDownFailed',
        object: `node/${node.name}`,
        node: node.name,
        message,
      });
      this.coolDown(MAX_POD_EVICTION_TIME + DELAY_AFTER_FAILURE);
    }
    return true;
  }

  /** It leaves the dry run to be reverted. */
  explain(node: NodeInfo, group: Group, loop: Loop): StayExplanation {
    const { dry } = loop;
    const hold = this.holdOf(node, group, loop);
    dry.revert();
    dry.liftExpendable(this.settings.expendablePodsPriorityCutoff);
    const moves = new RemovalSimulator(loop, this.context()).explain(node);
    return { by: 'cluster-autoscaler', ...hold, moves, replacements: [] };
  }

  private holdOf(node: NodeInfo, group: Group, loop: Loop): Hold {
    const { settings } = this;
    const halted = settings.scaleDownEnabled ? whyHalted(loop) : 'Scale-down is switched off.';
    if (halted) return { heldBy: 'rule', detail: halted };
    const { removable, holds } = this.plan(loop, Infinity);
    const hold = holds.get(node);
    if (hold) return hold;
    if (!this.withinMinSize(removable).some((one) => one.node === node)) return minSizeHold(group);
    const until = this.dueAt(node);
    if (until <= this.fleet.world.clock.now)
      return { heldBy: 'nothing', detail: 'It is unneeded, and goes as time passes.' };
    if (until === this.coolsAt)
      return {
        heldBy: 'time',
        until,
        detail: 'It is unneeded, but scale-down pauses after a scale-up or a failed drain.',
        message: 'ScaleDownInCooldown',
      };
    const [seconds, message] = isReady(node)
      ? [settings.unneededTime, 'NotUnneededLongEnough']
      : [UNREADY_TIME, 'NotUnreadyLongEnough'];
    return {
      heldBy: 'time',
      until,
      detail: `It is unneeded, and goes once it has been so for ${formatDuration(seconds)}.`,
      message,
    };
  }

  /** The first loop in which an unneeded node may go. */
  private dueAt(node: NodeInfo): number {
    const since = this.unneeded.get(node) ?? this.fleet.world.clock.now + SCAN_INTERVAL;
    const wait = isReady(node) ? this.settings.unneededTime : UNREADY_TIME;
    return Math.max(this.coolsAt, since + wait + (wait > 0 ? SCAN_INTERVAL : 0));
  }

  /** Upstream finds at most twenty more unneeded nodes in each loop, and no more than it could remove in time. */
  private get limit(): number {
    const loops = Math.max(1, Math.floor(this.settings.unneededTime / SCAN_INTERVAL));
    return Math.min(this.unneeded.size + 2 * MAX_SCALE_DOWN_PARALLELISM, (loops + 1) * MAX_SCALE_DOWN_PARALLELISM);
  }

  /** Empty nodes are judged first, then those that were unneeded before. */
  private plan(loop: Loop, limit: number): Plan {
    const { settings } = this;
    loop.dry.liftExpendable(settings.expendablePodsPriorityCutoff);
    const holds = new Map<NodeInfo, Hold>();
    const candidates: { node: NodeInfo; group: Group; rank: number }[] = [];
    for (const group of loop.groups) {
      for (const node of group.nodes) {
        const hold = ineligibility(node, group, loop);
        if (hold) holds.set(node, hold);
        else
          candidates.push({
            node,
            group,
            rank: (node.pods.some(mustMove) ? 2 : 0) + (this.unneeded.has(node) ? 0 : 1),
          });
      }
    }
    const tieBreakOf = ({ index }: NodeInfo): number => mix(this.fleet.world.seed, loop.dry.cluster.nodeKeys[index]);
    candidates.sort((a, b) => a.rank - b.rank || tieBreakOf(a.node) - tieBreakOf(b.node));
    const simulator = new RemovalSimulator(loop, this.context());
    const removable: Removable[] = [];
    for (const { node, group } of candidates) {
      if (removable.length >= limit) return { removable, holds, partial: removable.length > this.unneeded.size };
      const result = simulator.simulate(node, group);
      if ('heldBy' in result) holds.set(node, result);
      else removable.push(result);
    }
    return { removable, holds, partial: false };
  }

  /** Those that their groups can spare: the empty ones first, and the risky ones last. */
  private withinMinSize(removable: readonly Removable[]): Removable[] {
    const sizes = new Map<Group, number>();
    const rankOf = ({ pods, risky }: Removable): number => (pods.length === 0 ? 0 : risky ? 2 : 1);
    return removable
      .toSorted((a, b) => rankOf(a) - rankOf(b))
      .filter(({ group }) => {
        const size = sizes.get(group) ?? group.nodes.length;
        sizes.set(group, size - 1);
        return size > group.min;
      });
  }

  /** The taint steers new pods away from unneeded nodes. Returns whether any changed. */
  private updateSoftTaints(nodes: readonly NodeInfo[]): boolean {
    const isTainted = ({ settings }: NodeInfo): boolean =>
      settings.taints.some(({ key }) => key === DELETION_CANDIDATE.key);
    const wrong = nodes.filter(
      (node) => node.present && node !== this.draining && isTainted(node) !== this.unneeded.has(node),
    );
    for (const node of wrong.slice(0, MAX_BULK_SOFT_TAINTS))
      this.fleet.setTaint(node, DELETION_CANDIDATE, this.unneeded.has(node));
    return wrong.length > 0;
  }

  private context(): DrainContext {
    const { world, calendar } = this.fleet;
    return {
      cluster: world.cluster,
      settings: this.settings,
      now: world.clock.now,
      startOf: (pod) => calendar.startOf(pod),
      spent: new Map(),
    };
  }
}
