import { hasClusterAutoscaler, hasKarpenter } from '../engine/autoscalers/needed.ts';
import type { Reason, Run, Task } from '../engine/types.ts';
import type { Edit } from '../scenario/edit.ts';
import { LABEL } from '../scenario/names.ts';
import { formatRounded } from '../scenario/quantity.ts';
import type { Review } from '../scenario/types.ts';
import { CountSearch } from './count-search.ts';
import { countOf } from './edits.ts';
import { withoutNodeAutoscalers } from './growth.ts';
import { NodeMaker, sizeProblem } from './new-nodes.ts';
import { sizeName } from './phrases.ts';
import { chosenPool, type NodeGroup, poolsOf } from './pools.ts';
import { rerun } from './rerun.ts';
import { type SizingGoal, sizingGoal } from './sizing-goal.ts';
import { atEnd, mapTask } from './tasks.ts';
import type { Usage } from './usage.ts';

/** One size of node for a pool, at the fewest nodes with which the checks hold. */
export interface Sizing {
  name: string;
  /** Its place among the review's sizes; absent for the pool's own. */
  index?: number;
  /** Absent when no count passes. */
  count?: number;
  /** What goes wrong with one node fewer; or, with no count, with the most that were tried. */
  obstacle?: string;
  /** Why that count may be too low. */
  doubt?: Reason;
  /** Of the pool at that count. */
  usage: Usage[];
  cost?: number;
  /** Gives the pool that size and count. */
  edit?: Edit;
}

export interface SizeRanking {
  pool: string;
  /** How many nodes it has now. */
  count: number;
  /** The cheapest first; without a price for each, the one with the least capacity in all. */
  sizes: Sizing[];
  /** The workloads, checks and steps that fail now for reasons that this pool has no part in, and were not counted. */
  setAside: string[];
  /** Whether the scenario has a node autoscaler, which was held still. */
  autoscaled: boolean;
}

function ownSizeName({ source, nodes }: NodeGroup): string {
  if (source?.spec.instanceType) return source.spec.instanceType;
  const names = new Set(
    nodes.map(
      ({ labels, resolved: { capacity } }) =>
        labels[LABEL.instanceType] ??
        `${formatRounded('cpu', capacity.cpu ?? 0)} CPU, ${formatRounded('memory', capacity.memory ?? 0)}`,
    ),
  );
  return names.size > 1 ? 'mixed sizes' : ([...names][0] ?? sizeName(source?.spec ?? {}));
}

function* sizingOf(run: Run, pool: NodeGroup, goal: SizingGoal, index: number | undefined): Task<Sizing> {
  const size = index === undefined ? undefined : goal.review.sizes?.[index];
  const named = size ? { name: sizeName(size), index } : { name: ownSizeName(pool) };
  const problem = (size && sizeProblem(size)) ?? new NodeMaker(run, pool, size).refusal;
  if (problem) return { ...named, obstacle: problem, usage: [] };
  const search = new CountSearch(run, pool, size, goal);
  const found = yield* search.fewest();
  if (found) return { ...named, count: found.value, obstacle: search.obstacles.get(found.value - 1), ...found.result };
  const [tried, obstacle] = [...search.obstacles].at(-1) ?? [];
  return { ...named, obstacle: `More nodes do not help; ${tried} were tried. ${obstacle}`, usage: [] };
}

function rank(sizes: readonly Sizing[]): Sizing[] {
  const passing = sizes.filter(({ count }) => count !== undefined);
  const priced = passing.every(({ cost }) => cost !== undefined);
  const total = (size: Sizing, place: number): number => size.usage[place].capacity;
  const largest = [0, 1].map((place) => Math.max(1, ...passing.map((size) => total(size, place))));
  const bulk = (size: Sizing): number => total(size, 0) / largest[0] + total(size, 1) / largest[1];
  passing.sort((a, b) => (priced ? (a.cost ?? 0) - (b.cost ?? 0) : 0) || bulk(a) - bulk(b));
  return [...passing, ...sizes.filter(({ count }) => count === undefined)];
}

/** The fewest nodes with which the checks hold, for one pool at its own size and at each other size to try. */
export const rankSizes = (
  given: Run,
  review: Review = given.scenario.spec.review ?? {},
): Task<SizeRanking | undefined> =>
  atEnd(given, function* () {
    const { scenario } = given;
    // With an autoscaler at work, any count would do.
    const autoscaled = hasKarpenter(scenario) || hasClusterAutoscaler(scenario);
    const run = autoscaled ? yield* rerun(withoutNodeAutoscalers(scenario)) : given;
    const pool = chosenPool(poolsOf(run), review);
    if (!pool) return undefined;
    const goal = sizingGoal(run, pool, review);
    const sizes = yield* mapTask([undefined, ...(review.sizes ?? []).keys()], (index) =>
      sizingOf(run, pool, goal, index),
    );
    return { pool: pool.name, count: countOf(pool), sizes: rank(sizes), setAside: goal.setAside, autoscaled };
  });
