import { keyOf } from '../../../scenario/objects.ts';
import { NONE } from '../../collections.ts';
import type { AllowedType, NoLaunchExplanation, StayExplanation } from '../../scaling-types.ts';
import type { NodeInfo, NodeSettings } from '../../state/node-info.ts';
import type { PodInfo, PodStatus } from '../../state/pod-info.ts';
import type { NodeAutoscaler } from '../autoscaling.ts';
import { daemonSetsOf } from '../daemons.ts';
import { Alarm, type Fleet, Patience } from '../fleet.ts';
import { isDaemon, unschedulablePods } from '../pods.ts';
import { priceOf } from './candidates.ts';
import { homelessPods } from './consolidation.ts';
import { type Command, nextCommand, nextDrift } from './disruption.ts';
import { explainPending, explainStay } from './explain.ts';
import { orderOf } from './launch.ts';
import { Lifecycle } from './lifecycle.ts';
import { Provider } from './provider.ts';
import { whyIgnored } from './provisionable.ts';
import type { NodeRecord, Round } from './round.ts';
import { solve } from './scheduler.ts';
import { Snapshot } from './snapshot.ts';

/** Upstream waits this long to validate each consolidation command, so at most one starts in that time. */
const COMMAND_SECONDS = 15;
const MAX_FRUITLESS_BATCHES = 3;
const MAX_FRUITLESS_COMMANDS = 30;
const NO_NODES: ReadonlySet<NodeInfo> = new Set();

/** Karpenter 1.13. It provisions whenever the scheduler is quiet, and disrupts when its alarm rings in a `wait` step. */
export class Karpenter implements NodeAutoscaler {
  /** The nodes on which the last provisioning pass expected Pending pods to land. */
  nominated = NO_NODES;
  /** When it last looked for something to disrupt. */
  lookedAt = -1;
  private readonly fleet: Fleet;
  private readonly provider: Provider;
  private readonly lifecycle: Lifecycle;
  private readonly alarm: Alarm;
  private readonly batches: Patience;
  private readonly commands: Patience;
  private changed = true;

  constructor(fleet: Fleet) {
    this.fleet = fleet;
    this.provider = new Provider(fleet);
    this.lifecycle = new Lifecycle(fleet, this.provider);
    this.alarm = new Alarm(fleet.world);
    this.batches = new Patience(fleet.world, MAX_FRUITLESS_BATCHES);
    this.commands = new Patience(fleet.world, MAX_FRUITLESS_COMMANDS);
  }

  podChanged(pod: PodInfo, { node, previous }: PodStatus): void {
    const { journal, clock } = this.fleet.world;
    this.changed = true;
    const touched = node ?? previous?.node;
    if (!touched || isDaemon(pod)) return;
    if (node) this.batches.reset();
    const record = clock.now > 0 ? this.lifecycle.records.get(touched) : undefined;
    if (record && (node !== previous?.node || pod.terminating)) journal.assign(record, 'lastPodEvent', clock.now);
  }

  nodeChanged(node: NodeInfo, before: NodeSettings): void {
    const { lifecycle } = this;
    this.changed = true;
    if (node.present && !before.present) lifecycle.adopt(node);
    if (!node.present && lifecycle.deleting.has(node))
      this.fleet.world.journal.set(lifecycle.deleting, node, undefined);
  }

  objectChanged(): void {
    this.changed = true;
  }

  idle(): boolean {
    const { alarm, lifecycle } = this;
    const { clock, journal } = this.fleet.world;
    if (lifecycle.registerInFlight()) return true;
    if (alarm.ringing && lifecycle.drain()) return true;
    if (this.changed) {
      this.changed = false;
      alarm.set(clock.now + COMMAND_SECONDS);
      if (this.provision()) return true;
    }
    if (alarm.ringing && this.lookedAt < clock.now) {
      journal.assign(this as Karpenter, 'lookedAt', clock.now);
      if (this.disrupt()) return true;
    }
    alarm.silence();
    return false;
  }

  priceOf(node: NodeInfo): number | undefined {
    if (!this.lifecycle.records.has(node)) return undefined;
    const { setup } = this.provider;
    const state = setup.stateOf(node);
    const pool = setup.byName.get(state.pool ?? '');
    return this.fleet.launches.get(node)?.node.price ?? (pool && priceOf(state, pool));
  }

  typesOf(pool: string): AllowedType[] {
    const choices = this.provider.setup.byName.get(pool)?.options.choices ?? [];
    return choices.map(({ type: { name, labels, allocatable }, price }) => ({ name, labels, allocatable, price }));
  }

  whyNoLaunch(pod: PodInfo): NoLaunchExplanation {
    return explainPending(pod, this.round(false));
  }

