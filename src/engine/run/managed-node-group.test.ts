import { expect, test } from 'vitest';
import { asking, deployment, pool, reservation, scale } from '../../testing/builders.ts';
import { play } from '../../testing/runs.ts';

const of = (instanceType, more = {}) => pool({ count: 1, instanceType, ...more });
const web = (replicas) => deployment('web', replicas, asking('10m'));
const stating = (maxPods) => reservation({ provider: 'eks', kubelet: { maxPods } });
const LARGE = of('m6i.4xlarge');

test.each([
  ['at the cap', [LARGE, web(110)], {}, 'passed'],
  ['past it', [LARGE, web(111)], {}, 'unknown'],
  ['past it only between two steps', [LARGE, web(1)], { steps: [scale('web', 111), scale('web', 1)] }, 'unknown'],
  ['at it twice', [LARGE, web(110)], { steps: [scale('web', 1), scale('web', 110)] }, 'passed'],
  ['at the cap from 30 vCPUs', [of('m6i.12xlarge', { capacity: { cpu: 30 } }), web(234)], {}, 'passed'],
  ['past that', [of('m6i.16xlarge'), web(251)], {}, 'unknown'],
  ['under a Reservation with no maxPods', [LARGE, reservation({ provider: 'eks' }), web(111)], {}, 'unknown'],
  ['with maxPods stated', [LARGE, stating(234), web(111)], {}, 'passed'],
  ['with the cap stated', [LARGE, stating(110), web(111)], {}, 'failed'],
  ['with a listed capacity', [of('m6i.4xlarge', { capacity: { pods: 234 } }), web(111)], {}, 'passed'],
  [
    'on a node that the cluster autoscaler adds',
    [of('m6i.4xlarge', { count: 0 }), web(111)],
    { autoscaler: { groups: [{ nodes: { 'podfit/pool': 'general' }, min: 0, max: 1 }] } },
    'unknown',
  ],
  [
    'on a node that an upgrade brings',
    [LARGE, web(1)],
    { steps: [{ upgrade: { nodes: { 'podfit/pool': 'general' } } }, scale('web', 111)] },
    'unknown',
  ],
  ['once accepted', [LARGE, web(111)], { ignore: ['ManagedNodeGroup'] }, 'passed'],
  ['on another cloud', [of('Standard_D16s_v5'), web(111)], {}, 'passed'],
])('pods %s', (_, objects, spec, verdict) => {
  expect(play(objects, spec).verdict).toBe(verdict);
});

test('the doubt gives the figures and the way out', () => {
  expect(play([LARGE, web(150)]).reasons).toEqual([
    {
      verdict: 'unknown',
      object: 'NodePool general',
      unmodelled: 'ManagedNodeGroup',
      message: expect.stringMatching(/takes 150 pods.*stop at 110.*capacity.*234/),
    },
  ]);
});
