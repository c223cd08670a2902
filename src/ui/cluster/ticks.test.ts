import { expect, test } from 'vitest';
import { amountTicks } from './ticks.ts';

const GI = 2 ** 30;

test.each([
  ['cpu', 4000, [0, 1000, 2000, 3000, 4000]],
  ['memory', 15 * GI, [0, 4 * GI, 8 * GI, 12 * GI, 16 * GI]],
  ['pods', 110, [0, 50, 100, 150]],
  ['nvidia.com/gpu', 0, [0, 1]],
])('ticks for %s up to %d', (resource, most, ticks) => expect(amountTicks(resource, most)).toEqual(ticks));
