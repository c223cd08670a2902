import { expect, test } from 'vitest';
import { checksHeld, countedKind } from './words.ts';

test.each([
  ['Pod', 1, '1 Pod'],
  ['Pod', 1200, '1,200 Pods'],
  ['StorageClass', 3, '3 StorageClasses'],
  ['NetworkPolicy', 2, '2 NetworkPolicies'],
  ['Gateway', 2, '2 Gateways'],
  ['Prometheus', 2, '2 Prometheuses'],
  ['Endpoints', 4, '4 Endpoints'],
])('counts %s × %i as %s', (kind, count, text) => {
  expect(countedKind({ kind, count })).toBe(text);
});

test.each([
  [[true], '1 check holds'],
  [[false], '1 check fails'],
  [[true, false, true], '2 of 3 checks hold'],
])('sums up the checks %j as %s', (results, text) => {
  expect(checksHeld(results.map((passed) => ({ passed })))).toBe(text);
});
