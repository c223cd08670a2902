import { TAINT } from '../../scenario/names.ts';
import type { DaemonSet, PodSpec, PodTemplate, Taint, Toleration } from '../../scenario/types.ts';
import { discard, NONE, plus } from '../collections.ts';
import { mix } from '../hash.ts';
import { blockingTaints } from '../scheduler/plugins/taint-toleration.ts';
import { scaled } from '../state/budgets.ts';
import type { NodeInfo } from '../state/node-info.ts';
import type { NodeMatcher } from '../state/node-matcher.ts';
import { bySerial, type PodInfo, type PodOwner, type PodStatus } from '../state/pod-info.ts';
import type { PodDraft } from '../state/template.ts';
import type { RolloutLimits } from '../types.ts';
import type { Version } from '../versions/version.ts';
import type { Blueprint } from './blueprints.ts';
import { Controller, type Revision } from './controller.ts';

const tolerate = (effect: Toleration['effect'], ...keys: string[]): Toleration[] =>
  keys.map((key) => ({ key, operator: 'Exists', effect }));

/** The pod's tolerations, with those that the DaemonSet controller adds or replaces. */
export function daemonTolerations(spec: PodSpec, release: Version): Toleration[] {
  const { tolerations = [] } = spec;
  const added = [
    ...tolerate('NoExecute', TAINT.notReady, TAINT.unreachable),
    ...tolerate('NoSchedule', ...release.daemonTaints(spec)),
  ];
  const same = (a: Toleration, b: Toleration): boolean =>
    a.key === b.key && a.effect === b.effect && a.operator === b.operator;
  return [
    ...tolerations.map((own) => added.find((one) => same(one, own)) ?? own),
    ...added.filter((one) => !tolerations.some((own) => same(one, own))),
  ];
}

/** The node that a DaemonSet's pod was made for, as its affinity says. */
function pinnedNode({ nodeName, affinity }: PodSpec): string | undefined {
  const terms = affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms;
  return nodeName || terms?.[0]?.matchFields?.[0]?.values?.[0];
}

type Affinity = NonNullable<PodSpec['affinity']>;

/** What a revision's pods ask of a node. */
interface Rules {
  tolerations: Toleration[];
  nodes: NodeMatcher | undefined;
}

/** One pod on each node that suits. A DaemonSet that is not listed goes only where its listed pods show that it does. */
export class DaemonSetController extends Controller {
  /** The pods that exist for each node. */
  private readonly podsFor = new Map<NodeInfo, PodInfo[]>();
  /** Those among them that are not ready, or are terminating. */
  private readonly unavailable = new Set<PodInfo>();
  private readonly dirty = new Set<NodeInfo>();
  private readonly rulesFor = new WeakMap<Blueprint, Rules>();
  /** The ready pods of old revisions, the next to be replaced last. Made again whenever one may have been added. */
  private outdated: { revision: Revision; pods: PodInfo[]; strays: PodInfo[] } | undefined = undefined;
  private seenOn: Set<NodeInfo | undefined> | undefined = undefined;
  private seenEverywhere: boolean | undefined = undefined;

  override get scale(): PodOwner['scale'] {
    return 'none';
  }

  override get rolloutLimits(): RolloutLimits {
    const { type = 'RollingUpdate', rollingUpdate: { maxSurge = 0, maxUnavailable = 1 } = {} } = this.strategy;
    const isShare = typeof maxSurge === 'string' || typeof maxUnavailable === 'string';
    const desired = isShare ? [...this.podsFor.keys()].filter((node) => this.runsOn(node)).length : 0;
    const surge = scaled(maxSurge, desired, Math.ceil);
    const unavailable = surge > 0 ? 0 : Math.max(1, scaled(maxUnavailable, desired, Math.ceil));
    return { strategy: type, maxSurge: surge, maxUnavailable: unavailable };
  }

  override get waitingFor(): string | undefined {
    if (this.rolloutLimits.strategy === 'OnDelete') return undefined;
    // As upstream, a node counts by its oldest pod, and only while the DaemonSet would start a pod there.
    const pods = [...this.podsFor].filter(([node]) => this.runsOn(node)).map(([, own]) => own.toSorted(bySerial)[0]);
    const updated = pods.filter(({ revision, phase }) => revision === this.current.index && phase !== 'Gone').length;
    const ready = pods.filter((pod) => pod.ready).length;
    const waiting = `Waiting for daemon set "${this.name}" rollout to finish:`;
    if (updated < pods.length) return `${waiting} ${updated} out of ${pods.length} new pods have been updated...`;
    return ready < pods.length ? `${waiting} ${ready} of ${pods.length} updated pods are available...` : undefined;
  }

  /** Its next pod, before that is tied to a node. */
  get draft(): PodDraft {
    const { labels, annotations, owner, spec } = this.blueprint;
    // A sample pod's required affinity names its own node, not the DaemonSet's rule.
    const own = { ...spec, tolerations: this.rules.tolerations, affinity: this.listed ? spec.affinity : undefined };
    return { namespace: this.namespace, labels, annotations, owner, terminating: false, spec: own };
  }

