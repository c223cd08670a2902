import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cellAt, layOut, nodeAt, stepFrom } from './layout.ts';

const groupsOf = (counts: number[]) => counts.map((count, index) => ({ title: `zone-${index}`, count }));

test('every node has a cell of its own, inside the map', () => {
  const counts = fc.array(fc.integer({ min: 1, max: 120 }), { minLength: 1, maxLength: 12 });
  const size = fc.integer({ min: 200, max: 1400 });
  fc.assert(
    fc.property(counts, size, size, (counts, width, height) => {
      const layout = layOut(groupsOf(counts), width, height);
      const indexes = Array.from({ length: counts.reduce((a, b) => a + b) }, (_, index) => index);
      const cells = indexes.map((index) => cellAt(layout, index));
      expect(cells.map(([x, y]) => nodeAt(layout, x + 1, y + 1))).toEqual(indexes);
      expect(cells.every(([x, y]) => x + layout.pitch <= width && y + layout.pitch <= layout.height)).toBe(true);
    }),
    { seed: 1, numRuns: 50 },
  );
});

test('5,000 nodes fit a laptop’s centre column without panning', () => {
  expect(layOut(groupsOf([1667, 1667, 1666]), 660, 300).height).toBeLessThanOrEqual(300);
});

test.each([
  [0, 'ArrowLeft', 0],
  [0, 'ArrowRight', 1],
  [0, 'ArrowDown', 4],
  [8, 'ArrowDown', 10],
  [11, 'ArrowUp', 9],
  [3, 'PageDown', 10],
  [13, 'PageUp', 10],
  [10, 'PageUp', 0],
  [3, 'End', 19],
  [19, 'ArrowDown', 19],
  [3, 'a', undefined],
])('from node %i, %s goes to %s', (from, key, to) => {
  const layout = { ...layOut(groupsOf([10, 10]), 600, 400), columns: 4 };
  expect(stepFrom(layout, from, key)).toBe(to);
});
