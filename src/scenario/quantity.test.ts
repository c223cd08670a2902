import fc from 'fast-check';
import { expect, test } from 'vitest';
import { amountOf, formatQuantity, parseQuantity, quantityError } from './quantity.ts';

const runs = { seed: 1, numRuns: 2000 };

test.each([
  ['cpu', '.5', 500],
  ['cpu', '0.0001', 1],
  ['cpu', '1.1', 1100],
  ['cpu', '100u', 1],
  ['cpu', '+2', 2000],
  ['memory', '1.5Gi', 1_610_612_736],
  ['memory', '129e6', 129_000_000],
  ['memory', '1E3', 1000],
  ['memory', '400m', 1],
  ['memory', '1e-999999999', 1],
])('%s %s is %d', (resource, text, amount) => expect(amountOf(resource, text)).toBe(amount));

test.each([
  ['memory', '1GB', 'Write 1Gi (powers of 1024) or 1G (powers of 1000)'],
  ['memory', '1gi', 'Write 1Gi.'],
  ['memory', '512 MiB', 'Write 512Mi.'],
  ['memory', '1K', '1k (powers of 1000)'],
  ['cpu', '2 cores', 'Write 2.'],
  ['cpu', '0,5', 'something like 500m or 2'],
  ['cpu', '-1', 'negative'],
  ['memory', '1e999999999', 'too large'],
])('%s %s is refused with a cure', (resource, text, cure) => expect(quantityError(resource, text)).toContain(cure));

test('formatting and parsing are inverses', () =>
  fc.assert(
    fc.property(
      fc.constantFrom('cpu', 'memory', 'pods'),
      fc.nat(),
      fc.constantFrom(1, 1000, 2 ** 20),
      (resource, count, unit) => {
        expect(amountOf(resource, formatQuantity(resource, count * unit))).toBe(count * unit);
      },
    ),
    runs,
  ));

test('a decimal is rounded up exactly', () =>
  fc.assert(
    fc.property(fc.nat(9999), fc.nat(999_999), (whole, millionths) => {
      const text = `${whole}.${String(millionths).padStart(6, '0')}`;
      expect(parseQuantity(text, 3)).toBe(whole * 1000 + Math.ceil(millionths / 1000));
    }),
    runs,
  ));

test('any text is either refused or a whole amount', () =>
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'01959.+-eEmkKMGi ') }), (text) => {
      const amount = amountOf('memory', text);
      expect(quantityError('memory', text) !== undefined || (Number.isSafeInteger(amount) && amount >= 0)).toBe(true);
    }),
    runs,
  ));
