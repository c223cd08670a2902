// How many new nodes the Pending pods need: the cluster autoscaler's estimate, then confirmed by the scheduler.

import { DryRun } from '../engine/autoscalers/cluster-autoscaler/dry-run.ts';
import {
  equivalenceGroups,
  MAX_NODES_PER_SCALE_UP,
  type Packing,
  estimate as pack,
  podScore,
} from '../engine/autoscalers/cluster-autoscaler/estimator.ts';
import { templateOf } from '../engine/autoscalers/cluster-autoscaler/node-template.ts';
import { type Settings, settingsOf, whyExpendable } from '../engine/autoscalers/cluster-autoscaler/settings.ts';
import { resolveNodes } from '../engine/kubelet/nodes.ts';
import type { FinishedRun } from '../engine/run/finished-run.ts';
import { trying } from '../engine/run/what-if/trial.ts';
import type { Run, Task } from '../engine/types.ts';
import type { Edit } from '../scenario/edit.ts';
import { LIMITS } from '../scenario/limits.ts';
import type { Amounts } from '../scenario/quantity.ts';
import { remember } from '../scenario/remember.ts';
import type { NodeSize } from '../scenario/types.ts';
import { formatCount } from '../scenario/words.ts';
import { type NewNode, NodeMaker, objectsOf, sizeProblem } from './new-nodes.ts';
import { sizeName } from './phrases.ts';
import { unschedulablePods } from './pods.ts';
import { chosenPool, isControlPlane, type NodeGroup, poolsOf } from './pools.ts';
import { pricingOf } from './prices.ts';
import { atEnd, leastPassing, mapTask } from './tasks.ts';

/** A workload's equal Pending pods. */
export interface PodScore {
  workload: string;
  pods: number;
  cpu: number;
  memory: number;
  score: number;
  /** How many of them the new nodes take, and why not the rest. */
  packed: number;
  refusal?: string;
}

export interface Estimate {
  pool: string;
  /** Set when the new nodes are not of the pool's own size. */
  size?: string;
  /** Of one new node. */
  allocatable: Amounts;
  /** In the order of packing. */
  scores: PodScore[];
  /** The estimator's answer, and how many pods it puts on them. */
  nodes: number;
  packed: number;
  /** How many Pending pods it leaves out, because their priority is below the autoscaler's cutoff. */
  expendable: number;
  /** How many of those pods the scheduler leaves Pending when it is given that many nodes. */
  missed: number;
  /** The count with which the scheduler places them all: `nodes`, unless some are missed. Absent if none was found. */
  confirmed?: number;
  /** Of the confirmed count. */
  cost?: number;
  /** Adds the confirmed count in a last step, so that running pods stay. */
  edit?: Edit;
}

interface Option {
  pool: NodeGroup;
  size?: NodeSize;
  maker: NodeMaker;
  spare: NewNode[];
}

function scoresOf({ groups, nodes }: Packing, settings: Settings): PodScore[] {
  const scores = new Map<string, PodScore>();
  for (const { pods, score, packed, failure } of groups) {
    const [{ workload, requests }] = pods;
    const { cpu = 0, memory = 0 } = requests;
    const row = remember(
      scores,
      `${workload} ${score}`,
      (): PodScore => ({ workload, pods: 0, cpu, memory, score, packed: 0 }),
    );
    row.pods += pods.length;
    row.packed += packed;
    if (packed < pods.length)
      row.refusal ??=
        whyExpendable(pods[0], settings) ??
        failure?.detail ??
        `more than ${formatCount(nodes.length)} nodes would be needed`;
  }
  return [...scores.values()];
}

