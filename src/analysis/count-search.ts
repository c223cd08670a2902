import { isAsExpected } from '../engine/run/verdict.ts';
import { barsOf } from '../engine/run/what-if/bars.ts';
import { isNodeBound, waitingPods } from '../engine/run/what-if/subjects.ts';
import { judge } from '../engine/run/what-if/trial.ts';
import type { NodeState, PodState, Reason, Run, Task } from '../engine/types.ts';
import { applyEdit, type Edit } from '../scenario/edit.ts';
import { LIMITS } from '../scenario/limits.ts';
import type { Amounts } from '../scenario/quantity.ts';
import type { NodeSize } from '../scenario/types.ts';
import { countOf, resize } from './edits.ts';
import { priceOfSize } from './list-prices.ts';
import { trialOf } from './luck.ts';
import { isEmpty } from './measures.ts';
import { NodeMaker } from './new-nodes.ts';
import { type NodeGroup, zoneOf } from './pools.ts';
import { costOf, pricingOf } from './prices.ts';
import { rerun } from './rerun.ts';
import { type Domain, domainsOf, throughOutage } from './resilience.ts';
import type { SizingGoal } from './sizing-goal.ts';
import type { Found } from './tasks.ts';
import { freeOn, type Usage, usageOn } from './usage.ts';

export interface Passed {
  usage: Usage[];
  cost?: number;
  edit: Edit;
  doubt?: Reason;
}

/** Why a count does not pass. */
interface Obstacle {
  message: string;
  /** How many further nodes the pods that are left Pending would fill. */
  lacking: number;
  /** Whether it shows that no number of nodes will do. */
  isFinal: boolean;
}

const SIZED = ['cpu', 'memory', 'pods'];
const FIRST_OUTAGES = 20;

/** Searches one size's counts. It supposes that more nodes never do harm, and proves its answer against one fewer. */
export class CountSearch {
  readonly obstacles = new Map<number, string>();
  private readonly run: Run;
  private readonly pool: NodeGroup;
  private readonly size: NodeSize | undefined;
  private readonly goal: SizingGoal;
  private readonly zones: number;
  /** What one node has for workloads, once its DaemonSets run. */
  private readonly room: Amounts;
  /** With this many, the pool could hold every pod of the cluster twice over. */
  private readonly plenty: number;
  private last: Obstacle | undefined;
  /** The first that the count being tried has raised. */
  private doubt: Reason | undefined;
  private skippedOutages = false;

  constructor(run: Run, pool: NodeGroup, size: NodeSize | undefined, goal: SizingGoal) {
    const { zones, allocatable } = new NodeMaker(run, pool, size);
    const daemons = pool.nodes.find(({ present }) => present)?.pods.filter(isNodeBound) ?? [];
    [this.run, this.pool, this.size, this.goal, this.zones] = [run, pool, size, goal, zones];
    this.room = Object.fromEntries(SIZED.map((name) => [name, (allocatable[name] ?? 0) - total(daemons, name)]));
    this.plenty = 2 * Math.max(zones, this.filledBy(run.pods.filter(({ phase }) => phase !== 'Gone')));
  }

  /** Narrows the count down on a few outages, since passing them all is what takes time, and goes on from there. */
  *fewest(): Task<Found<Passed> | undefined> {
    const rough = yield* this.search(this.least(), -1, FIRST_OUTAGES);
    if (!rough || !this.skippedOutages) return rough;
    return yield* this.search(rough.value, rough.value - 1, Number.POSITIVE_INFINITY);
  }

