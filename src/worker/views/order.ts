import { append } from '../../engine/collections.ts';

/** A key under which `node-2` sorts before `node-10`. Far quicker than a collator over 150,000 names. */
export const naturalKey = (text: string): string => text.replace(/\d+/g, (digits) => digits.padStart(12, '0'));

/** A sorted copy. Equal items keep their order, and each key is worked out once. */
export function sortedBy<Item>(
  items: readonly Item[],
  keyOf: (item: Item) => string | number,
  descending = false,
): Item[] {
  const keys = items.map(keyOf);
  const sign = descending ? -1 : 1;
  return items
    .map((_, index) => index)
    .sort((a, b) => (keys[a] < keys[b] ? -sign : keys[a] > keys[b] ? sign : 0))
    .map((index) => items[index]);
}

/** In order of first appearance. */
export function groupedBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) append(groups, keyOf(item), item);
  return groups;
}
