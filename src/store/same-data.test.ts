import { expect, test } from 'vitest';
import { isSameData } from './same-data.ts';

test.each([
  [{ a: [1, Number.NaN], b: null }, { a: [1, Number.NaN], b: null }, true],
  [new Map([['zone', ['a']]]), new Map([['zone', ['a']]]), true],
  [new Map([['zone', ['a']]]), new Map([['zone', ['b']]]), false],
  [{ a: undefined }, { b: undefined }, false],
  [[], {}, false],
  [new Set([1]), new Set([2]), false],
  [new Blob(['a']), new Blob(['b']), false],
])('%j and %j: %s', (a, b, same) => {
  expect(isSameData(a, b)).toBe(same);
});
