import { readFileSync } from 'node:fs';
import { produce } from 'immer';
import type { NodeVerdict, ScoreWorking } from '../engine/explanation-types.ts';
import { simulate } from '../engine/run/simulate.ts';
import { podLimits } from '../engine/state/requests.ts';
import type { NodeState, PodState, Simulation } from '../engine/types.ts';
import { isWorkload, podTemplateOf } from '../scenario/objects.ts';
import { readScenario } from '../scenario/read/index.ts';
import type { Kind, ObjectOf, PodSpec, Scenario } from '../scenario/types.ts';
import { verdict } from '../worker/queries/lesson.ts';

export const readExample = (name: string): ReturnType<typeof readScenario> =>
  readScenario(readFileSync(new URL(`../examples/${name}.yaml`, import.meta.url), 'utf8'));

function found<Value>(value: Value | null | undefined, what: string): Value {
  if (value === undefined || value === null) throw new Error(`There is no ${what}.`);
  return value;
}

export const objectIn = <K extends Kind>({ objects }: Scenario, kind: K, name?: string): ObjectOf<K> =>
  found(
    objects.find(
      (object) => object.kind === kind && (!name || ('metadata' in object && object.metadata.name === name)),
    ),
    kind,
  ) as ObjectOf<K>;

/** Of the workload or Pod with that name. */
export function podSpecIn({ objects }: Scenario, name: string): PodSpec {
  const specs = objects.flatMap((object) => {
    if (!('metadata' in object) || object.metadata.name !== name) return [];
    return object.kind === 'Pod' ? [object.spec] : isWorkload(object) ? [podTemplateOf(object).spec] : [];
  });
  return found(specs[0], name);
}

export type Recipe = (draft: Scenario) => unknown;

/** What the engine makes of a scenario, asked by short names. A workload's name stands for its first pod. */
export class Outcome {
  readonly scenario: Scenario;
  readonly result: Simulation;

  constructor(scenario: Scenario) {
    this.scenario = scenario;
    this.result = simulate(scenario);
  }

  with = (recipe: Recipe): Outcome => new Outcome(produce(this.scenario, (draft) => void recipe(draft)));
  /** The outcome of only the first steps. */
  afterStep = (steps: number): Outcome => this.with(({ spec }) => spec.steps?.splice(steps));
  /** What `read` gives after each event of the steps. */
  throughout = (read: () => number): number[] => {
    const { run } = this.result;
    return run.events(run.settled, run.length).map(({ position }) => {
      run.seek(position);
      return read();
    });
  };
  solved = (): boolean => verdict(this.result.run).solved;
  node = (name = this.result.nodes[0].name): NodeState => found(this.result.run.node(name), name);
  pods = (name: string): PodState[] =>
    this.result.run.pods.filter((pod) => pod.name === name || pod.workload.endsWith(`/${name}`));
  pod = (name: string): PodState => found(this.pods(name)[0], name);
  where = (name: string): string => this.pod(name).node?.name ?? this.pod(name).phase;
  /** Running and Pending. */
  replicas = (name: string): number => this.pods(name).filter(({ phase }) => phase !== 'Gone').length;
  running = (name: string, on?: string): number =>
    this.pods(name).filter(({ node }) => node && (!on || node.name === on)).length;
  /** The workload of each pod in that phase. */
  inPhase = (wanted: PodState['phase']): string[] =>
    this.result.run.pods.filter(({ phase }) => phase === wanted).map(({ workload }) => workload.split('/')[1]);
  request = (name: string, resource = 'cpu'): number => this.pod(name).requests[resource];
  limit = (name: string): number => podLimits(this.pod(name).spec).cpu;
  free = (node?: string, resource = 'cpu'): number =>
    this.node(node).allocatable[resource] - (this.node(node).requested[resource] ?? 0);
  on = (pod: string, node: string): NodeVerdict =>
    found(
      this.result.explain(this.pod(pod).id).nodes.find(({ name }) => name === node),
      node,
    );
  working = (pod: string, node: string, plugin: string): ScoreWorking =>
    found(
      this.result.run.working(this.pod(pod).id, node).find((score) => score.plugin === plugin),
      plugin,
    );
  score = (pod: string, node: string, plugin: string): number => this.on(pod, node).scores[plugin];
}
