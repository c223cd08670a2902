import type { Cluster } from '../cluster/cluster.ts';
import type { Demand } from '../cluster/template.ts';
import { append } from '../collections.ts';
import { mix } from '../hash.ts';
import type { Plan, PlannedScorer } from './plan.ts';
import type { Search } from './search.ts';
import { addScores, Standings } from './standings.ts';

/** Above any raw score that is normalised, so that two scorers' scales combine into one exact number. */
const SCALE_BASE = 2 ** 24;

/** A plan's scorers that can tell nodes apart. */
export interface Ranking {
  /** Those that look at one node alone. They are asked about every node. */
  local: readonly PlannedScorer[];
  standings: Standings | undefined;
  /** Those that count pods around the node. They are asked only while it could still win. */
  relative: readonly PlannedScorer[];
  /** The most that the relative ones can add together. */
  reach: number;
}

/** Upstream's prioritizeNodes and selectHost in one, without working out totals that cannot be the highest. */
export class HostSelector {
  private readonly cluster: Cluster;
  private readonly standings: Map<Demand, Standings[]>;
  private readonly scratch: Int32Array;

  constructor(cluster: Cluster) {
    this.cluster = cluster;
    this.standings = cluster.cache();
    this.scratch = new Int32Array(cluster.nodes.length);
  }

  /** `podKey` breaks ties. */
  select(plan: Plan, { feasible, found }: Search, podKey: number): number {
    if (found === 1) return feasible[0];
    plan.ranking ??= this.rankingOf(plan);
    const { local, standings, relative } = plan.ranking;
    let scale = 0;
    for (let index = 0; index < local.length; index++) {
      const most = local[index].scorer.preScore?.(feasible, found);
      if (most) scale = scale * SCALE_BASE + most * local.length + index;
    }
    for (let index = 0; index < relative.length; index++) relative[index].scorer.preScore?.(feasible, found);
    let totals = standings?.current(scale, found, this.scratch);
    if (!totals) {
      totals = this.scratch.fill(0);
      addScores(local, feasible, found, totals);
    }
    return this.highest(plan.ranking, feasible, found, totals, podKey);
  }

  /** Ties go by a hash of things that survive renaming. A node's pod count is in it, so that each win rolls anew. */
  private highest(
    { relative, reach }: Ranking,
    nodes: Int32Array,
    count: number,
    totals: Int32Array,
    podKey: number,
  ): number {
    const { nodeKeys, resources, release } = this.cluster;
    let top = -1;
    let winner = 0;
    let luckiest = -1;
    for (let i = 0; i < count; i++) {
      const node = nodes[i];
      let possible = totals[node] + reach;
      if (possible < top) continue;
      const luck = mix(podKey ^ nodeKeys[node], resources.pods.requested[node] | 0);
      // To take the lead, a less lucky node must be a point ahead.
      const needed = luck > luckiest ? top : top + 1;
      for (let next = 0; next < relative.length && possible >= needed; next++) {
        possible -= relative[next].weight * (release.maxScore - relative[next].scorer.score(node));
      }
      if (possible < needed) continue;
      top = possible;
      winner = node;
      luckiest = luck;
    }
    return winner;
  }

  private rankingOf(plan: Plan): Ranking {
    const local: PlannedScorer[] = [];
    const relative: PlannedScorer[] = [];
    let reach = 0;
    for (const planned of plan.scorers()) {
      if (planned.scorer.uniform) continue;
      (planned.scorer.addAll ? local : relative).push(planned);
      if (!planned.scorer.addAll) reach += planned.weight * this.cluster.release.maxScore;
    }
    return { local, standings: this.standingsOf(plan, local), relative, reach };
  }

  private standingsOf(
    { template: { demand, pods }, profile }: Plan,
    local: readonly PlannedScorer[],
  ): Standings | undefined {
    if (!demand.shared && pods.length === 1) return undefined;
    const known = this.standings.get(demand)?.findLast((standings) => standings.serves(profile, local));
    if (known) return known;
    const standings = new Standings(this.cluster, profile, local);
    append(this.standings, demand, standings);
    return standings;
  }
}
