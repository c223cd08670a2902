export const NONE: readonly never[] = [];

/** The value for `key`, made and stored on first use. */
export function remember<Key, Value>(map: Map<Key, Value>, key: Key, make: (key: Key) => Value): Value {
  let value = map.get(key);
  if (value === undefined) {
    value = make(key);
    map.set(key, value);
  }
  return value;
}

export function append<Key, Item>(map: Map<Key, Item[]>, key: Key, item: Item): void {
  const items = map.get(key);
  if (items) items.push(item);
  else map.set(key, [item]);
}

/** Removes one `item`, without keeping the order. Searches from the end, where undoing finds it at once. */
export function discard<Item>(items: Item[], item: Item): void {
  let index = items.length - 1;
  while (items[index] !== item) index--;
  items[index] = items[items.length - 1];
  items.pop();
}

/** Orders strings as Go and etcd do, whatever the locale. */
export const bytewise = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