  private *search(first: number, knownToFail: number, outages: number): Task<Found<Passed> | undefined> {
    const { run, pool } = this;
    const limit = LIMITS.nodes - (run.nodes.length - countOf(pool));
    let [value, failing, stride] = [Math.min(limit, first), knownToFail, 1];
    let passing: Found<Passed> | undefined;
    for (;;) {
      const result = yield* this.attempt(value, outages);
      if (result) passing = { value, result };
      else failing = value;
      if (passing?.value === failing + 1) return passing;
      if (!passing && (this.last?.isFinal || value === limit)) return undefined;
      if (!result) {
        // Pending pods tell how far there is to go. A check of fill or skew does not.
        value = Math.min(limit, value + Math.max(stride, this.last?.lacking || value));
        stride *= 2;
      }
      // A first guess that passes tells how much too large it is by how full its nodes are.
      if (result && value === first) value = Math.floor(value * fillIn(result.usage));
      if (passing && value >= passing.value) value = Math.floor((failing + passing.value) / 2);
    }
  }

  /** A first guess from below, since a count that fails is the quicker to try. */
  private least(): number {
    const own = new Set(this.pool.nodes);
    const others = this.run.nodes.filter((node) => node.present && !own.has(node)).map(freeOn);
    const elsewhere = SIZED.map((name) => [name, others.reduce((sum, free) => sum + (free[name] ?? 0), 0)]);
    return this.filledBy(
      this.pool.nodes.flatMap(({ pods }) => pods),
      Object.fromEntries(elsewhere),
    );
  }

  /** How many nodes these pods would fill if they packed perfectly, but for what has room `elsewhere`. */
  private filledBy(pods: readonly PodState[], elsewhere: Amounts = {}): number {
    const movable = pods.filter((pod) => !isNodeBound(pod));
    return Math.max(
      0,
      ...SIZED.map((name) =>
        this.room[name] > 0 ? Math.ceil((total(movable, name) - (elsewhere[name] ?? 0)) / this.room[name]) : 0,
      ),
    );
  }

  private *attempt(count: number, outages: number): Task<Passed | undefined> {
    const { run, pool, size, goal } = this;
    const edit = resize(run, pool, count, size);
    const scenario = applyEdit(run.scenario, edit, { facts: true });
    const others = new Set(run.nodes.map(({ name }) => name));
    // Nodes that a step adds to a NodePool are no part of its count.
    for (const { name, resolved } of pool.nodes)
      if (!pool.source || resolved.source === pool.source) others.delete(name);
    // By message: a pool that is past its cap on pods now may be further past it at another count.
    const standing = new Set(run.reasons.map(({ message }) => message));
    let passed: Passed | undefined;
    this.doubt = undefined;
    for (let offset = 0; offset < (goal.review.seeds ?? 1); offset++) {
      const variant = yield* rerun(trialOf(scenario, offset, 'seed'));
      const nodes = variant.nodes.filter(({ name }) => !others.has(name));
      this.doubt ??= variant.reasons.find((one) => one.unmodelled && !standing.has(one.message));
      this.last =
        this.stuckStep(variant, nodes) ??
        this.failedCheck(variant, nodes) ??
        (yield* this.failedOutage(variant, nodes, outages));
      if (this.last) {
        const { message } = this.last;
        this.obstacles.set(count, offset ? `On seed ${variant.scenario.spec.seed}: ${message}` : message);
        return undefined;
      }
      const each = size && priceOfSize(run.scenario, goal.review, size, pool.nodes[0]?.labels);
      const cost = size ? each && each * count : costOf(nodes, pricingOf(scenario, goal.review));
      passed ??= { usage: usageOn(variant, nodes), ...(cost !== undefined && { cost }), edit };
    }
    return passed && { ...passed, ...(this.doubt && { doubt: this.doubt }) };
  }

  private stuckStep(variant: Run, nodes: readonly NodeState[]): Obstacle | undefined {
    const step = variant.steps.find(
      (one, index) => one.outcome !== 'done' && !isAsExpected(one) && !this.goal.stuckSteps.has(index),
    );
    if (!step) return undefined;
    const ending = step.outcome === 'error' ? 'cannot run' : `is ${step.outcome}`;
    const obstacle = this.obstacle(variant, nodes, `The step “${step.title}” ${ending}. ${step.message}`, false);
    // A step may name any node that there is now.
    return { ...obstacle, isFinal: step.outcome === 'error' ? nodes.length >= countOf(this.pool) : obstacle.isFinal };
  }

