import { qosClass } from '../engine/kubelet/qos.ts';
import { isTransientTaint } from '../engine/kubelet/replacement.ts';
import type { RunCache } from '../engine/run/run-with.ts';
import { fullId } from '../engine/run/steps/selecting.ts';
import { barsOf } from '../engine/run/what-if/bars.ts';
import { isNodeBound, subjectOf, unschedulablePods } from '../engine/run/what-if/subjects.ts';
import { judge, trying } from '../engine/run/what-if/trial.ts';
import type { PodState, Run, Task } from '../engine/types.ts';
import { applyEdit, type Edit } from '../scenario/edit.ts';
import { type Amounts, formatQuantity } from '../scenario/quantity.ts';
import { editPod } from './edits.ts';
import { type Effect, effectOf, harmOf } from './effect.ts';
import { autoscalerGrowths, type Growth, isKarpenters, leastGrowth, moreNodes } from './growth.ts';
import { NodeMaker, objectsOf } from './new-nodes.ts';
import { resourceName } from './phrases.ts';
import { isControlPlane, type NodeGroup, poolsOf } from './pools.ts';
import { lowerRequest, type Remedy, unitOf } from './remedies.ts';
import { rerun } from './rerun.ts';
import { atEnd, bisect, type Found, leastPassing, mapTask } from './tasks.ts';
import { partsOf, type Way, waysFor } from './ways.ts';

/** A change that a re-run has shown to place the pod. */
export interface Fix {
  kind: 'request' | 'toleration' | 'rule' | 'nodes';
  title: string;
  /** Where the pod, or another replica if names have shifted, then runs. */
  node: string;
  /** Set if a lower request changes the pod's QoS class. */
  qos?: string;
  effect: Effect;
  edit: Edit;
}

type Success = Omit<Fix, 'kind' | 'title'>;

/** How hard to look. Most tries replay the whole scenario, so a large one gets few, and figures that need no search. */
const EFFORTS = { thorough: { ways: 8, pools: 8, searches: true }, quick: { ways: 3, pools: 4, searches: false } };
const THOROUGH_UP_TO_PODS = 5000;
/** Without a search, these shares of what is free now are tried as the new request. */
const SHARES_OF_FREE = [1, 1 / 2, 1 / 8];

class Fixer {
  private readonly run: Run;
  private readonly pod: PodState;
  private readonly searches: boolean;
  private readonly solved: string[][] = [];
  private readonly cache: RunCache = {};

  constructor(run: Run, pod: PodState, searches: boolean) {
    this.run = run;
    this.pod = pod;
    this.searches = searches;
  }

  /** Skips a way that only adds to one that has worked and done no harm. */
  *follow(way: Way): Task<Fix[]> {
    const parts = partsOf(way);
    if (this.solved.some((known) => known.every((part) => parts.includes(part)))) return [];
    const largest = this.searches ? yield* this.largest(way, false) : yield* this.firstThatFits(way);
    const harmless =
      this.searches && largest && harmOf(largest.effect) > 0 ? yield* this.largest(way, true) : undefined;
    const fixes = [harmless, largest].filter((fix) => fix !== undefined);
    if (fixes.some(({ effect }) => harmOf(effect) === 0)) this.solved.push(parts);
    return fixes;
  }

  /** A replay spreads all pods over the new nodes, so fewer may do if they come in a step, as an autoscaler's would. */
  *grow(pool: NodeGroup): Task<Fix[]> {
    const { run } = this;
    // One node for each Pending pod, in whichever zone it must be, is enough for a step if any number is.
    const growth = moreNodes(run, pool, unschedulablePods(run).length * new NodeMaker(run, pool).zones);
    const edited = this.searches
      ? yield* leastPassing(0, growth.limit, (more) => this.attempt(growth.edit(more)))
      : undefined;
    const stepped = yield* leastPassing(0, edited ? edited.value - 1 : growth.limit, (more) =>
      this.attemptStep(pool, more),
    );
    return [...fixOf(growth, stepped, ', as a step'), ...fixOf(growth, edited)];
  }

