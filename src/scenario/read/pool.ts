import type * as z from 'zod/mini';
import { remember } from '../remember.ts';
import { detached, type Raw } from './raw.ts';
import type { Shape } from './shape.ts';

/** From this length, lists that differ still share their items: nodes list the same images in different orders. */
const LONG_LIST = 8;

const newMap = (): Map<unknown, unknown> => new Map();

/** One value for all that are equal, each validated once. */
export class Pool {
  readonly #scalars = new Map<z.ZodMiniType, Map<unknown, unknown>>();
  readonly #collections = new Map<z.ZodMiniType, Map<unknown, unknown>>();
  readonly #objects = new Map<z.ZodMiniType, Map<unknown, unknown>>();
  readonly #items = newMap();
  readonly #ids = new Map<unknown, number>();

  /** What the schema makes of the value, or its ZodError. */
  parse(schema: z.ZodMiniType, value: unknown): unknown {
    const isScalar = typeof value !== 'object';
    const known = remember(isScalar ? this.#scalars : this.#collections, schema, newMap);
    const key = isScalar ? value : JSON.stringify(value);
    const found = known.get(key);
    if (found !== undefined) return found;
    const copy = isScalar ? (typeof value === 'string' ? detached(value) : value) : JSON.parse(key as string);
    const { error, data } = schema.safeParse(copy);
    if (error) return error;
    const shared = isScalar ? data : this.#canonical(known, key, data);
    known.set(isScalar ? copy : key, shared);
    return shared;
  }

  /** Different spellings, such as `1` and `"1"`, can come to the same value. */
  #canonical(known: Map<unknown, unknown>, written: unknown, data: unknown): unknown {
    const key = JSON.stringify(data);
    const isLong = Array.isArray(data) && data.length >= LONG_LIST;
    const value = isLong ? data.map((item) => remember(this.#items, JSON.stringify(item), () => item)) : data;
    return key === written ? value : remember(known, key, () => value);
  }

  /** For an object whose members came from this pool, so that their identity stands for their content. */
  share({ schema }: Shape, value: Raw): unknown {
    const ids: number[] = [];
    for (const name in value) ids.push(this.#idOf(name), this.#idOf(value[name]));
    return remember(remember(this.#objects, schema, newMap), ids.join(), () => value);
  }

  #idOf(value: unknown): number {
    return remember(this.#ids, value, () => this.#ids.size);
  }
}
