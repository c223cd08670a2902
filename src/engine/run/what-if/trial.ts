import { remember } from '../../../scenario/remember.ts';
import type { Check, Step } from '../../../scenario/types.ts';
import type { World } from '../../controllers/world.ts';
import type { NodeInfo } from '../../state/node-info.ts';
import { PodStatus } from '../../state/pod-info.ts';
import type { CheckResult, NodeState, PodState, Reason, Run, StepResult, Task } from '../../types.ts';
import { judgeChecks, readyChange } from '../checks.ts';
import { pastTheCapSince } from '../managed-node-group.ts';
import { fail, remove } from '../steps/outages.ts';
import { playStep } from '../steps/play.ts';
import { doubtsAmong } from '../verdict.ts';
import { worldOf } from './world-of.ts';

/** What a trial has done to one workload so far. */
export interface WorkloadChange {
  /** The change in its ready pods: now, and at the lowest point on the way. */
  ready: number;
  lowest: number;
  /** Each pod that anything happened to, in the order of their first events. */
  pods: Set<PodState>;
}

/** Things done to a run after its end, all of which are taken back. Meanwhile the run shows their outcome. */
export class Trial {
  private readonly run: Run;
  private readonly world: World;
  private readonly start: number;
  private readonly nodeCount: number;
  private readonly problemCount: number;

  constructor(run: Run) {
    const world = worldOf(run);
    this.run = run;
    this.world = world;
    this.start = world.journal.position;
    this.nodeCount = world.cluster.nodes.length;
    this.problemCount = world.problems.length;
  }

  play(step: Step): Task<StepResult> {
    return playStep(this.world, step);
  }

  *playAll(steps: readonly Step[]): Task<StepResult[]> {
    const results: StepResult[] = [];
    for (const step of steps) results.push(yield* this.play(step));
    return results;
  }

  /** As the steps of these names, but quicker: pods that were Pending already keep their messages. */
  fail(nodes: readonly NodeState[]): Task<void> {
    return this.briefly(() => fail(this.world, nodes as NodeInfo[]));
  }

  remove(nodes: readonly NodeState[]): Task<void> {
    const present = (nodes as NodeInfo[]).filter((node) => node.present);
    return this.briefly(() => remove(this.world, present));
  }

  /** Does `work` as a trial of its own, and takes that back unless it gives true. */
  *attempt(work: (trial: Trial) => Task<boolean>): Task<boolean> {
    const rollBack = this.world.checkpoint();
    const isKept = yield* work(new Trial(this.run));
    if (!isKept) rollBack();
    return isKept;
  }

  /** How many nodes have been added, by a step or by an autoscaler. */
  get addedNodes(): number {
    return this.world.cluster.nodes.length - this.nodeCount;
  }

  /** Why Podfit cannot tell how the trial would really end. `filled` are nodes that got pods without an event. */
  doubt(filled: readonly NodeInfo[] = []): Reason | undefined {
    const { world, run } = this;
    const problems = [...world.problems.slice(this.problemCount), ...pastTheCapSince(world, this.start, filled)];
    return doubtsAmong({ scenario: run.scenario, problems }).find(({ unmodelled }) => unmodelled);
  }

  /** By workload. */
  changes(): Map<string, WorkloadChange> {
    const { events } = this.world.journal;
    const changes = new Map<string, WorkloadChange>();
    for (let index = this.start; index < events.length; index++) {
      const event = events[index];
      if (!(event instanceof PodStatus)) continue;
      const change = remember(changes, event.pod.workload, newChange);
      change.ready += readyChange(event);
      change.lowest = Math.min(change.lowest, change.ready);
      change.pods.add(event.pod);
    }
    return changes;
  }

  private *briefly(act: () => void): Task<void> {
    const { world } = this;
    world.journal.push(world.stepStarts, world.journal.position);
    if (world.kubelets.finishTerminating()) yield* world.settle(true);
    act();
    yield* world.settle(true);
  }
}

const newChange = (): WorkloadChange => ({ ready: 0, lowest: 0, pods: new Set() });

/** Judges the run as it stands, within a trial or not. The Pending pods of the workloads in `except` do not count. */
export const judge = (run: Run, checks: readonly Check[], except?: ReadonlySet<string>): CheckResult[] =>
  judgeChecks(worldOf(run), checks, [], except);

/** Lends `work` a trial at the end of the run, and then puts the run back as it was. */
export function* trying<Result>(run: Run, work: (trial: Trial) => Task<Result>): Task<Result> {
  const [world, { position }] = [worldOf(run), run];
  run.seek(run.length);
  const rollBack = world.checkpoint();
  try {
    return yield* work(new Trial(run));
  } finally {
    rollBack();
    run.seek(position);
  }
}
