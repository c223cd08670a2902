import { append, bytewise } from '../engine/collections.ts';
import { nodeSelector } from '../engine/run/steps/selecting.ts';
import { judge, type Trial, trying } from '../engine/run/what-if/trial.ts';
import type { CheckResult, NodeState, Progress, Reason, Run, Task } from '../engine/types.ts';
import { LABEL } from '../scenario/names.ts';
import { labelOf } from '../scenario/selectors.ts';
import type { Check, Labels } from '../scenario/types.ts';
import { type Fault, type Loss, lossesIn } from './losses.ts';
import { zoneLabelOf, zoneOf } from './pools.ts';
import { countByWorkload, isBatch, isServing } from './serving.ts';
import { atEnd, during } from './tasks.ts';

export type Scope = 'node' | 'zone';

/** First the nodes fall silent and stay in the cluster. Later a person or the cloud removes them. */
export const MOMENTS = ['unreachable', 'removed'] as const;
export type Moment = (typeof MOMENTS)[number];

/** How things stand once the cluster is quiet again. */
export interface Aftermath {
  /** How many fewer pods are ready, in all and by what is at fault. */
  down: number;
  faults: Record<Fault, number>;
  /** Pods elsewhere that were preempted to make room. */
  preempted: number;
  /** Nodes that an autoscaler added. */
  addedNodes: number;
  /** The worst first. */
  losses: Loss[];
  /** The checks that held before and now fail. */
  broken: Pick<CheckResult, 'title' | 'message'>[];
  /** Why it may really go worse. */
  doubt?: Reason;
}

/** Its own figures are those of its worse moment. */
export interface Outage extends Aftermath {
  scope: Scope;
  name: string;
  /** For a `fail` or `remove` step. */
  labels: Labels;
  nodes: number;
  /** The ready pods that were on them, without DaemonSet and static pods. */
  evicted: number;
  /** Workloads, Jobs aside, that lose every replica at once, whether or not they come back. */
  interrupted: string[];
  moments: Record<Moment, Aftermath>;
  worse: Moment;
}

/** Nodes that fail together. */
export interface Domain extends Pick<Outage, 'scope' | 'name' | 'labels'> {
  nodes: NodeState[];
}

export interface SweepProgress extends Progress {
  /** The outages found so far, unranked. */
  outages: readonly Outage[];
}

/** The busiest first, since those are the likeliest to hurt. */
export function domainsOf({ nodes: all }: Run, scope: Scope): Domain[] {
  const nodes = all.filter(({ present, unreachable }) => present && !unreachable);
  if (scope === 'node') {
    const hosts = new Map<string | undefined, NodeState[]>();
    for (const node of all) append(hosts, labelOf(node.labels, LABEL.hostname), node);
    return nodes
      .sort((a, b) => b.pods.length - a.pods.length)
      .map((node) => {
        const { name } = node;
        return { scope, name, labels: nodeSelector(hosts.get(name) ?? [], name), nodes: [node] };
      });
  }
  const zones = new Map<string | undefined, NodeState[]>();
  for (const node of nodes) append(zones, zoneOf(node), node);
  return [...zones].flatMap(([name, nodes]) =>
    name === undefined ? [] : { scope, name, labels: zoneLabelOf(nodes[0]) ?? {}, nodes },
  );
}

/** Takes the nodes through both moments, and lets `read` look at each. */
export const throughOutage = <Result>(
  run: Run,
  nodes: readonly NodeState[],
  read: (moment: Moment, trial: Trial) => Result,
): Task<Record<Moment, Result>> =>
  trying(run, function* (trial) {
    yield* trial.fail(nodes);
    const unreachable = read('unreachable', trial);
    yield* trial.remove(nodes);
    return { unreachable, removed: read('removed', trial) };
  });

/** Tries outages, one after another, from the end of a run. */
export class Outages {
  private readonly run: Run;
  private readonly ready: ReadonlyMap<string, number>;
  private readonly holding: Check[];

  /** `checks` are judged after each. */
  constructor(run: Run, checks: readonly CheckResult[]) {
    this.run = run;
    this.ready = countByWorkload(run, isServing);
    this.holding = checks.filter(({ passed }) => passed).map(({ check }) => check);
  }

  /** The workloads, Jobs aside, whose every ready pod is on these nodes. */
  interruptedBy(nodes: readonly NodeState[]): string[] {
    const hit = new Map<string, number>();
    for (const { pods } of nodes)
      for (const pod of pods)
        if (isServing(pod) && !isBatch(pod)) hit.set(pod.workload, (hit.get(pod.workload) ?? 0) + 1);
    return [...hit.keys()].filter((workload) => hit.get(workload) === this.ready.get(workload)).sort(bytewise);
  }

  *try({ nodes, ...domain }: Domain): Task<Outage> {
    const evicted = nodes.reduce((sum, { pods }) => sum + pods.filter(isServing).length, 0);
    const interrupted = this.interruptedBy(nodes);
    const moments = yield* throughOutage(this.run, nodes, (_, trial) => this.aftermath(trial));
    const worse = harmFirst(moments.unreachable, moments.removed) <= 0 ? 'unreachable' : 'removed';
    return { ...domain, nodes: nodes.length, evicted, interrupted, ...moments[worse], moments, worse };
  }

  private aftermath(trial: Trial): Aftermath {
    const changes = trial.changes();
    const losses = lossesIn(this.run, changes, this.ready);
    const faults = { capacity: 0, rule: 0, volume: 0, stuck: 0, bare: 0 };
    for (const { cause, count } of losses) faults[cause] += count;
    let preempted = 0;
    for (const { pods } of changes.values()) for (const { reason } of pods) if (reason === 'Preempted') preempted++;
    const doubt = trial.doubt();
    return {
      ...(doubt && { doubt }),
      down: losses.reduce((sum, { count }) => sum + count, 0),
      faults,
      preempted,
      addedNodes: trial.addedNodes,
      losses,
      broken: (this.holding.length > 0 ? judge(this.run, this.holding) : [])
        .filter(({ passed }) => !passed)
        .map(({ title, message }) => ({ title, message })),
    };
  }
}

const harmFirst = (a: Aftermath, b: Aftermath): number =>
  b.broken.length - a.broken.length || b.down - a.down || Number(Boolean(b.doubt)) - Number(Boolean(a.doubt));

export const worstFirst = (a: Outage, b: Outage): number =>
  harmFirst(a, b) ||
  b.interrupted.length - a.interrupted.length ||
  b.preempted - a.preempted ||
  b.evicted - a.evicted ||
  bytewise(a.name, b.name);

/** Fails each node, or each zone, in turn, always from the end of the run. The worst outcome comes first. */
export const sweep = (run: Run, scope: Scope): Task<Outage[]> =>
  atEnd(run, function* () {
    const [domains, trials] = [domainsOf(run, scope), new Outages(run, run.checks)];
    const outages: Outage[] = [];
    for (const domain of domains) {
      const progress: SweepProgress = { done: outages.length, total: domains.length, outages };
      outages.push(yield* during(progress, trials.try(domain)));
    }
    return outages.sort(worstFirst);
  });
