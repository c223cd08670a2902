/** V8 takes `[]` for a list of numbers, and recompiles the loops that meet it among lists of objects. */
export const emptyList = <Item>(): Item[] => [undefined as Item].slice(1);

export const NONE: readonly never[] = emptyList();

export function append<Key, Item>(map: Map<Key, Item[]>, key: Key, item: Item): void {
  const items = map.get(key);
  if (items) items.push(item);
  else map.set(key, [item]);
}

/** Sets the entry, or deletes it for undefined, and returns what it was. */
export function exchange<Key, Value>(map: Map<Key, Value>, key: Key, value: Value | undefined): Value | undefined {
  const previous = map.get(key);
  if (value === undefined) map.delete(key);
  else map.set(key, value);
  return previous;
}

/** Adds to a list that starts as `NONE` and seldom gets a second item: a first push would reserve room for seventeen. */
export function plus<Item>(items: readonly Item[], item: Item): Item[] {
  if (items.length === 0) return [item];
  (items as Item[]).push(item);
  return items as Item[];
}

/** Removes one `item`, without keeping the order. Searches from the end, where undoing finds it at once. */
export function discard<Item>(items: Item[], item: Item): void {
  let index = items.length - 1;
  while (items[index] !== item) index--;
  items[index] = items[items.length - 1];
  items.pop();
}

/** The items of the first list that are in all the others. */
export const common = <Item>([first = [], ...others]: readonly (readonly Item[])[]): Item[] =>
  first.filter((item) => others.every((list) => list.includes(item)));

/** Orders strings as Go and etcd do, whatever the locale. */
export const bytewise = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

/** The keys of any member of a union. */
export type KeysOf<Union> = Union extends unknown ? keyof Union : never;
