import { formatTaint, tolerates } from '../../scenario/selectors.ts';
import { POD_CHANGE, type Reconciler } from '../framework/reconciler.ts';
import type { NodeInfo } from '../state/node-info.ts';
import { bySerial, type PodInfo, type PodStatus } from '../state/pod-info.ts';
import type { World } from './world.ts';

const NEVER = Number.POSITIVE_INFINITY;

/** Replacements may land on the same tainted node for ever. Within one step, a node evicts this many times at most. */
const MAX_ROUNDS = 100;

const isEvicting = ({ taints }: NodeInfo): boolean => taints.some(({ effect }) => effect === 'NoExecute');

/** Deletes pods from nodes with a NoExecute taint, at once or when their toleration runs out. */
export class TaintEvictionController implements Reconciler {
  readonly watches = POD_CHANGE.onTaintedNode;
  private readonly world: World;
  /** For each node, the clock when a step added each NoExecute taint. Any other has been there from the start. */
  private readonly addedAt = new Map<NodeInfo, Map<string, number>>();
  private readonly timers = new Map<NodeInfo, number>();
  private readonly rounds = new Map<NodeInfo, { step: number; count: number }>();
  /** True for a node to evict from, false for one that only needs its timer set. */
  private readonly dirty = new Map<NodeInfo, boolean>();

  constructor(world: World) {
    this.world = world;
  }

  /** When the next pod on the node is due to be evicted; infinity if none ever is. */
  nextEviction(node: NodeInfo): number {
    if (!isEvicting(node)) return NEVER;
    return node.pods.reduce((soonest, pod) => Math.min(soonest, this.evictionTime(pod, node)), NEVER);
  }

  /** Whether this step has stopped evicting from some node because it would never end. */
  get endless(): boolean {
    return [...this.rounds.keys()].some((node) => this.roundsOn(node) >= MAX_ROUNDS);
  }

  nodeChanged(node: NodeInfo): void {
    const known = this.addedAt.get(node);
    if (!known && !isEvicting(node)) return;
    const { clock, journal } = this.world;
    const listed = this.world.cluster.release.taintsOf({ ...node.resolved, present: true }).map(formatTaint);
    const keys = node.taints.filter(({ effect }) => effect === 'NoExecute').map(formatTaint);
    const since = (key: string): number => known?.get(key) ?? (!known && listed.includes(key) ? 0 : clock.now);
    journal.set(this.addedAt, node, new Map(keys.map((key) => [key, since(key)])));
    // A listed pod under a listed taint is a fact, which only a new taint or the passing of time disturbs.
    this.check(node, node.settings.silenced || keys.some((key) => !(known?.has(key) ?? listed.includes(key))));
  }

  podChanged(_: PodInfo, { node, outcome }: PodStatus): void {
    if (node && outcome && node.taints.length > 0 && isEvicting(node))
      this.check(node, node.settings.silenced ?? false);
  }

  reconcile(): void {
    for (const [node, evict] of this.dirty) {
      this.dirty.delete(node);
      if (evict) this.evictDue(node);
      const due = this.nextEviction(node);
      if (due === NEVER || due === this.timers.get(node)) continue;
      this.world.journal.set(this.timers, node, due);
      this.world.clock.at(this.roundsOn(node) < MAX_ROUNDS ? due : this.world.clock.until + 1, () => {
        this.world.journal.set(this.timers, node, undefined);
        this.check(node, true);
      });
    }
  }

  clear(): void {
    this.dirty.clear();
  }

  private check(node: NodeInfo, evict: boolean): void {
    this.dirty.set(node, evict || (this.dirty.get(node) ?? false));
    this.world.manager.wake(this);
  }

  private roundsOn(node: NodeInfo): number {
    const rounds = this.rounds.get(node);
    return rounds?.step === this.world.stepStarts.length ? rounds.count : 0;
  }

  private evictDue(node: NodeInfo): void {
    const { world } = this;
    const now = node.settings.silenced ? Number.MAX_VALUE : world.clock.now;
    const due = node.pods.filter((pod) => this.evictionTime(pod, node) <= now).sort(bySerial);
    if (due.length === 0 || this.roundsOn(node) >= MAX_ROUNDS) return;
    world.journal.set(this.rounds, node, { step: world.stepStarts.length, count: this.roundsOn(node) + 1 });
    for (const pod of due) world.delete(pod, 'TaintManagerEviction', `Marking for deletion Pod ${pod.id}`);
  }

  /**
   * For each taint, the first toleration that matches counts. As upstream, a timer that is running is not changed by a
   * later taint, unless that is not tolerated at all.
   */
  private evictionTime(pod: PodInfo, node: NodeInfo): number {
    if (pod.template.mirror || pod.terminating) return NEVER;
    let [untolerated, started, seconds] = [NEVER, NEVER, NEVER];
    for (const taint of node.taints) {
      if (taint.effect !== 'NoExecute') continue;
      const since = Math.max(this.addedAt.get(node)?.get(formatTaint(taint)) ?? 0, pod.status?.placement.clock ?? 0);
      const toleration = pod.spec.tolerations?.find((one) => tolerates(one, taint));
      if (!toleration) untolerated = Math.min(untolerated, since);
      else if (toleration.tolerationSeconds !== undefined && since <= started) {
        seconds = Math.min(since < started ? NEVER : seconds, Math.max(0, toleration.tolerationSeconds));
        started = since;
      }
    }
    return Math.min(untolerated, started + seconds);
  }
}
