import type { Amounts } from '../../../scenario/quantity.ts';
import { quoted } from '../../../scenario/words.ts';
import { NONE } from '../../collections.ts';
import { mix } from '../../hash.ts';
import type { NoLaunchExplanation, StayExplanation } from '../../scaling-types.ts';
import type { NodeInfo } from '../../state/node-info.ts';
import type { PodInfo, PodStatus } from '../../state/pod-info.ts';
import type { Template } from '../../state/template.ts';
import type { Task } from '../../types.ts';
import type { NodeAutoscaler } from '../autoscaling.ts';
import { Alarm, type Fleet, type LaunchReasons, Patience } from '../fleet.ts';
import { isNodeBound, unschedulablePods } from '../pods.ts';
import { balance } from './balancing.ts';
import { Cloud } from './cloud.ts';
import { DryRun } from './dry-run.ts';
import { bestOption, type Option, podCount, wasteOf } from './expanders.ts';
import { ScaleDown } from './scale-down.ts';
import { expansionOptions, explainNoScaleUp, type Loop } from './scale-up.ts';
import { SCAN_INTERVAL, type Settings, settingsOf } from './settings.ts';

/** A group that spans zones may need several scale-ups before a node lands in the zone that a pod needs. */
const MAX_FRUITLESS_SCALE_UPS = 20;

function totalOf(templates: readonly Template[]): Amounts {
  const total: Amounts = { cpu: 0, memory: 0, pods: templates.length };
  for (const { demand } of templates)
    for (const name in demand.requests) total[name] = (total[name] ?? 0) + demand.requests[name];
  return total;
}

const reasonsFor =
  (pods: readonly PodInfo[], best: Option, options: readonly Option[]): LaunchReasons =>
  () => {
    const tied = options.filter(({ lostTo }) => lostTo === 'random').length;
    return {
      pods: pods.map(({ id }) => id),
      requests: totalOf(pods.map(({ template }) => template)),
      daemonRequests: totalOf(best.template.daemons),
      requirements: [],
      remaining: [],
      cheaper: [],
      options: options.map((option) => ({
        pool: option.group.name,
        nodes: option.nodes.length,
        pods: podCount(option),
        waste: wasteOf(option),
        ...(option.lostTo && { lostTo: option.lostTo }),
      })),
      chance: tied ? [`the group, among ${tied + 1} that the expanders rate alike`] : [],
    };
  };

/** The cluster autoscaler 1.35. It scales up whenever the scheduler is quiet, and down when its alarm rings in a `wait` step. */
export class ClusterAutoscaler implements NodeAutoscaler {
  /** When it last looked for unneeded nodes. */
  lookedAt = -1;
  private readonly fleet: Fleet;
  private readonly settings: Settings;
  private readonly cloud: Cloud;
  private readonly alarm: Alarm;
  private readonly scaleDown: ScaleDown;
  private readonly scaleUps: Patience;
  private changed = true;

  constructor(fleet: Fleet) {
    this.fleet = fleet;
    this.settings = settingsOf(fleet.scenario.spec.autoscaler);
    this.cloud = new Cloud(fleet);
    this.alarm = new Alarm(fleet.world);
    this.scaleDown = new ScaleDown(fleet, this.settings, this.alarm);
    this.scaleUps = new Patience(fleet.world, MAX_FRUITLESS_SCALE_UPS);
  }

  podChanged(pod: PodInfo, { node }: PodStatus): void {
    this.changed = true;
    if (node && !isNodeBound(pod)) this.scaleUps.reset();
  }

  nodeChanged(): void {
    this.changed = true;
  }

  objectChanged(): void {
    this.changed = true;
  }

  *idle(): Task<boolean> {
    const { alarm, scaleDown } = this;
    const { clock, journal } = this.fleet.world;
    if (this.changed) {
      this.changed = false;
      if (this.settings.scaleDownEnabled) alarm.set(clock.now + SCAN_INTERVAL);
      if (yield* this.scaleUp()) return true;
    }
    if (scaleDown.drain()) return true;
    if (alarm.ringing && this.lookedAt < clock.now) {
      journal.assign(this as ClusterAutoscaler, 'lookedAt', clock.now);
      if (scaleDown.run(this.loop())) return true;
    }
    alarm.silence();
    return false;
  }

  whyNoLaunch(pod: PodInfo): NoLaunchExplanation {
    const loop = this.loop();
    const explanation = explainNoScaleUp(loop, pod, unschedulablePods(this.fleet.world));
    loop.dry.revert();
    return explanation;
  }

  whyStillHere(node: NodeInfo): StayExplanation | undefined {
    const loop = this.loop();
    const group = loop.groups.find(({ nodes }) => nodes.includes(node));
    const explanation = group && this.scaleDown.explain(node, group, loop);
    loop.dry.revert();
    return explanation;
  }

  private *scaleUp(): Task<boolean> {
    const { fleet, settings, scaleUps, cloud } = this;
    const { world } = fleet;
    const pending = unschedulablePods(world).filter(
      ({ priority }) => priority >= settings.expendablePodsPriorityCutoff,
    );
    if (pending.length === 0 || scaleUps.exhausted) return false;
    const loop = this.loop();
    let options: Option[];
    try {
      options = yield* expansionOptions(loop, pending, fleet.room - 1);
    } finally {
      loop.dry.revert();
    }
    this.reportGaps(loop, options);
    if (options.length === 0) return false;
    scaleUps.spend(0);
    if (scaleUps.exhausted) {
      fleet.doubt(
        'NeverSettles',
        'The cluster autoscaler keeps adding nodes on which the scheduler places no Pending pod, so Podfit stopped it.',
      );
      return false;
    }
    const best = bestOption(options, settings.expander, mix(world.seed, fleet.actions.length));
    const made = cloud.make(balance([best.group, ...best.similar], best.nodes.length));
    fleet.begin(
      'cluster-autoscaler',
      'ScaleUp',
      made.map(({ added }) => added),
      NONE,
      'TriggeredScaleUp',
    );
    for (const [at, node] of made.entries())
      fleet.launched(cloud.launch(node), node.added, reasonsFor(best.nodes[at].pods, best, options));
    this.scaleDown.coolDown(settings.delayAfterAdd);
    return true;
  }

  private reportGaps({ groups }: Loop, options: readonly Option[]): void {
    const { fleet } = this;
    if (fleet.room <= 1) fleet.stopAtNodeLimit('cluster-autoscaler');
    if (options.length > 1 && this.settings.expander.includes('price'))
      fleet.doubt(
        'PriceExpander',
        'Podfit does not model the price expander, so chance chose among the groups in its place.',
      );
    if (options.length > 1 && this.settings.expander.includes('priority')) {
      const faulty = this.cloud.priorities?.faulty[0];
      if (faulty)
        fleet.doubt(
          'PriorityExpander',
          `The priority expander’s pattern ${quoted(faulty)} is not a regular expression, so it matched no group.`,
        );
    }
    for (const { name, max, models } of groups) {
      if (models.length > 0 || max === 0) continue;
      fleet.doubt(
        'NodeGroup',
        `No node or NodePool shows what the nodes of the group ${name} are like, so Podfit cannot tell whether it would grow. Add a NodePool for it, with a count of 0.`,
      );
    }
  }

  private loop(): Loop {
    const { cloud, settings } = this;
    const { cluster, loop } = this.fleet.world;
    const nodes = cluster.nodes.filter(({ present }) => present);
    return {
      dry: new DryRun(loop.scheduler),
      settings,
      groups: cloud.groups,
      nodes,
      templatesOf: (group) => cloud.templatesOf(group),
    };
  }
}
