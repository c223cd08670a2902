import { append, NONE } from '../../collections.ts';
import type { Profile } from '../../framework/plugin.ts';
import type { Cluster } from '../../state/cluster.ts';
import type { Plan, PlannedScorer } from '../plan.ts';
import { DemandTotals } from './demand-totals.ts';
import { StaticTotals } from './static-totals.ts';

/** Static totals to look through for a match, which bounds the search where every pod has rules of its own. */
const MAX_TOTALS_COMPARED = 32;

/** A plan's scorers, sorted by what they depend on. */
export interface Ranking {
  staticTotals: StaticTotals;
  /** Those that depend on the node's pods. */
  byPods: readonly PlannedScorer[];
  /** The most that they can add up to. */
  podsCeiling: number;
  /** Not kept for a pod whose requests no other pod shares. */
  demandTotals: DemandTotals | undefined;
  /** Those that could depend on anything. They are asked about a node only while it could still win. */
  deferred: readonly PlannedScorer[];
}

function areSame(a: readonly PlannedScorer[], b: readonly PlannedScorer[]): boolean {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (a[index].scorer !== b[index].scorer) return false;
  return true;
}

/** Sorts plans' scorers, and finds the caches that they share with other plans. */
export class Rankings {
  /** By node index. */
  zeros = new Int32Array(0);
  private changed = new Int32Array(0);
  private readonly cluster: Cluster;
  private readonly staticTotals: Map<Profile, StaticTotals[]>;

  constructor(cluster: Cluster) {
    this.cluster = cluster;
    this.staticTotals = cluster.cache();
    cluster.sizeWithNodes((capacity) => {
      this.zeros = new Int32Array(capacity);
      this.changed = new Int32Array(capacity);
    });
  }

  of(plan: Plan): Ranking {
    const { demand, pods } = plan.template;
    const scorers = plan.scorers();
    const byNode: PlannedScorer[] = [];
    const byPods: PlannedScorer[] = [];
    const deferred: PlannedScorer[] = [];
    for (let index = 0; index < scorers.length; index++) {
      const { dependsOn } = scorers[index].scorer;
      if (dependsOn === 'node') byNode.push(scorers[index]);
      else if (dependsOn === 'pods') byPods.push(scorers[index]);
      else if (dependsOn !== 'nothing') deferred.push(scorers[index]);
    }
    let podsCeiling = 0;
    for (let index = 0; index < byPods.length; index++)
      podsCeiling += byPods[index].weight * this.cluster.release.scheduler.maxScore;
    const staticTotals = this.staticTotalsOf(plan.profile, byNode);
    const shared = demand.shared || pods.length > 1;
    let demandTotals = shared ? staticTotals.byDemand.get(demand) : undefined;
    if (shared && !demandTotals) {
      demandTotals = new DemandTotals(this.cluster, byPods, this.changed);
      staticTotals.byDemand.set(demand, demandTotals);
    }
    return { staticTotals, byPods, podsCeiling, demandTotals, deferred };
  }

  /** Plugins share such scorers between pods with equal rules. */
  private staticTotalsOf(profile: Profile, scorers: readonly PlannedScorer[]): StaticTotals {
    const known = this.staticTotals.get(profile) ?? NONE;
    for (let index = known.length - 1; index >= Math.max(0, known.length - MAX_TOTALS_COMPARED); index--) {
      if (areSame(known[index].scorers, scorers)) return known[index];
    }
    const totals = new StaticTotals(this.cluster, scorers, this.zeros);
    append(this.staticTotals, profile, totals);
    return totals;
  }
}
