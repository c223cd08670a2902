// A run that passes may still leave a what-if in doubt. Here that is mostly the cap of an EKS managed node group.
import { describe, expect, test } from 'vitest';
import { simulate } from '../engine/run/simulate.ts';
import { finish } from '../engine/task.ts';
import { applyEdit } from '../scenario/edit.ts';
import { asking, deployment, nodes, pool, workload } from '../testing/builders.ts';
import { play, stateOf } from '../testing/runs.ts';
import { reviewsOf } from '../views/reviews.ts';
import { sweepCounts, sweepVerdict } from '../views/wording.ts';
import {
  findingFixes,
  findings,
  fixes,
  headroom,
  keepAsCheck,
  nodeSizes,
  nodesNeeded,
  resilience,
  rightSizing,
} from './index.ts';

const eks = (count, more = {}) => pool({ count, instanceType: 'm6i.4xlarge', ...more });
const web = (replicas, cpu = '10m') => deployment('web', replicas, asking(cpu));
const autoscaler = {
  kind: 'HorizontalPodAutoscaler',
  metadata: { name: 'web' },
  spec: { maxReplicas: 120, scaleTargetRef: { kind: 'Deployment', name: 'web' } },
};
const use = {
  kind: 'VerticalPodAutoscaler',
  apiVersion: 'autoscaling.k8s.io/v1',
  metadata: { name: 'web' },
  spec: { targetRef: { kind: 'Deployment', name: 'web' }, updatePolicy: { updateMode: 'Off' } },
  status: { recommendation: { containerRecommendations: [{ containerName: 'main', target: { cpu: '10m' } }] } },
};
const budget = {
  kind: 'PodDisruptionBudget',
  metadata: { name: 'web' },
  spec: { maxUnavailable: 1, selector: { matchLabels: { app: 'web' } } },
};
// Half of its pods wait for a second node, and then the first takes more too.
const spread = deployment('web', 230, {
  ...asking('10m'),
  topologySpreadConstraints: [
    {
      maxSkew: 100,
      minDomains: 2,
      topologyKey: 'kubernetes.io/hostname',
      whenUnsatisfiable: 'DoNotSchedule',
      labelSelector: { matchLabels: { app: 'web' } },
    },
  ],
});
const findingIn = (simulation) => {
  const found = findings(simulation).find(({ cause }) => cause === 'in-doubt');
  return found && { message: found.detail };
};
const sized = (review) => (simulation) => nodeSizes(simulation, review).sizes[0].doubt;

describe.each([
  ['headroom', 1, [web(10)], (one) => headroom(one, 'default/web').doubt],
  ['the loss of a node', 2, [web(120)], (one) => resilience(one, 'node')[0].doubt],
  ['sizing', 2, [web(120)], sized({})],
  ['sizing that must survive a node', 3, [web(120)], sized({ survive: 'node' })],
  ['right-sizing', 7, [web(400, '250m'), use], (one) => rightSizing(one).doubts[0]],
  ['the search of outages', 2, [web(120)], findingIn],
  ['the search, where a budget could block a drain', 2, [web(120), budget], findingIn],
  ['the search of rollouts', 1, [web(100)], findingIn],
  ['the search of peaks', 1, [web(10), autoscaler], findingIn],
  [
    'a fix that adds nodes as a step',
    1,
    // With this many pods, nodes are added only as a step.
    [spread, deployment('huge', 5000, asking(1000))],
    (one) => fixes(one, 'default/web-229').find(({ title }) => title.endsWith('as a step')).effect.doubt,
  ],
  [
    'a fix',
    1,
    [web(150, '150m')],
    (one) => fixes(one, 'default/web-149').find(({ kind }) => kind === 'request').effect.doubt,
  ],
])('%s', (_, count, objects, doubtIn) => {
  test('says so when it passes the cap, though the run does not', () => {
    const simulation = play([eks(count), ...objects]);
    const before = stateOf(simulation);
    expect(simulation.reasons.filter(({ unmodelled }) => unmodelled)).toEqual([]);
    expect(doubtIn(simulation).message).toMatch(
      /takes \d+ pods, but in an EKS managed node group it would stop at 110/,
    );
    expect(stateOf(simulation)).toEqual(before);
  });

  test('has no doubt once the limit is stated, or the doubt accepted', () => {
    expect(doubtIn(play([eks(count, { capacity: { pods: 234 } }), ...objects]))).toBeUndefined();
    expect(doubtIn(play([eks(count), ...objects], { ignore: ['ManagedNodeGroup'] }))).toBeUndefined();
  });
});

test.each([
  [110, {}, 'Survives the loss of any one node.'],
  [111, {}, 'Cannot tell whether 2 of 2 nodes can be lost without harm.'],
  [111, { capacity: { pods: 110 } }, '2 of 2 nodes cannot be lost without harm.'],
])('%i pods on two nodes with %j: %s', (replicas, more, verdict) => {
  expect(sweepVerdict('node', sweepCounts(resilience(play([eks(2, more), web(replicas)]), 'node')))).toBe(verdict);
});

test.each([
  [{}, 2, '110'],
  [{ capacity: { pods: 234 } }, 1, '234'],
])('nodes that are proposed for a pool with %j keep to the cap unless it states another', (more, count, pods) => {
  const simulation = play([eks(0, more), web(150)]);
  const [{ confirmed, edit }] = nodesNeeded(simulation);
  expect(confirmed).toBe(count);
  expect(edit.steps[0].apply[0].status.allocatable.pods).toBe(pods);
  expect(simulate(applyEdit(simulation.run.scenario, edit)).verdict).toBe('passed');
});

test('a doubt that a controller raises in an outage counts too', () => {
  const job = workload(
    'Job',
    'train',
    { completions: 2, parallelism: 2, completionMode: 'Indexed', backoffLimitPerIndex: 1 },
    asking(1),
  );
  const simulation = play([nodes(2, 4), job]);
  expect(simulation.verdict).toBe('passed');
  expect(resilience(simulation, 'node')[0].doubt.unmodelled).toBe('backoffLimitPerIndex');
});

test('such a finding, once kept, makes the verdict "cannot tell", and a node more ends it', () => {
  const simulation = play([eks(2), web(120)]);
  const { scenario } = simulation.run;
  const [found] = findings(simulation);
  expect(found.key).toBe('in-doubt general');
  expect(simulate(applyEdit(scenario, keepAsCheck(scenario, found))).verdict).toBe('unknown');
  expect(findingFixes(simulation, found).map(({ title }) => title)).toEqual(['Add 1 node to general']);
});

test.each(['headroom', 'sizes', 'resilience', 'findings'])('the report on %s names the doubt', (name) => {
  const [{ parts }] = finish(reviewsOf(play([eks(2), web(120)]).run, [name]));
  expect(JSON.stringify(parts)).toMatch(/cannot tell.*EKS managed node group/);
});