  *raise(growth: Growth): Task<Fix[]> {
    return fixOf(growth, yield* leastGrowth(growth, (edit) => this.attempt(edit)));
  }

  private *firstThatFits({ remedies, free }: Way): Task<Fix | undefined> {
    for (const share of Object.keys(free).length > 0 ? SHARES_OF_FREE : [1]) {
      const units = unitsOf(free, share);
      const success = yield* this.attempt(this.edit(remedies, units));
      if (success) return this.fix(remedies, units, success);
    }
    return undefined;
  }

  /** The way's changes, with each request as large as can be. */
  private *largest({ remedies, free }: Way, harmless: boolean): Task<Fix | undefined> {
    const resources = Object.keys(free);
    const attempt = (units: Amounts): Task<Success | undefined> => this.attempt(this.edit(remedies, units), harmless);
    // Its siblings shrink too, and an edit replays everything, so what is free now is only a first guess.
    let units = unitsOf(free, 1);
    let success = yield* attempt(units);
    if (!success && resources.length > 0) {
      units = unitsOf(free, 0);
      success = yield* attempt(units);
    }
    if (!success) return undefined;
    for (const name of resources) {
      const others = units;
      const limit = Math.ceil(this.pod.requests[name] / unitOf(name));
      // With the other changes made, the request may not need to fall at all.
      const { [name]: _, ...rest } = others;
      const untouched: Success | undefined = resources.length + remedies.length > 1 ? yield* attempt(rest) : undefined;
      const found: Found<Success> | undefined = untouched
        ? undefined
        : yield* bisect({ value: units[name], result: success }, limit, (value) =>
            attempt({ ...others, [name]: value }),
          );
      units = found ? { ...others, [name]: found.value } : rest;
      success = found?.result ?? (untouched as Success);
    }
    return this.fix(remedies, units, success);
  }

  private fix(remedies: readonly Remedy[], units: Amounts, success: Success): Fix {
    const lowered = Object.entries(units).map(([name, value]) => {
      const [from, to] = [this.pod.requests[name], value * unitOf(name)].map((amount) => formatQuantity(name, amount));
      return `lower the ${resourceName(name)} request from ${from} to ${to}`;
    });
    const title = [...remedies.map((remedy) => remedy.title), ...lowered].join(' and ');
    return { kind: remedies[0]?.kind ?? 'request', title: title[0].toUpperCase() + title.slice(1), ...success };
  }

  private edit(remedies: readonly Remedy[], units: Amounts): Edit {
    return editPod(this.run, this.pod, (given) => {
      let spec = remedies.reduce((changed, { change }) => change(changed), given);
      for (const name in units) spec = lowerRequest(spec, this.pod.spec, name, units[name] * unitOf(name));
      return spec;
    });
  }

  /** Counts only if the workload is better off and this very pod no longer waits. */
  private *attempt(edit: Edit, harmless = false): Task<Success | undefined> {
    const { run, pod } = this;
    const after = yield* rerun(applyEdit(run.scenario, edit), this.cache);
    const [was, is] = [run, after].map((one) => subjectOf(one, pod.workload)?.pods ?? []);
    const running = (pods: readonly PodState[]): PodState[] => pods.filter(({ node }) => node);
    const waiting = (pods: readonly PodState[]): number => pods.filter(({ phase }) => phase === 'Pending').length;
    const [namesake, replicas] = [after.pod(pod.id), running(is)];
    // A rollout that no longer stalls ends with as many running as before, and its surge gone.
    const gain = replicas.length - running(was).length || waiting(was) - waiting(is);
    if (namesake?.phase === 'Pending' || gain <= 0 || replicas.length === 0) return undefined;
    // An imported workload's edit rolls out, and is no fix if that gets stuck.
    if (after.stalledEdits.some(({ workload }) => workload === pod.workload)) return undefined;
    const effect = effectOf(run, after);
    if (harmless && harmOf(effect) > 0) return undefined;
    const placed = namesake?.node ? namesake : replicas[replicas.length - 1];
    const qos = qosClass(placed.spec, run.version);
    return { node: placed.node?.name ?? '', ...(qos !== qosClass(pod.spec, run.version) && { qos }), effect, edit };
  }

