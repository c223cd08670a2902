import { expect, test } from 'vitest';
import { sideError, withSide } from './resources.ts';

const GPU = 'nvidia.com/gpu';

test.each([
  [{}, 'requests', { [GPU]: '2' }, { requests: { [GPU]: '2' }, limits: { [GPU]: '2' } }],
  [{}, 'limits', { [GPU]: '2' }, { limits: { [GPU]: '2' } }],
  [{ requests: { [GPU]: '1' }, limits: { [GPU]: '1' } }, 'limits', {}, {}],
  [{ limits: { [GPU]: '1' } }, 'requests', { cpu: '1' }, { requests: { cpu: '1' }, limits: { [GPU]: '1' } }],
] as const)('a device’s request and limit stay equal: %j with %s %j', (before, side, list, expected) => {
  expect(withSide(before, side, list)).toEqual(expected);
});

test.each([
  ['requests', 'cpu', '1000m', undefined],
  ['requests', 'cpu', '1001m', 'above its limit, which is 1'],
  ['limits', 'cpu', '0.4', 'below its request, which is 500m'],
  ['requests', 'memory', '1Ti', undefined],
  ['limits', GPU, '500m', 'whole numbers'],
] as const)('%s of %s at %s', (side, resource, quantity, words) => {
  const error = sideError({ requests: { cpu: '500m' }, limits: { cpu: '1' } }, side, resource, quantity);
  expect(error).toEqual(words && expect.stringContaining(words));
});
