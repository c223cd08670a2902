// Keeps what it takes to turn edits into patches: the imported form of each edited object, and which objects are new.
import { isEqual } from './equal.ts';
import { keyOf } from './objects.ts';
import type { Changes, NamedObject, Scenario, ScenarioObject } from './types.ts';

type Reference = NonNullable<Changes['added']>[number];

/** One edit that changes more objects than this is a rename or the like, which no one would patch pod by pod. */
const MOST_AT_ONCE = 200;

const isInCluster = (object: ScenarioObject): object is NamedObject =>
  'metadata' in object && object.kind !== 'NodePool' && object.kind !== 'Reservation';

const keyOfEntry = (entry: ScenarioObject | Reference): string => keyOf(entry as ScenarioObject);

/** The objects that only `before` has, and those that only `after` has, by identity. Cheap at any size. */
function difference(before: readonly ScenarioObject[], after: readonly ScenarioObject[]): NamedObject[][] {
  const shift = after.length - before.length;
  const sides = [
    before.filter((object, index) => object !== after[index] && object !== after[index + shift]),
    after.filter((object, index) => object !== before[index] && object !== before[index - shift]),
  ];
  const many = sides.some(({ length }) => length > MOST_AT_ONCE);
  const [old, fresh] = sides.map((side) => side.filter(isInCluster).filter(({ kind }) => !many || kind !== 'Pod'));
  const [had, has] = [new Set(old), new Set(fresh)];
  return [old.filter((object) => !has.has(object)), fresh.filter((object) => !had.has(object))];
}

function withChanges(scenario: Scenario, changes: Changes | undefined): Scenario {
  if (scenario.spec.changes === changes) return scenario;
  const { changes: _, ...spec } = scenario.spec;
  return { ...scenario, spec: changes ? { ...spec, changes } : spec };
}

function changesOf(originals: ScenarioObject[], added: Reference[]): Changes | undefined {
  if (originals.length + added.length === 0) return undefined;
  return { ...(originals.length > 0 && { originals }), ...(added.length > 0 && { added }) };
}

/** `after`, with a record of what this edit did to imported objects. */
export function recordEdit(before: Scenario, after: Scenario): Scenario {
  const { imported, changes } = before.spec;
  if (!imported) return after;
  if (before.objects === after.objects) return withChanges(after, changes);
  const [old, fresh] = difference(before.objects, after.objects).map(
    (side) => new Map(side.map((object) => [keyOf(object), object])),
  );
  const { originals = [], added = [] } = changes ?? {};
  const known = new Set([...originals, ...added].map(keyOfEntry));
  const remains = (entry: ScenarioObject | Reference): boolean =>
    !old.has(keyOfEntry(entry)) || fresh.has(keyOfEntry(entry));
  const [nextOriginals, nextAdded] = [originals.filter(remains), added.filter(remains)];
  for (const [key, { kind, metadata }] of fresh) {
    const original = old.get(key);
    const { name, namespace, ownerReferences } = metadata;
    if (known.has(key)) continue;
    if (original) nextOriginals.push(original);
    // A controller makes its own pods: one that is listed now was only pinned.
    else if (!ownerReferences?.length) nextAdded.push({ kind, metadata: { name, ...(namespace && { namespace }) } });
  }
  const next = changesOf(nextOriginals, nextAdded);
  // An unchanged spec keeps its identity, so that a slider sends the worker no more than its object.
  return withChanges(after, isEqual(after.spec.changes, next) ? after.spec.changes : next);
}

/** What is left of `base`'s record after an import, since each incoming object is the cluster's own again. */
export function mergeChanges(base: Changes | undefined, incoming: Scenario): Changes | undefined {
  if (!base) return incoming.spec.changes;
  const replaced = new Set(incoming.objects.map(keyOf));
  const kept = <Entry extends ScenarioObject | Reference>(entries: Entry[] = [], more: Entry[] = []): Entry[] => [
    ...entries.filter((entry) => !replaced.has(keyOfEntry(entry))),
    ...more,
  ];
  const { originals, added } = incoming.spec.changes ?? {};
  return changesOf(kept(base.originals, originals), kept(base.added, added));
}