  /** Whether a new node that suits it would get a pod. One that is not listed must be seen on every such node. */
  get reachesNewNodes(): boolean {
    if (this.listed) return true;
    const seen = this.seen;
    const isListed = ({ index }: NodeInfo): boolean => index < this.world.listedNodes;
    // An edit to a node may change the answer.
    if (this.seenEverywhere === undefined)
      this.world.journal.onRollBack(() => {
        this.seenEverywhere = undefined;
      });
    this.seenEverywhere ??= this.world.cluster.nodes.every(
      (node) =>
        !isListed(node) ||
        seen.has(node) ||
        !this.suits(node, this.world.cluster.release.taintsOf({ ...node.resolved, present: true })),
    );
    return this.seenEverywhere;
  }

  override adopt(pod: PodInfo, revision: Revision): void {
    super.adopt(pod, revision);
    const name = pod.listed && pod.source.kind === 'Pod' ? pinnedNode(pod.source.spec) : undefined;
    if (name) pod.target = this.world.cluster.node(name);
  }

  override nodeNameOf(pod: PodInfo): string | undefined {
    return this.world.cluster.release.schedulesDaemonSets ? super.nodeNameOf(pod) : pod.target?.name;
  }

  override count(status: PodStatus, sign: number): void {
    super.count(status, sign);
    const { pod, ready, active } = status;
    const { target } = pod;
    if (!target || (status.phase === 'Gone' && !active)) return;
    const pods = this.podsFor.get(target) ?? NONE;
    if (sign > 0) this.podsFor.set(target, plus(pods, pod));
    else if (pods.length > 1) discard(pods as PodInfo[], pod);
    else this.podsFor.delete(target);
    if (sign < 0) this.unavailable.delete(pod);
    else if (!ready || !active) this.unavailable.add(pod);
    if (sign > 0 && ready && pod.revision !== this.outdated?.revision.index) this.outdated = undefined;
  }

  override podChanged({ target }: PodInfo): void {
    if (target) this.dirty.add(target);
    this.world.manager.wake(this);
  }

  nodeChanged(node: NodeInfo): void {
    this.outdated = undefined;
    this.dirty.add(node);
    this.world.manager.wake(this);
  }

  override update(template: PodTemplate, restart: boolean): void {
    super.update(template, restart);
    for (const node of this.world.cluster.nodes) this.dirty.add(node);
  }

  clear(): void {
    this.dirty.clear();
  }

  createMissing(): void {
    for (const node of this.world.cluster.nodes) if (!this.podsFor.has(node) && this.runsOn(node)) this.createOn(node);
  }

  reconcile(): void {
    if (this.stopped) this.dirty.clear();
    for (const node of this.dirty) {
      this.dirty.delete(node);
      this.manage(node);
    }
    if (this.stopped || this.strategy.type === 'OnDelete' || this.current.active === this.total('active')) return;
    const { maxSurge, maxUnavailable } = this.rolloutLimits;
    if (maxSurge > 0) this.surge(maxSurge);
    else this.replace(maxUnavailable);
  }

  private get strategy(): NonNullable<DaemonSet['spec']['updateStrategy']> {
    const { applied, limits } = this;
    if ((limits.maxSurge ?? limits.maxUnavailable) !== undefined) return { rollingUpdate: limits };
    return (applied?.kind === 'DaemonSet' && applied.spec.updateStrategy) || {};
  }

  private get seen(): Set<NodeInfo | undefined> {
    this.seenOn ??= new Set(this.pods.filter(({ listed }) => listed).map(({ target }) => target));
    return this.seenOn;
  }

  private get rules(): Rules {
    const { blueprint, listed } = this;
    let rules = this.rulesFor.get(blueprint);
    if (!rules) {
      const { cluster } = this.world;
      const nodes = cluster.requiredNodes(listed ? blueprint.spec : { ...blueprint.spec, affinity: undefined });
      rules = { nodes, tolerations: daemonTolerations(blueprint.spec, cluster.release) };
      this.rulesFor.set(blueprint, rules);
    }
    return rules;
  }

  private selects(node: NodeInfo): boolean {
    const { nodeName } = this.blueprint.spec;
    return (!nodeName || nodeName === node.name) && this.rules.nodes?.matches(node) !== false;
  }

  private suits(node: NodeInfo, taints: readonly Taint[]): boolean {
    return this.selects(node) && blockingTaints(taints, this.rules.tolerations).length === 0;
  }

  /** Upstream's shouldRun. */
  private runsOn(node: NodeInfo): boolean {
    if (!node.present || !this.suits(node, node.taints)) return false;
    if (this.listed || this.seen.has(node)) return true;
    let first = node;
    while (first.predecessor) first = first.predecessor;
    return first.index < this.world.listedNodes ? this.seen.has(first) : this.reachesNewNodes;
  }

  private isOld({ revision, active }: PodInfo): boolean {
    return active && revision !== this.current.index;
  }