  private failedCheck(variant: Run, nodes: readonly NodeState[], when = ''): Obstacle | undefined {
    const { checks, except } = this.goal;
    const failed = checks.length > 0 && judge(variant, checks, except).find(({ passed }) => !passed);
    if (!failed) return undefined;
    const { check, title, message } = failed;
    const isAboutEveryPod = 'noPending' in check && Object.keys(check.noPending).length === 0;
    return this.obstacle(variant, nodes, `${when}“${title}” fails. ${message}`, isAboutEveryPod);
  }

  private *failedOutage(variant: Run, nodes: readonly NodeState[], most: number): Task<Obstacle | undefined> {
    const { survive } = this.goal.review;
    if (!survive) return undefined;
    const own = new Set(nodes);
    const domains = domainsOf(variant, survive).filter((domain) => domain.nodes.some((node) => own.has(node)));
    if (domains.length === 0 && nodes.some(({ present }) => present))
      return { message: 'The pool’s nodes are in no zone.', lacking: 0, isFinal: true };
    this.skippedOutages ||= domains.length > most;
    for (const { name, nodes: lost } of this.hardestFirst(domains).slice(0, most)) {
      const { unreachable, removed } = yield* throughOutage(variant, lost, (moment, trial) => {
        this.doubt ??= trial.doubt();
        return this.failedCheck(variant, nodes, `With ${name} ${moment === 'removed' ? 'removed' : 'down'}, `);
      });
      // Every StatefulSet waits for its unreachable node, however many others there are.
      const obstacle = removed ?? (unreachable?.lacking ? unreachable : undefined);
      if (obstacle) return obstacle;
      yield { done: 0, total: 0 };
    }
    return undefined;
  }

  /** Large pods are the hard ones to place again, so each counts by the square of its share of a node. */
  private hardestFirst(domains: readonly Domain[]): Domain[] {
    const bulkOf = ({ requests }: PodState): number =>
      Math.max(...SIZED.map((name) => requests[name] / this.room[name] || 0)) ** 2;
    return domains
      .map((domain) => ({
        domain,
        bulk: domain.nodes.flatMap(({ pods }) => pods).reduce((sum, pod) => sum + bulkOf(pod), 0),
      }))
      .sort((a, b) => b.bulk - a.bulk)
      .map(({ domain }) => domain);
  }

  /** More nodes cannot help once each zone has one that stays empty, or if a pod that must run is barred from all. */
  private obstacle(variant: Run, nodes: readonly NodeState[], message: string, mustAllRun: boolean): Obstacle {
    const pending = waitingPods(variant).filter(
      ({ phase, workload }) => phase === 'Pending' && !this.goal.except.has(workload),
    );
    const open = nodes.filter(({ present, unreachable, unschedulable }) => present && !unreachable && !unschedulable);
    const withSpare = new Set(open.filter(isEmpty).map(zoneOf));
    const hasSpares = nodes.length > 2 * this.zones && open.every((node) => withSpare.has(zoneOf(node)));
    const isBarred = (pod: PodState): boolean => open.every(barsOf(variant, pod));
    const samples = [...new Map(pending.map((pod) => [pod.workload, pod])).values()];
    const isHopeless = mustAllRun && nodes.length >= this.plenty && samples.some(isBarred);
    return { message, lacking: this.filledBy(pending), isFinal: hasSpares || isHopeless };
  }
}

const fillIn = (usage: readonly Usage[]): number =>
  Math.max(
    0,
    ...usage.map(({ capacity, reserved, daemons, workloads }) => workloads / (capacity - reserved - daemons) || 0),
  );

const total = (pods: readonly PodState[], resource: string): number =>
  resource === 'pods' ? pods.length : pods.reduce((sum, { requests }) => sum + (requests[resource] ?? 0), 0);
