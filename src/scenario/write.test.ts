import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readScenario } from './read/index.ts';
import type { Pod, Scenario } from './types.ts';
import { writeObject, writeScenario } from './write.ts';

const pod = (name: string, value = ''): Pod => ({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name, labels: { value } },
  spec: { containers: [{ name: 'main' }] },
});

const tricky = fc.constantFrom(
  ...'y no 010 0o7 0X1F 1_0 1:30 1e3 .5 ~ null << --- ``` $ items: 2024-01-01 *a'.split(' '),
  '\n',
  ' ',
  '$ kubectl get pods',
  'Name: x',
);
const text = fc.oneof(fc.string({ unit: 'grapheme' }), fc.string({ unit: tricky, maxLength: 4 }));

test('any text comes back as it was written', () =>
  fc.assert(
    fc.property(text, (value) => {
      const scenario: Scenario = { spec: { notes: value, kubernetesVersion: '1.9' }, objects: [pod('a', value)] };
      expect(readScenario(writeScenario(scenario))).toEqual({ scenario, problems: [] });
    }),
    { seed: 1, numRuns: 1000 },
  ));

test('a large scenario comes back too', () => {
  const scenario = { spec: { seed: 1 }, objects: Array.from({ length: 2500 }, (_, index) => pod(`p${index}`, 'yes')) };
  expect(readScenario(writeScenario(scenario))).toEqual({ scenario, problems: [] });
});

test('a file says that it is not for kubectl, and one object is a scenario by itself', () => {
  expect(writeScenario({ spec: {}, objects: [] })).toMatch(/^#.*not for kubectl apply/);
  expect(readScenario(writeObject(pod('a'))).scenario.objects).toEqual([pod('a')]);
});
