import { expect, test } from 'vitest';
import { boundaryFrom, nextTick, segmentAt } from './segments.ts';

const run = {
  settled: 800,
  steps: [
    { start: 800, end: 803 },
    { start: 803, end: 804 },
  ],
};

test.each([
  [0, 0, 0, 800, 10],
  [795, 0, 0, 800, 800],
  [800, 0, 0, 803, 801],
  [801, 1, 800, 803, 802],
  [803, 1, 800, 804, 804],
  [804, 2, 803, 804, 804],
])('position %i', (position, segment, previous, next, tick) => {
  expect(segmentAt(run, position)).toBe(segment);
  expect([boundaryFrom(run, position, -1), boundaryFrom(run, position, 1)]).toEqual([previous, next]);
  expect(nextTick(run, position)).toBe(tick);
});
