import { expect, test } from 'vitest';
import { amountOf, formatQuantity } from '../../scenario/quantity.ts';
import { countStops, nearestStop, quantityStops } from './stops.ts';
import { parseLabel, parseNumber } from './syntax.ts';

test.each([
  ['5,000', {}, { value: 5000 }],
  ['1,5', { decimal: true }, { error: 'Write a number, like 0.5.' }],
  ['.5', { decimal: true }, { value: 0.5 }],
  ['1.5', {}, { error: 'Write a whole number.' }],
  ['1e3', {}, { error: 'Write a whole number.' }],
  ['-1', {}, { error: 'The least is 0.' }],
  ['-0', {}, { value: 0 }],
  ['20001', { max: 20_000 }, { error: 'The most is 20,000.' }],
])('the number %s with %j', (text, rules, expected) => {
  expect(parseNumber(text, rules)).toEqual(expected);
});

test.each([
  ['disk=ssd', ['disk', 'ssd']],
  ['example.com/spot: "true"', ['example.com/spot', 'true']],
  ['node-role.kubernetes.io/master', ['node-role.kubernetes.io/master', '']],
  ['=ssd', undefined],
  ['disk=fast ssd', undefined],
  ['a/b/c=d', undefined],
  ['__proto__=x', undefined],
])('the label %s', (text, expected) => {
  expect(parseLabel(text)).toEqual(expected ? { value: expected } : { error: expect.any(String) });
});

test.each([
  ['cpu', undefined],
  ['cpu', 3920],
  ['memory', undefined],
  ['memory', 2 ** 40],
  ['nvidia.com/gpu', undefined],
])('each stop of a %s slider up to %s comes back from its own text', (resource, max) => {
  const stops = quantityStops(resource, max);
  const places = stops.map((stop) => nearestStop(stops, amountOf(resource, formatQuantity(resource, stop))));
  expect(places).toEqual([...stops.keys()]);
});

test('a long slider still reaches every small count', () => {
  const stops = countStops(1, 5000);
  expect([...stops.slice(0, 3), stops.at(-1)]).toEqual([1, 2, 3, 5000]);
  expect(stops.length).toBeLessThan(120);
});
