import type { Scenario, ScenarioObject } from './types.ts';

const known = new WeakMap<readonly ScenarioObject[], readonly ScenarioObject[]>();

/** Pods are nearly all of a large import, and most searches pass over them. A frozen list is filtered only once. */
export function withoutPods(objects: readonly ScenarioObject[]): readonly ScenarioObject[] {
  const others = known.get(objects) ?? objects.filter(({ kind }) => kind !== 'Pod');
  if (Object.isFrozen(objects)) known.set(objects, others);
  return others;
}

/** For a series of questions that pods have no bearing on, so that the pods are passed over only once. */
export const podless = ({ spec, objects }: Scenario): Scenario => ({ spec, objects: [...withoutPods(objects)] });
