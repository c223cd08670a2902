import fc from 'fast-check';
import { expect, test } from 'vitest';
import { resortLikeGo } from './go-sort.ts';

/** `counts` says how many items have the key 1, 2 and so on. Each item is its place before the sort. */
function resorted(counts, changed, key) {
  const keys = counts.flatMap((count, at) => Array(count).fill(at + 1)).with(changed, key);
  const items = [...keys.keys()];
  resortLikeGo(items, changed, (item) => keys[item]);
  return { keys, items };
}

// The answers of Go 1.26's sort.Slice: the items that move, in their new order.
test.each([
  ['twelve items, which keep their order', [8, 4], 2, 2, [3, 4, 5, 6, 7, 2]],
  ['thirteen items', [11, 2], 9, 2, [6, 0, 10, 9]],
  ['a lopsided partition', [13, 1], 3, 2, [9, 12, 7, 8, 6, 1, 0, 3]],
  ['a new item in a long list', [38, 12], 49, 1, [49, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48]],
  ['a change beside a pivot', [15, 13, 14, 8], 12, 2, [14, 0, 24, 12, 31, 39, 28, 29]],
  ['a long part that needs only shifts', [50, 30, 9, 11], 74, 3, [75, 79, 51, 74]],
  [
    'a fall back to heapsort',
    [197, 84, 40, 19, 9, 9, 6, 1, 1],
    273,
    3,
    [
      182, 28, 183, 0, 184, 48, 1, 56, 228, 218, 255, 197, 198, 199, 280, 260, 319, 289, 281, 296, 283, 273, 335, 336,
      324, 323, 321, 322, 344, 345, 347, 346, 343, 340, 342, 351, 353, 349, 357, 355, 356, 352, 354, 362, 363, 358,
    ],
  ],
])('%s', (_, counts, changed, key, moved) => {
  expect(resorted(counts, changed, key).items.filter((item, at) => item !== at)).toEqual(moved);
});

test('any one change ends in order, with no item lost', () => {
  const lists = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1, maxLength: 9 });
  fc.assert(
    fc.property(lists, fc.nat(), fc.integer({ min: 1, max: 10 }), (counts, place, key) => {
      const { keys, items } = resorted(counts, place % counts.reduce((sum, count) => sum + count), key);
      expect(items.map((item) => keys[item])).toEqual(keys.toSorted((a, b) => a - b));
      expect(new Set(items).size).toBe(keys.length);
    }),
    { seed: 1 },
  );
});