  private manage(node: NodeInfo): void {
    const pods = this.podsFor.get(node)?.filter(({ active }) => active);
    if (!pods) {
      if (this.runsOn(node)) this.createOn(node);
      return;
    }
    // The taint manager sees to running pods under a NoExecute taint.
    const evicting = node.taints.filter(({ effect }) => effect === 'NoExecute');
    const stays = (pod: PodInfo): boolean =>
      node.present && (!this.listed || (pod.node ? this.selects(node) : this.suits(node, evicting)));
    const fresh = pods.find((pod) => !this.isOld(pod));
    for (const pod of pods) {
      const superseded = fresh && this.isOld(pod) && (fresh.ready || !pod.ready);
      // Without surge, a node keeps only its oldest pod.
      const surplus =
        pods.length > 1 &&
        (Number.parseInt(`${this.strategy.rollingUpdate?.maxSurge}`, 10) > 0
          ? superseded
          : pod !== pods.toSorted(bySerial)[0]);
      if (surplus || !stays(pod)) this.retire(pod);
    }
  }

  /** Old pods that are not ready are replaced at once, and ready ones as far as `maxUnavailable` leaves room. */
  private replace(maxUnavailable: number): void {
    const room = maxUnavailable - this.unavailable.size;
    const broken = [...this.unavailable].filter((pod) => this.isOld(pod)).sort(bySerial);
    for (const pod of [...broken, ...this.nextOutdated(room)]) this.retire(pod);
  }

  /** A new pod starts beside the old one, which goes once the new one is ready. */
  private surge(maxSurge: number): void {
    const waiting = [...this.unavailable].sort(bySerial);
    const isAlone = (pod: PodInfo): boolean => this.neighbours(pod).length === 0;
    const surging = waiting.filter((pod) => pod.active && !this.isOld(pod) && !isAlone(pod)).length;
    const broken = waiting.filter((pod) => this.isOld(pod) && isAlone(pod) && this.runsOn(pod.target as NodeInfo));
    const next = this.nextOutdated(maxSurge - surging, (pod) => isAlone(pod) && this.runsOn(pod.target as NodeInfo));
    for (const { target } of [...broken, ...next]) this.createOn(target as NodeInfo);
    // An old pod on a node that no longer suits goes only when that leaves as many ready as there are nodes that do.
    const strays = this.outdated?.strays.filter(({ active }) => active) ?? [];
    const unserved = waiting.filter((pod) => !this.neighbours(pod).some(({ ready }) => ready));
    const spare = strays.length - new Set(unserved.map(({ target }) => target)).size;
    for (const pod of strays.slice(0, Math.max(0, spare))) this.retire(pod);
    // An earlier surge may have left two old pods on a node.
    for (const pod of waiting)
      if (this.isOld(pod) && this.neighbours(pod).some((other) => this.isOld(other) && other.serial < pod.serial))
        this.retire(pod);
  }

  private neighbours(pod: PodInfo): PodInfo[] {
    return (this.podsFor.get(pod.target as NodeInfo) ?? []).filter((other) => other !== pod && other.active);
  }

  /** Upstream takes nodes in the random order of a map, for which the seed stands in. */
  private nextOutdated(count: number, isFree: (pod: PodInfo) => boolean = () => true): PodInfo[] {
    const isDue = (pod: PodInfo): boolean => pod.ready && pod.target !== undefined && this.isOld(pod);
    if (this.outdated?.revision !== this.current) {
      const luck = ({ ordinal }: PodInfo): number => mix(this.world.seed, ordinal);
      const pods = this.pods.filter(isDue).sort((a, b) => luck(a) - luck(b));
      this.outdated = {
        revision: this.current,
        pods,
        strays: pods.filter(({ target }) => !this.runsOn(target as NodeInfo)),
      };
    }
    const { pods } = this.outdated;
    while (pods.length > 0 && !isDue(pods[pods.length - 1])) pods.pop();
    const next: PodInfo[] = [];
    for (let index = pods.length - 1; index >= 0 && next.length < count; index--)
      if (isDue(pods[index]) && isFree(pods[index])) next.push(pods[index]);
    return next;
  }

  private createOn(node: NodeInfo): void {
    const { spec } = this.blueprint;
    const affinity = this.world.cluster.release.schedulesDaemonSets ? pinTo(spec, node) : spec.affinity;
    // Spreading would give each copy a hidden class of its own, which takes more memory than the copy.
    const own = Object.assign({}, spec, { tolerations: this.rules.tolerations, affinity });
    const pod = this.create(this.current, ...this.freshName(), undefined, own);
    pod.target = node;
    this.world.submit(pod);
  }
}

/** Most DaemonSets have no affinity of their own, and then their pods on a node share one. */
const pins = new WeakMap<NodeInfo, Affinity>();

/** The controller replaces the required node affinity with the node's name. */
function pinTo({ affinity }: PodSpec, node: NodeInfo): Affinity {
  let pin = pins.get(node);
  if (!pin) {
    const nodeSelectorTerms = [
      { matchFields: [{ key: 'metadata.name', operator: 'In' as const, values: [node.name] }] },
    ];
    pin = { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } } };
    pins.set(node, pin);
  }
  if (!affinity) return pin;
  return Object.assign({}, affinity, { nodeAffinity: Object.assign({}, affinity.nodeAffinity, pin.nodeAffinity) });
}
