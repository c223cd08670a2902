import { configIn, configKindOf, type SchedulerConfig } from '../../engine/scheduler/config-of.ts';
import { versionOf } from '../../scenario/objects.ts';
import type { Kind, KubernetesVersion, ObjectOf, Scenario, ScenarioObject } from '../../scenario/types.ts';
import { commonEnds } from '../../worker/patch.ts';

let indexed: readonly ScenarioObject[] = [];
const byKind = new Map<Kind, ScenarioObject[]>();

/** The same array until an object of that kind changes, so a slider does not read 150,000 objects at each tick. */
export function objectsOf<K extends Kind>(objects: readonly ScenarioObject[], kind: K): ObjectOf<K>[] {
  const { head, tail } = commonEnds(indexed, objects);
  for (const list of [indexed, objects]) {
    for (let index = head; index < list.length - tail && byKind.size > 0; index++) byKind.delete(list[index].kind);
  }
  indexed = objects;
  const found = byKind.get(kind) ?? objects.filter((object) => object.kind === kind);
  byKind.set(kind, found);
  return found as ObjectOf<K>[];
}

/** `versionOf`, cheap enough for a store selector. */
export const versionIn = ({ spec, objects }: Scenario): KubernetesVersion =>
  versionOf({ spec, objects: objectsOf(objects, 'Policy') });

/** The configuration of the scenario's version: its own, or else the defaults. */
export function configOf(scenario: Scenario): SchedulerConfig {
  const kind = configKindOf(versionIn(scenario));
  return configIn(objectsOf(scenario.objects, kind), kind);
}
