import { LIMITS } from '../../../scenario/limits.ts';
import type { Amounts } from '../../../scenario/quantity.ts';
import { remember } from '../../../scenario/remember.ts';
import type { Failure } from '../../explanation-types.ts';
import { failuresOn } from '../../scheduler/explain.ts';
import { runFilters } from '../../scheduler/filters.ts';
import type { Plan } from '../../scheduler/plan.ts';
import type { NodeInfo } from '../../state/node-info.ts';
import { PodInfo } from '../../state/pod-info.ts';
import type { Reason, Run, Task } from '../../types.ts';
import { knownSubject, nextTemplate } from './subjects.ts';
import { trying } from './trial.ts';
import { worldOf } from './world-of.ts';

/** What stops further copies on some of the nodes. */
export interface Limit extends Pick<Failure, 'cause' | 'reason'> {
  /** Set when it is a resource that runs out. */
  resource?: string;
  nodes: number;
  /** How many copies those nodes took first. */
  copies: number;
  /** One of the nodes, and its own figures. */
  example: { node: string; detail: string };
}

export interface Headroom {
  workload: string;
  requests: Amounts;
  /** How many more fit, with no pod evicted or moved. */
  count: number;
  /** The count stopped at the limit on pods, with room to spare. */
  capped: boolean;
  /** Further ones would get in by preempting. */
  preempts: boolean;
  /** Why the scheduler would never see the next one, if it would not. */
  held?: string;
  /** What runs out first comes first. */
  limits: Limit[];
  /** Why the count may be too high. */
  doubt?: Reason;
}

const COPIES_PER_SLICE = 256;

/** A rule that bars the node, or else the resource that it is shortest of. */
function decisive(failures: readonly Failure[]): Failure | undefined {
  const room = ({ cause, shortfall }: Failure): number =>
    cause === 'capacity' ? (shortfall ? shortfall.free / shortfall.needed : 0) : Number.MIN_SAFE_INTEGER;
  return failures.toSorted((a, b) => room(a) - room(b))[0];
}

function limitsOf(run: Run, plan: Plan, copies: readonly PodInfo[]): Limit[] {
  const { cluster } = worldOf(run);
  const taken = new Int32Array(cluster.nodes.length);
  for (const { node } of copies) taken[(node as NodeInfo).index]++;
  const limits = new Map<string, Limit>();
  for (const index of cluster.order) {
    const { name } = cluster.nodes[index];
    const failures = failuresOn(cluster, plan, cluster.nodes[index]);
    // A spread rule bars a full node as well, but only because other nodes are full.
    const own = failures.filter(({ plugin }) => plugin !== 'PodTopologySpread');
    const failure = decisive(own.length ? own : failures);
    if (!failure) continue;
    const { cause, reason, detail, shortfall } = failure;
    const resource = shortfall && { resource: shortfall.resource };
    const limit = remember(limits, reason, () => ({
      cause,
      reason,
      ...resource,
      nodes: 0,
      copies: 0,
      example: { node: name, detail },
    }));
    limit.nodes++;
    limit.copies += taken[index];
  }
  const isRoom = ({ cause }: Limit): number => Number(cause === 'capacity');
  return [...limits.values()].sort((a, b) => b.copies - a.copies || isRoom(b) - isRoom(a) || b.nodes - a.nodes);
}

/** How many more of a workload's pods fit at the end of the run. `name` is the id of the workload or of one of its pods. */
export const findHeadroom = (run: Run, name: string): Task<Headroom> =>
  trying(run, function* (trial) {
    const world = worldOf(run);
    const { cluster, loop } = world;
    const { scheduler } = loop;
    const subject = knownSubject(run, name);
    const template = nextTemplate(run, subject);
    const result = {
      workload: subject.id,
      requests: template.demand.requests,
      count: 0,
      capped: false,
      preempts: false,
    };
    const held = template.refusal ?? world.quotas.refusal(template) ?? scheduler.holdOf(template)?.message;
    if (subject.kind === 'DaemonSet') return { ...result, held: 'A DaemonSet runs one pod on a node.', limits: [] };
    if (held) return { ...result, held, limits: [] };

    const plan = scheduler.planOf(template);
    const { candidates } = plan;
    // Where no rule looks beyond the node, the order cannot matter, and nothing need be scored.
    const local = plan.filters.every(({ filter }) => filter.local);
    const copies: PodInfo[] = [];
    const quotas = world.quotas
      .in(template.namespace)
      .map((quota) => ({ id: quota.id, room: quota.roomFor(template) }));
    const [tightest] = quotas.sort((a, b) => a.room - b.room);
    let place = 0;
    function nodeFor(pod: PodInfo): NodeInfo | undefined {
      if (local) {
        while (place < candidates.length && runFilters(plan, pod, cluster.nodes[candidates[place]])) place++;
        if (place < candidates.length) return cluster.nodes[candidates[place]];
      }
      const { node, victims, nextStart } = scheduler.decide(pod, place);
      place = nextStart;
      result.preempts = victims !== undefined;
      return victims ? undefined : (node ?? undefined);
    }
    function stopped(why: Partial<Headroom>): Headroom {
      const doubt = trial.doubt([...new Set(copies.map(({ node }) => node as NodeInfo))]);
      return { ...result, count: copies.length, limits: [], ...why, ...(doubt && { doubt }) };
    }
    try {
      while (copies.length < LIMITS.pods) {
        if (copies.length === tightest?.room) return stopped({ held: `The quota ${tightest.id} admits no more.` });
        const copy = new PodInfo(world.pods.length + copies.length, 'copy', template, subject.source);
        copy.ordinal = subject.pods.length + copies.length;
        const node = nodeFor(copy);
        if (!node) return stopped({ limits: limitsOf(run, scheduler.planOf(template), copies) });
        cluster.move(copy, node);
        template.pods.push(copy);
        if (copies.push(copy) % COPIES_PER_SLICE === 0) yield { done: place, total: local ? candidates.length : 0 };
      }
      return stopped({ capped: true });
    } finally {
      for (const copy of copies.toReversed()) cluster.move(copy, null);
      template.pods.length -= copies.length;
    }
  });
