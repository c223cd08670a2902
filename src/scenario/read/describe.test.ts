import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Pod } from '../types.ts';
import { writeScenario } from '../write.ts';
import { readScenario } from './index.ts';

const text = readFileSync(new URL('../fixtures/describe-nodes.txt', import.meta.url), 'utf8');
const clean = readScenario(text);
const pods = clean.scenario.objects.filter((object): object is Pod => object.kind === 'Pod');

test('reads nodes in the newer layout and the older', () => {
  expect(clean.problems).toEqual([]);
  const [newer, older] = clean.scenario.objects.filter(({ kind }) => kind === 'Node');
  expect(newer).toEqual({
    apiVersion: 'v1',
    kind: 'Node',
    metadata: { name: 'gpu-a', labels: { 'kubernetes.io/hostname': 'gpu-a', 'node-role.kubernetes.io/worker': '' } },
    spec: {
      unschedulable: true,
      taints: [
        { key: 'nvidia.com/gpu', value: 'present', effect: 'NoSchedule' },
        { key: 'node.kubernetes.io/unschedulable', effect: 'NoSchedule' },
      ],
    },
    status: {
      capacity: { cpu: '8', memory: '32Gi', 'nvidia.com/gpu': '2', pods: '58' },
      allocatable: { cpu: '7910m', memory: '30Gi', 'nvidia.com/gpu': '2', pods: '58' },
      conditions: [
        { type: 'MemoryPressure', status: 'False' },
        { type: 'Ready', status: 'True' },
      ],
    },
  });
  expect(older).toMatchObject({
    spec: {
      taints: [
        { key: 'a', value: '1' },
        { key: 'b', effect: 'NoExecute' },
      ],
    },
    status: { allocatable: { memory: '1946084Ki' } },
  });
});

test('pods run where they are listed, and the largest takes what only the totals show', () =>
  expect(
    pods.map(({ metadata, spec }) => [metadata.name, spec.nodeName, spec.containers[0].resources?.requests]),
  ).toEqual([
    ['proxy-x7k2p', 'gpu-a', { cpu: '100m' }],
    ['haproxy-gpu-a', 'gpu-a', undefined],
    ['trainer-0', 'gpu-a', { cpu: '4', memory: '16Gi', 'nvidia.com/gpu': '1' }],
    ['web-6d4b75cb6d-q8zlm', 'gpu-a', { cpu: '250m', memory: '256Mi' }],
    ['solo', 'old-b', { cpu: '260m', memory: '110Mi' }],
  ]));

test('pods count as admitted, with owners guessed from their names', () => {
  expect(pods.map(({ metadata }) => metadata.annotations?.['podfit/admitted'])).toEqual(Array(5).fill('true'));
  expect(pods[1].metadata.annotations).toHaveProperty(['kubernetes.io/config.mirror']);
  expect(pods.map(({ metadata }) => metadata.ownerReferences?.map(({ kind, name }) => `${kind} ${name}`)[0])).toEqual([
    'DaemonSet proxy',
    undefined,
    'StatefulSet trainer',
    'ReplicaSet web-6d4b75cb6d',
    undefined,
  ]);
});

test.each([
  ['CRLF', text.replaceAll('\n', '\r\n')],
  ['colour', text.replace('Ready  ', '\u001b[32mReady\u001b[0m  ')],
  ['indentation', text.replace(/^/gm, '  ')],
  ['blanks at the ends of lines', text.replaceAll('\n', '  \n')],
  ['no-break spaces', text.replace(/ {2}/g, '\u00a0 ')],
])('%s changes nothing', (_, variant) => expect(readScenario(variant)).toEqual(clean));

test.each([
  ['a lost row', text.replace(/.*trainer-0.*\n/, ''), 28, 'should list 4 pods, but has 3'],
  ['a changed row', text.replace('250m (3%)', '900m (3%)'), 39, 'but the total is 4350m'],
  ['a wrapped row', text.replace('16Gi (53%)       16Gi', '\n  16Gi (53%) 16Gi'), 33, 'wrapped'],
  ['a bad quantity', text.replace('30Gi', '30GB'), 25, 'not a quantity'],
  ['a short copy', text.slice(0, text.indexOf('Capacity')), 2, 'Copy all of it'],
])('%s is pointed out', (_, variant, line, message) =>
  expect(readScenario(variant).problems[0]).toMatchObject({ line, message: expect.stringContaining(message) }),
);

test('whatever survives damage is a valid scenario', () => {
  const edit = fc.tuple(
    fc.nat(text.length),
    fc.nat(200),
    fc.string({ unit: fc.constantFrom(...'\n :=(%)-0a', '__proto__') }),
  );
  fc.assert(
    fc.property(fc.array(edit, { maxLength: 4 }), (edits) => {
      const damaged = edits.reduce((was, [at, cut, added]) => was.slice(0, at) + added + was.slice(at + cut), text);
      const { scenario } = readScenario(damaged);
      expect(readScenario(writeScenario(scenario)).scenario).toEqual(scenario);
    }),
    { seed: 1, numRuns: 400 },
  );
});
