import { produce } from 'immer';
import { expect, test } from 'vitest';
import { readScenario } from '../../scenario/read/index.ts';
import { setStrategy, strategyOf } from './strategy.ts';

const read = (text: string) => readScenario(text).scenario;
const fit = (strategy: string) => `{pluginConfig: [{name: NodeResourcesFit, args: {scoringStrategy: ${strategy}}}]}`;
const config = (...profiles: string[]) => `kind: KubeSchedulerConfiguration\nprofiles: [${profiles.join()}]`;
const policy = (...names: string[]) =>
  `kind: Policy\npriorities: [${names.map((name) => `{name: ${name}, weight: 3}`)}]`;

const CASES = [
  ['', 'spread'],
  ['kind: Scenario\nspec: {kubernetesVersion: "1.9"}', 'spread'],
  [config(fit('{type: MostAllocated}')), 'pack'],
  [config(fit('{type: MostAllocated}'), '{schedulerName: other}'), 'custom'],
  [
    config(fit('{type: RequestedToCapacityRatio, requestedToCapacityRatio: {shape: [{utilization: 0, score: 1}]}}')),
    'custom',
  ],
  [policy('MostRequestedPriority'), 'pack'],
  [policy('MostRequestedPriority', 'LeastRequestedPriority'), 'custom'],
  [policy('NodeAffinityPriority'), 'custom'],
];

test.each(CASES)('%j is %s, and can be set either way', (text, expected) => {
  expect(strategyOf(read(text))).toBe(expected);
  for (const strategy of ['spread', 'pack'] as const) {
    expect(strategyOf(produce(read(text), (draft) => setStrategy(draft, strategy)))).toBe(strategy);
  }
});

test('other settings stay', () => {
  const packed = (text: string) => produce(read(text), (draft) => setStrategy(draft, 'pack')).objects;
  expect(packed(policy('LeastRequestedPriority', 'NodeAffinityPriority'))).toEqual(
    read(policy('MostRequestedPriority', 'NodeAffinityPriority')).objects,
  );
  const weights = 'resources: [{name: cpu, weight: 5}]';
  expect(packed(config(fit(`{type: LeastAllocated, ${weights}}`)))).toEqual(
    read(config(fit(`{type: MostAllocated, ${weights}}`))).objects,
  );
});

test('packing on 1.9 keeps the default predicates, which a Policy would otherwise drop', () => {
  const { objects } = produce(read('kind: Scenario\nspec: {kubernetesVersion: "1.9"}'), (draft) =>
    setStrategy(draft, 'pack'),
  );
  expect(objects).toMatchObject([{ predicates: expect.arrayContaining([{ name: 'GeneralPredicates' }]) }]);
});