  whyStillHere(node: NodeInfo): StayExplanation | undefined {
    if (!this.lifecycle.records.has(node)) return undefined;
    const round = this.round(false);
    return explainStay(round.snapshot.setup.stateOf(node), round, this.lifecycle.drainHold(node));
  }

  private provision(): boolean {
    const { fleet, lifecycle, batches } = this;
    const { world } = fleet;
    if (batches.exhausted || (lifecycle.deleting.size === 0 && unschedulablePods(world).length === 0)) {
      world.journal.assign(this as Karpenter, 'nominated', NO_NODES);
      return false;
    }
    const round = this.round(true);
    const { claims, arrivals } = solve(round.snapshot, homelessPods(round), NONE, fleet.room);
    world.journal.assign(
      this as Karpenter,
      'nominated',
      arrivals.length ? new Set(arrivals.map(({ state }) => state.node)) : NO_NODES,
    );
    this.provider.reportGaps(round.snapshot.setup);
    if (claims.length === 0) return false;
    for (const claim of lifecycle.unlaunched)
      fleet.doubt(
        'NodeClaim',
        'It has no instance yet, so Podfit cannot tell which Pending pods its node will take. Import again once it has launched.',
        keyOf(claim),
      );
    batches.spend(0);
    if (batches.exhausted) {
      fleet.doubt(
        'NeverSettles',
        'Karpenter keeps launching nodes on which the scheduler places no Pending pod, so Podfit stopped it.',
      );
      return false;
    }
    for (const { id, reachesNewNodes } of daemonSetsOf(world)) {
      if (!reachesNewNodes)
        fleet.doubt(
          'DaemonSet',
          `Only its pods are listed, on some nodes, so Podfit cannot tell whether Karpenter’s new nodes get one. Import the DaemonSet.`,
          `DaemonSet ${id}`,
        );
    }
    return lifecycle.act('Provisioned', claims.map(orderOf), NONE);
  }

  private disrupt(): boolean {
    const { fleet, lifecycle, commands } = this;
    const expired = lifecycle.expired();
    if (expired.length > 0) {
      commands.reset();
      return lifecycle.act('Expired', NONE, expired);
    }
    this.alarm.set(lifecycle.nextDeadline());
    if (commands.exhausted) return false;
    const round = this.round(true);
    if (lifecycle.records.size > 0) this.provider.reportGaps(round.snapshot.setup);
    const command = nextCommand(round);
    if (!command) return false;
    if (command.reason === 'Drifted') {
      commands.reset();
      // Drift needs no validation, so as many nodes as the budgets allow are replaced side by side.
      let next: Command | undefined = command;
      while (next && this.start(next)) next = nextDrift(this.round(true));
      return next !== command;
    }
    commands.spend(this.bill(round));
    if (!commands.exhausted) return this.start(command);
    const names = command.candidates.slice(0, 3).map(({ state }) => state.node.name);
    fleet.doubt(
      'NeverSettles',
      `Karpenter never settles, so Podfit stopped it: its last ${MAX_FRUITLESS_COMMANDS} consolidations saved nothing, because the scheduler does not place evicted pods as Karpenter expects. The next would have removed ${names.join(', ')}.`,
    );
    return false;
  }

  private start({ reason, candidates, replacements }: Command): boolean {
    return this.lifecycle.act(
      reason,
      replacements,
      candidates.map(({ state }) => state.node),
    );
  }

  /** In millionths, so that the order of adding makes no difference. A node with no price still counts for a little. */
  private bill({ snapshot: { nodes, setup } }: Round): number {
    let total = 0;
    for (const state of nodes) {
      const pool = setup.byName.get(state.pool ?? '');
      if (pool) total += Math.max(1, Math.round(1e6 * (priceOf(state, pool) ?? 0)));
    }
    return total;
  }

  /** Only a round that is `acting` sets the alarm or reports anything. */
  private round(acting: boolean): Round {
    const { fleet, lifecycle } = this;
    const { world, calendar, scenario } = fleet;
    return {
      snapshot: new Snapshot(this.provider.setup, (node) => lifecycle.deleting.has(node)),
      now: world.clock.now,
      calendar,
      Cron: fleet.libraries.Cron,
      spotToSpot: scenario.spec.karpenter?.spotToSpotConsolidation ?? false,
      pending: unschedulablePods(world).filter(({ template }) => !whyIgnored(template)),
      nominated: this.nominated,
      recordOf: (node) => lifecycle.records.get(node) as NodeRecord,
      recheckAt: (clock) => acting && this.alarm.set(clock + COMMAND_SECONDS),
      doubt: (name, pool, message) => acting && fleet.doubt(name, message, keyOf(pool)),
    };
  }
}
