// Immer leaves untouched objects identical, so a patch is read off by identity. Immer's own patches would list every
// object that a deletion shifts, which is 150,000 of them in a large cluster.
import type { Scenario, ScenarioObject, ScenarioSpec } from '../scenario/types.ts';
import { pack } from './pack.ts';

/** A stretch of the new list: old objects starting at `from`, or, without it, the next of the new objects. */
interface Stretch {
  from?: number;
  count: number;
}

/** The new objects travel beside it, packed. */
export interface Patch {
  /** Absent when it has not changed. */
  spec?: ScenarioSpec;
  stretches: Stretch[];
}

type Objects = readonly ScenarioObject[];

export const EMPTY_SCENARIO: Scenario = { spec: {}, objects: [] };

const PAUSE_EVERY = 10_000;

/** How many objects two lists have in common at their start, and then at their end. */
export function commonEnds(before: Objects, after: Objects): { head: number; tail: number } {
  const shorter = Math.min(before.length, after.length);
  let head = before === after ? shorter : 0;
  while (head < shorter && before[head] === after[head]) head++;
  let tail = 0;
  while (head + tail < shorter && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  return { head, tail };
}

/** Hands the new objects to `send` in chunks, and returns the patch. It pauses often. */
export function* diff(before: Scenario, after: Scenario, send: (chunk: string) => void): Generator<void, Patch, void> {
  const { head, tail } = commonEnds(before.objects, after.objects);
  const places = new Map<ScenarioObject, number>();
  for (let index = head; index < before.objects.length - tail; index++) {
    places.set(before.objects[index], index);
    if (index % PAUSE_EVERY === 0) yield;
  }

  const added: ScenarioObject[] = [];
  let last: Stretch = { from: 0, count: head };
  const stretches = [last];
  for (let index = head; index < after.objects.length - tail; index++) {
    const from = places.get(after.objects[index]);
    if (from === undefined) added.push(after.objects[index]);
    if (from === (last.from === undefined ? undefined : last.from + last.count)) last.count++;
    else {
      last = { from, count: 1 };
      stretches.push(last);
    }
    if (index % PAUSE_EVERY === 0) yield;
  }
  stretches.push({ from: before.objects.length - tail, count: tail });

  for (const chunk of pack(added)) yield send(chunk);
  return { spec: before.spec === after.spec ? undefined : after.spec, stretches };
}

/** Makes a new scenario that shares everything unchanged with `before`. */
export function applyPatch(before: Scenario, { spec = before.spec, stretches }: Patch, added: Objects): Scenario {
  const kept = stretches.filter(({ count }) => count > 0);
  if (kept.length === 1 && kept[0].from === 0 && kept[0].count === before.objects.length) {
    return { spec, objects: before.objects };
  }
  if (kept.length === 1 && kept[0].from === undefined) return { spec, objects: added.slice() };
  const objects: ScenarioObject[] = [];
  let next = 0;
  for (const { from, count } of kept) {
    for (let offset = 0; offset < count; offset++) {
      objects.push(from === undefined ? added[next++] : before.objects[from + offset]);
    }
  }
  return { spec, objects };
}
