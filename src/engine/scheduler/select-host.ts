import type { Cluster } from '../cluster/cluster.ts';
import type { Demand } from '../cluster/template.ts';
import { append, NONE } from '../collections.ts';
import { mix } from '../hash.ts';
import { addScores } from './add-scores.ts';
import type { Profile } from './framework.ts';
import type { Plan, PlannedScorer } from './plan.ts';
import type { Search } from './search.ts';
import { Standings } from './standings.ts';

/** Above any raw score that is normalised, so that two scorers' scales combine into one exact number. */
const SCALE_BASE = 2 ** 24;
/** Standings to look through for a match, which bounds the search where every pod has rules of its own. */
const MOST_TRIED = 32;

const isFixed = ({ scorer }: PlannedScorer): boolean => scorer.dependsOn === 'node';
const followsPods = ({ scorer }: PlannedScorer): boolean => scorer.dependsOn === 'pods';
const isLocal = (planned: PlannedScorer): boolean => isFixed(planned) || followsPods(planned);
const isRelative = ({ scorer }: PlannedScorer): boolean => scorer.dependsOn === 'neighbours';

/** The next place whose node has at least this total. Apart, since a loop with no calls in it runs twice as fast. */
function nextAtLeast(total: number, totals: Int32Array, nodes: Int32Array, from: number, count: number): number {
  let i = from;
  while (i < count && totals[nodes[i]] < total) i++;
  return i;
}

/** A plan's scorers that can tell nodes apart. */
export interface Ranking {
  /** Those that look at one node alone. They are asked about every node. */
  local: readonly PlannedScorer[];
  /** Kept totals of all the local ones; or, for a one-off pod, of all but `fresh`. */
  standings: Standings;
  fresh: readonly PlannedScorer[];
  /** Those that count pods around the node. They are asked only while it could still win. */
  relative: readonly PlannedScorer[];
  /** The most that the relative ones can add together. */
  reach: number;
}

/** Upstream's prioritizeNodes and selectHost in one, without working out totals that cannot be the highest. */
export class HostSelector {
  private readonly cluster: Cluster;
  private readonly standings: Map<Demand | null, Standings[]>;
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
    const { local, standings, fresh, relative } = plan.ranking;
    let scale = 0;
    for (let index = 0; index < local.length; index++) {
      const most = local[index].scorer.preScore?.(feasible, found);
      if (most) scale = scale * SCALE_BASE + most * local.length + index;
    }
    for (let index = 0; index < relative.length; index++) relative[index].scorer.preScore?.(feasible, found);
    const { scratch } = this;
    const kept = standings.current(scale, found, scratch);
    if (kept && fresh.length === 0) return this.highest(plan.ranking, feasible, found, kept, podKey);
    if (kept) scratch.set(kept);
    else scratch.fill(0);
    addScores(kept ? fresh : local, feasible, found, scratch);
    return this.highest(plan.ranking, feasible, found, scratch, podKey);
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
    for (let i = 0; i < count; i = nextAtLeast(top - reach, totals, nodes, i + 1, count)) {
      const node = nodes[i];
      let possible = totals[node] + reach;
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
    const { profile, template } = plan;
    const scorers = plan.scorers();
    const local = scorers.filter(isLocal);
    const relative = scorers.filter(isRelative);
    let reach = 0;
    for (const { weight } of relative) reach += weight * this.cluster.release.maxScore;
    const repeats = template.demand.shared || template.pods.length > 1;
    const standings = repeats
      ? this.standingsOf(template.demand, profile, local)
      : this.standingsOf(null, profile, local.filter(isFixed));
    return { local, standings, fresh: repeats ? NONE : local.filter(followsPods), relative, reach };
  }

  private standingsOf(demand: Demand | null, profile: Profile, scorers: readonly PlannedScorer[]): Standings {
    const known = this.standings.get(demand) ?? NONE;
    for (let index = known.length - 1; index >= Math.max(0, known.length - MOST_TRIED); index--) {
      if (known[index].serves(profile, scorers)) return known[index];
    }
    const standings = new Standings(this.cluster, profile, scorers);
    append(this.standings, demand, standings);
    return standings;
  }
}
