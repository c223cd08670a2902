// Objects cross between threads, and into storage, as short chunks of JSON. A part that several objects share is
// written once and referred to by number, so it is still shared on the other side, whichever chunks they are in.
import type { ScenarioObject } from '../scenario/types.ts';

/** Stored beside packed objects. Raise it when their layout or the scenario's changes. */
export const STORED_FORMAT = 1;

/** Parts in a chunk: a few milliseconds of work to write or to read. */
const CHUNK_PARTS = 2000;

/** A copy of an object or array in which each nested part is `[its number]`, or a `Row` if it is never shared. */
type Row = Record<string, unknown>;

const isPart = (value: unknown): value is object => typeof value === 'object' && value !== null;

export function* pack(objects: readonly ScenarioObject[]): Generator<string, void, void> {
  const numbers = new Map<object, number>();
  let parts: Row[] = [];
  let rows: Row[] = [];

  function flatten(part: object, isObject = false): Row {
    const row = (Array.isArray(part) ? [...part] : { ...part }) as Row;
    for (const key of Object.keys(row)) {
      const value = row[key];
      // An object's metadata holds its name, so numbering it would only double the table.
      if (isPart(value))
        row[key] = isObject && key === 'metadata' && !Array.isArray(value) ? flatten(value) : [numberOf(value)];
    }
    return row;
  }

  function numberOf(part: object): number {
    const known = numbers.get(part);
    if (known !== undefined) return known;
    parts.push(flatten(part));
    numbers.set(part, numbers.size);
    return numbers.size - 1;
  }

  for (const [index, object] of objects.entries()) {
    rows.push(flatten(object, true));
    if (parts.length + rows.length < CHUNK_PARTS && index < objects.length - 1) continue;
    yield JSON.stringify([parts, rows]);
    parts = [];
    rows = [];
  }
}

/** Reads the chunks of one `pack`, in order. */
export class Unpacker {
  readonly objects: ScenarioObject[] = [];
  private readonly parts: Row[] = [];

  add(chunk: string): void {
    const [parts, rows] = JSON.parse(chunk) as [Row[], Row[]];
    for (const part of parts) this.parts.push(this.link(part));
    for (const row of rows) this.objects.push(this.link(row) as ScenarioObject);
  }

  private link(row: Row): Row {
    for (const key of Object.keys(row)) {
      const value = row[key];
      if (Array.isArray(value)) row[key] = this.parts[value[0]];
      else if (isPart(value)) this.link(value as Row);
    }
    return row;
  }
}