function* estimate(run: FinishedRun, { pool, size, maker, spare }: Option): Task<Estimate> {
  const { world, scenario, version } = run;
  const { steps = [], review } = scenario.spec;
  const { zones, samples } = maker;
  const settings = settingsOf(scenario.spec.autoscaler);
  const pending = unschedulablePods(world);
  const waiting = pending.filter((pod) => !whyExpendable(pod, settings));
  const models = resolveNodes(
    spare.slice(0, zones).map(({ node }) => node),
    version,
  ).nodes;
  const templates = models.map((model, zone) => templateOf(world, model, samples[zone]));
  const packing = yield* pack(
    new DryRun(world.loop.scheduler),
    equivalenceGroups(waiting),
    templates,
    Math.floor(spare.length / zones),
  );
  const taken = templates.map(() => 0);
  const used = packing.nodes.map(({ template }) => {
    const zone = templates.indexOf(template);
    return spare[zone + zones * taken[zone]++];
  });
  const expendable = pending.filter((pod) => whyExpendable(pod, settings));
  for (const pods of equivalenceGroups(expendable))
    packing.groups.push({ pods, score: podScore(pods[0].requests, maker.allocatable), packed: 0 });
  const scores = scoresOf(packing, settings);
  const packed = scores.reduce((sum, row) => sum + row.packed, 0);
  const result = {
    pool: pool.name,
    ...(size && { size: sizeName(size) }),
    allocatable: maker.allocatable,
    scores,
    packed,
    expendable: expendable.length,
  };
  if (packed === 0) return { ...result, nodes: 0, missed: 0 };

  const ordered = [...new Set([...used, ...spare])];
  const stepFor = (count: number): { apply: ReturnType<typeof objectsOf> } => ({
    apply: objectsOf(ordered.slice(0, count)),
  });
  // The scheduler takes pods in its own order and spreads them, so it may need more nodes than a perfect packer.
  const missedWith = (count: number): Task<number> =>
    trying(run, function* (trial) {
      yield* trial.play(stepFor(count));
      return Math.max(0, packed - waiting.filter(({ node }) => node).length);
    });
  const missed = yield* missedWith(used.length);
  const enough = function* (count: number): Task<true | undefined> {
    return (yield* missedWith(count)) === 0 || undefined;
  };
  const confirmed = missed === 0 ? used.length : (yield* leastPassing(used.length, ordered.length, enough))?.value;
  if (confirmed === undefined) return { ...result, nodes: used.length, missed };
  const price = size ? size.price : pricingOf(scenario, review)({ labels: models[0].labels, resolved: models[0] });
  return {
    ...result,
    nodes: used.length,
    missed,
    confirmed,
    ...(price !== undefined && { cost: price * confirmed }),
    edit: { steps: [...steps, stepFor(confirmed)] },
  };
}

/**
 * How many new nodes the pods that are Pending at the end of the run need: for each pool, and for each other size of
 * the pool that the review's settings name. Those that place the most come first.
 */
export const estimateNodes = (given: Run): Task<Estimate[]> =>
  atEnd(given, function* (run) {
    const { scenario } = run;
    const { review } = scenario.spec;
    const pending = unschedulablePods(run.world).length;
    const pools = poolsOf(run);
    const sized = chosenPool(pools, review);
    if (pending === 0 || !sized) return [];
    const choices: Pick<Option, 'pool' | 'size'>[] = [
      ...pools.filter((pool) => !isControlPlane(pool) || pools.length === 1).map((pool) => ({ pool })),
      ...(review?.sizes ?? []).filter((size) => !sizeProblem(size)).map((size) => ({ pool: sized, size })),
    ];
    const share = Math.floor((LIMITS.nodes - run.nodes.length) / choices.length);
    const options = choices.map(({ pool, size }): Option => {
      const maker = new NodeMaker(run, pool, size, size ? `-size${(review?.sizes?.indexOf(size) ?? 0) + 1}` : '');
      return {
        pool,
        size,
        maker,
        spare: maker.make(Math.min(share, Math.min(pending, MAX_NODES_PER_SCALE_UP) * maker.zones)),
      };
    });
    const estimates = yield* mapTask(
      options.filter(({ spare }) => spare.length > 0),
      (option) => estimate(run, option),
    );
    return estimates.sort((a, b) => b.packed - a.packed);
  });
