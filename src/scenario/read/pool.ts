import type * as z from 'zod/mini';
import { remember } from '../remember.ts';
import { detached, type Raw } from './raw.ts';
import { isSame, mix, Recent } from './recent.ts';
import type { Shape } from './shape.ts';

/** From this length, lists that differ still share their items: nodes list the same images in different orders. */
const LONG_LIST = 8;

const isLong = (value: unknown): value is unknown[] => Array.isArray(value) && value.length >= LONG_LIST;

const newMap = (): Map<unknown, unknown> => new Map();
const newRecent = (): Recent => new Recent();

function hasSameMembers(a: Raw, b: Raw): boolean {
  for (const name in a) if (a[name] !== b[name]) return false;
  return Object.keys(a).length === Object.keys(b).length;
}

/** One value for all that are equal, each validated once. */
export class Pool {
  readonly #scalars = new Map<z.ZodMiniType, Map<unknown, unknown>>();
  readonly #collections = new Map<z.ZodMiniType, Map<unknown, unknown>>();
  readonly #recent = new Map<z.ZodMiniType, Recent>();
  readonly #objects = new Map<z.ZodMiniType, Map<unknown, unknown>>();
  readonly #items = newMap();
  readonly #ids = new Map<unknown, number>();
  readonly #nextId = (): number => this.#ids.size;

  /** What the schema makes of the value, or its ZodError. */
  parse(schema: z.ZodMiniType, value: unknown): unknown {
    return typeof value === 'object' ? this.#collection(schema, value) : this.#scalar(schema, value);
  }

  #scalar(schema: z.ZodMiniType, value: unknown): unknown {
    const known = remember(this.#scalars, schema, newMap);
    const found = known.get(value);
    if (found !== undefined) return found;
    const copy = typeof value === 'string' ? detached(value) : value;
    const { error, data } = schema.safeParse(copy);
    if (!error) known.set(copy, data);
    return error ?? data;
  }

  #collection(schema: z.ZodMiniType, value: unknown): unknown {
    const recent = remember(this.#recent, schema, newRecent);
    const slot = Recent.slotOf(value);
    const quick = recent.get(slot, value);
    if (quick !== undefined) return quick;
    const known = remember(this.#collections, schema, newMap);
    const key = JSON.stringify(value);
    const copy = JSON.parse(key);
    const found = known.get(key);
    if (found !== undefined) {
      // Only what comes twice is worth a place.
      recent.set(slot, copy, found);
      return found;
    }
    const { error, data } = schema.safeParse(copy);
    if (error) return error;
    const shared = isLong(data) || !isSame(data, copy) ? this.#canonical(known, key, data) : data;
    known.set(key, shared);
    return shared;
  }

  /** Different spellings, such as `1` and `"1"`, can come to the same value. */
  #canonical(known: Map<unknown, unknown>, written: unknown, data: unknown): unknown {
    const key = JSON.stringify(data);
    const value = isLong(data) ? data.map((item) => remember(this.#items, JSON.stringify(item), () => item)) : data;
    return key === written ? value : remember(known, key, () => value);
  }

  /** For an object whose members came from this pool, so that their identity stands for their content. */
  share({ schema }: Shape, value: Raw): unknown {
    let hash = 0;
    for (const name in value) hash = mix(mix(hash, name.length), this.#idOf(value[name]));
    const known = remember(this.#objects, schema, newMap);
    // On a collision, the next number is tried. Thirty bits stay a small integer.
    for (let key = hash >>> 2; ; key++) {
      const found = known.get(key) as Raw | undefined;
      if (!found) known.set(key, value);
      if (!found || hasSameMembers(found, value)) return found ?? value;
    }
  }

  #idOf(value: unknown): number {
    return remember(this.#ids, value, this.#nextId);
  }
}