  /** A further step needs no replay: it is played from the end of the run. */
  private attemptStep(pool: NodeGroup, more: number): Task<Success | undefined> {
    const { run, pod } = this;
    const step = { apply: objectsOf(new NodeMaker(run, pool).make(more)) };
    const holding = run.checks.filter(({ passed }) => passed).map(({ check }) => check);
    return trying(run, function* (trial) {
      yield* trial.play(step);
      if (!pod.node) return undefined;
      const gains = [...trial.changes()].filter(([, { pods }]) => ![...pods].some(isNodeBound));
      const doubt = trial.doubt();
      const effect = {
        ...(doubt && { doubt }),
        placed: gains.reduce((sum, [, { ready }]) => sum + Math.max(0, ready), 0),
        displaced: gains.flatMap(([workload, { ready }]) => (ready < 0 ? { workload, count: -ready } : [])),
        moved: 0,
        broken: (holding.length ? judge(run, holding) : []).filter(({ passed }) => !passed).map(({ title }) => title),
      };
      return { node: pod.node.name, effect, edit: { steps: [...(run.scenario.spec.steps ?? []), step] } };
    });
  }
}

/** A share of each amount, in the steps in which people write a request. Never less than one step. */
const unitsOf = (amounts: Amounts, share: number): Amounts =>
  Object.fromEntries(
    Object.entries(amounts).map(([name, amount]) => [name, Math.max(1, Math.floor((share * amount) / unitOf(name)))]),
  );

const fixOf = ({ title }: Growth, found: Found<Success> | undefined, how = ''): Fix[] =>
  found ? [{ kind: 'nodes', title: title(found.value) + how, ...found.result }] : [];

/** Pools whose new nodes would be large enough for the pod, and open to it. */
function poolsWorthGrowing(run: Run, pod: PodState): NodeGroup[] {
  const barOn = barsOf(run, pod);
  const suits = (pool: NodeGroup): boolean => {
    const { allocatable } = new NodeMaker(run, pool);
    const fits = Object.entries(pod.requests).every(([name, amount]) => amount <= (allocatable[name] ?? 0));
    const settled = pool.nodes.filter((node) => node.present && !node.taints.some(isTransientTaint));
    return fits && (settled.length === 0 || settled.some((node) => barOn(node)?.cause !== 'rule'));
  };
  return poolsOf(run).filter((pool) => !isControlPlane(pool) && !isKarpenters(pool, run.scenario) && suits(pool));
}

/** The smallest changes that place a pod that is Pending at the end of the run. Those that harm no other come first. */
export const findFixes = (run: Run, id: string): Task<Fix[]> =>
  atEnd(run, function* () {
    const pod = run.pod(fullId(id));
    if (!pod) throw new RangeError(`There is no pod ${fullId(id)} in this run.`);
    if (pod.phase !== 'Pending') return [];
    const { ways, pools, searches } = EFFORTS[run.pods.length > THOROUGH_UP_TO_PODS ? 'quick' : 'thorough'];
    const fixer = new Fixer(run, pod, searches);
    const wantsNode = pod.reason === 'Unschedulable' && !isNodeBound(pod);
    const tries = [
      ...waysFor(run, pod)
        .slice(0, ways)
        .map((way) => () => fixer.follow(way)),
      ...(wantsNode ? autoscalerGrowths(run.scenario) : []).slice(0, pools).map((growth) => () => fixer.raise(growth)),
      ...(wantsNode ? poolsWorthGrowing(run, pod) : []).slice(0, pools).map((pool) => () => fixer.grow(pool)),
    ];
    const found = yield* mapTask(tries, (attempt) => attempt());
    const fixes = new Map(found.flat().map((fix) => [fix.title, fix]));
    return [...fixes.values()].sort((a, b) => Math.sign(harmOf(a.effect)) - Math.sign(harmOf(b.effect)));
  });
