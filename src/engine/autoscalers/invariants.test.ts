// Recordings hold only the autoscalers' first actions. These hold for all that follow.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LABEL } from '../../scenario/names.ts';
import {
  apart,
  asking,
  budget,
  deployment,
  HOUR,
  scale,
  spread,
  wait,
  workload,
  zonedNodes,
} from '../../testing/builders.ts';
import { karpenterPool, TYPES } from '../../testing/karpenter.ts';
import { branched, pendingCount, play, scenarioOf } from '../../testing/runs.ts';

const RULES = [
  () => ({}),
  apart,
  spread,
  (app) => spread(app, { topologyKey: LABEL.hostname, whenUnsatisfiable: 'ScheduleAnyway' }),
];
const services = fc.array(
  fc.record({
    before: fc.integer({ min: 1, max: 12 }),
    after: fc.integer({ min: 0, max: 4 }),
    cpu: fc.constantFrom(200, 500, 1100, 1700),
    rule: fc.nat(RULES.length - 1),
    guarded: fc.boolean(),
  }),
  { minLength: 1, maxLength: 5 },
);
const objectsOf = (list) => [
  workload('DaemonSet', 'logs', {}, asking('100m')),
  ...list.flatMap(({ before, cpu, rule, guarded }, at) => [
    deployment(`app${at}`, before, asking(`${cpu}m`, RULES[rule](`app${at}`))),
    ...(guarded ? [budget(`app${at}`, { maxUnavailable: 1 })] : []),
  ]),
];
const shrink = (list) => list.map(({ after }, at) => scale(`app${at}`, after));
const check = (property) => fc.assert(fc.property(services, property), { seed: 7, numRuns: 25 });
const placements = ({ pods }) =>
  pods
    .filter(({ exists, node }) => exists && node)
    .map(({ id, node }) => `${id} ${node.name}`)
    .sort();

const KARPENTER = [[...TYPES, karpenterPool({ disruption: { budgets: [{ nodes: '2' }] } })], {}];
const CLUSTER_AUTOSCALER = [[zonedNodes(3, 4)], { autoscaler: { groups: [{ nodes: {}, min: 3, max: 100 }] } }];

describe.each([
  ['Karpenter', ...KARPENTER],
  ['the cluster autoscaler', ...CLUSTER_AUTOSCALER],
])('%s', (_, fleet, spec) => {
  const scaled = (list, ...steps) =>
    play([...fleet, ...objectsOf(list)], { ...spec, steps: [...shrink(list), ...steps] });

  test('loses no pod, and leaves no node that nothing holds', () => {
    check((list) => {
      const simulation = scaled(list, HOUR);
      const running = simulation.pods.filter(({ id, phase }) => phase === 'Running' && id.startsWith('default/app'));
      expect([running.length, pendingCount(simulation)]).toEqual([list.reduce((sum, { after }) => sum + after, 0), 0]);
      if (simulation.verdict !== 'passed') return;
      for (const { name } of simulation.nodes)
        expect(simulation.run.autoscaling.whyStillHere(name).heldBy).not.toBe('nothing');
    });
  });

  test('keeps every disruption budget at every moment', () => {
    check((list) => {
      const { run: played, steps } = scaled(list, HOUR);
      for (let position = steps.at(-1).start; position <= steps.at(-1).end; position++) {
        played.seek(position);
        for (const [at, { after, guarded }] of list.entries()) {
          const ready = played.pods.filter((pod) => pod.exists && pod.ready && pod.labels.app === `app${at}`);
          if (guarded) expect(ready.length).toBeGreaterThanOrEqual(after - 1);
        }
      }
    });
  });

  test('does the same in a branch, in two waits, and after being questioned at any point', () => {
    check((list) => {
      const whole = scaled(list, HOUR);
      const expected = placements(whole.run);
      expect(placements(scaled(list, wait(700), wait(2900)).run)).toEqual(expected);
      const start = scaled(list).run;
      const { steps } = scenarioOf([], { steps: [HOUR] }).spec;
      for (let again = 0; again < 2; again++) {
        expect(branched(start, steps, () => placements(start))).toEqual(expected);
        for (const { name, present } of start.nodes) if (present) start.autoscaling.whyStillHere(name);
      }
      for (const [index, { position }] of whole.scaling.entries()) {
        whole.run.seek(position);
        expect(whole.run.autoscaling.actions.length).toBe(index);
      }
    });
  });
});

test('each consolidation costs less than what it removes, and keeps to the NodePool’s budget', () => {
  let commands = 0;
  check((list) => {
    const { scaling } = play([...KARPENTER[0], ...objectsOf(list)], { steps: [...shrink(list), HOUR] });
    const prices = new Map(scaling.flatMap(({ added }) => added.map(({ name, price }) => [name, price])));
    const total = (names) => names.reduce((sum, name) => sum + prices.get(name), 0);
    for (const { added, removed } of scaling.filter(({ removed }) => removed.length > 0)) {
      expect(total(added.map(({ name }) => name))).toBeLessThan(total(removed));
      expect(removed.length).toBeLessThanOrEqual(2);
      commands++;
    }
  });
  expect(commands).toBeGreaterThan(25);
});
