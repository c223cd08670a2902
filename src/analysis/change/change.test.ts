import { describe, expect, test } from 'vitest';
import {
  changeComment,
  changeLink,
  changeReview,
  readManifests,
  readScenario,
  simulate,
  withChange,
} from '../../index.ts';
import { LIMITS } from '../../scenario/limits.ts';
import { decodeLink, parseFragment } from '../../scenario/link.ts';

const node = (name) => ({
  kind: 'Node',
  metadata: { name, labels: { 'kubernetes.io/hostname': name } },
  status: { allocatable: { cpu: '4', memory: '16Gi', pods: '110' } },
});
const deployment = (name, { cpu = '1', env, pod, namespace, ...spec } = {}) => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name, namespace },
  spec: {
    selector: { matchLabels: { app: name } },
    template: {
      metadata: { labels: { app: name } },
      spec: { containers: [{ name, image: name, env, resources: { requests: { cpu } } }], ...pod },
    },
    ...spec,
  },
});
const live = (name, options) => deployment(name, { namespace: 'shop', ...options });
const budget = (spec, namespace) => ({
  apiVersion: 'policy/v1',
  kind: 'PodDisruptionBudget',
  metadata: { name: 'web', namespace },
  spec: { selector: { matchLabels: { app: 'web' } }, ...spec },
});
const settings = (spec) => ({ apiVersion: 'podfit/v1', kind: 'Scenario', spec });
const textOf = (objects) => objects.map((object) => JSON.stringify(object)).join('\n');

function manifests(objects) {
  const blob = new Blob([textOf(objects)]);
  return readManifests([{ name: 'chart', size: blob.size, stream: () => blob.stream() }]);
}

const CLUSTER = [node('a'), node('b'), live('web', { replicas: 4 })];
const NO_SURGE_ROOM = { strategy: { rollingUpdate: { maxUnavailable: 0 } } };
const FULL = [node('a'), live('web', { replicas: 4, ...NO_SURGE_ROOM })];

async function diff(cluster, to, { from, ...options } = {}) {
  const reading = readScenario(textOf(cluster));
  expect(reading.problems.filter(({ severity }) => severity === 'error')).toEqual([]);
  const { scenario, notes } = withChange(reading.scenario, await manifests(to), {
    namespace: 'shop',
    from: from && (await manifests(from)),
    ...options,
  });
  const simulation = simulate(scenario);
  return { ...changeReview(simulation), notes, run: simulation.run };
}

const kindsIn = ({ regressions }) => regressions.map(({ kind }) => kind);

describe('fails only on what gets worse', () => {
  const quota = {
    kind: 'ResourceQuota',
    metadata: { name: 'q', namespace: 'shop' },
    spec: { hard: { 'requests.cpu': '5' } },
  };
  const urgent = { kind: 'PriorityClass', metadata: { name: 'urgent' }, value: 100 };
  const drain = settings({ steps: [{ drain: { 'kubernetes.io/hostname': 'a' } }] });
  const running = settings({ checks: [{ running: { workload: 'shop/web', atLeast: 4 } }] });
  const stuck = live('stuck', { cpu: '9' });
  test.each([
    ['a larger request that fits', CLUSTER, [deployment('web', { cpu: '1200m' })], []],
    ['a pod that was Pending already', [...CLUSTER, stuck], [deployment('web', { cpu: '1200m' })], []],
    ['fewer Pending replicas', [node('a'), live('web', { replicas: 9 })], [deployment('web', { replicas: 6 })], []],
    ['a request that fits no node', CLUSTER, [deployment('web', { cpu: '64' })], ['rollout']],
    ['more replicas than fit', CLUSTER, [deployment('web', { replicas: 9 })], ['pending']],
    ['a new workload with no room', CLUSTER, [deployment('new', { cpu: '3' })], ['pending']],
    ['a new workload over quota', [...CLUSTER, quota], [deployment('new', { replicas: 2 })], ['refused']],
    [
      'a workload that pushes others out',
      CLUSTER,
      [urgent, deployment('new', { cpu: '3', pod: { priorityClassName: 'urgent' } })],
      ['preempted'],
    ],
    ['a check that held', [...CLUSTER, running], [deployment('web', { replicas: 2 })], ['check']],
    ['a drain that went through', [...CLUSTER, drain], [budget({ maxUnavailable: 0 })], ['step']],
    [
      'a new selector',
      CLUSTER,
      [deployment('web', { selector: { matchExpressions: [{ key: 'app', operator: 'Exists' }] } })],
      ['invalid'],
    ],
  ])('%s', async (_, cluster, to, kinds) => {
    const review = await diff(cluster, to, { from: [deployment('web')] });
    expect([kindsIn(review), review.verdict]).toEqual([kinds, kinds.length > 0 ? 'failed' : 'passed']);
  });
});

// What kubectl 1.34 did with a Deployment that had since been scaled.
test.each([
  ['never stated', undefined, undefined, 4],
  ['stated, and the same as before', 3, 3, 3],
  ['no longer stated', 3, undefined, 1],
])('replicas that are %s', async (_, before, after, expected) => {
  const from = [deployment('web', { replicas: before })];
  const review = await diff(CLUSTER, [deployment('web', { replicas: after })], { from });
  expect([review.after.running, review.notes.length]).toEqual([expected, Number(expected === 1)]);
});

test('a manifest that differs only by defaults and spelling changes nothing', async () => {
  const strategy = { type: 'RollingUpdate', rollingUpdate: { maxSurge: '25%', maxUnavailable: '25%' } };
  const stored = live('web', {
    replicas: 4,
    cpu: '500m',
    strategy,
    progressDeadlineSeconds: 600,
    pod: { schedulerName: 'default-scheduler' },
  });
  expect(await diff([node('a'), stored], [deployment('web', { cpu: 0.5 })])).toMatchObject({
    verdict: 'passed',
    objects: [],
  });
});

test('a field that someone set on the live object stays, if neither rendering has it', async () => {
  const cluster = [node('a'), live('web', { pod: { nodeSelector: { 'kubernetes.io/hostname': 'a' } } })];
  const { objects } = await diff(cluster, [deployment('web', { cpu: '2' })], { from: [deployment('web')] });
  expect(objects[0].fields).toEqual([
    { field: 'spec.template.spec.containers[0].resources.requests.cpu', from: '1', to: '2' },
  ]);
});

describe('a change outside the scheduling fields', () => {
  const rendered = (value) => [deployment('web', { env: [{ name: 'TOKEN', value }], ...NO_SURGE_ROOM })];
  test.each([
    ['restarts the pods', FULL, rendered('old'), 'failed'],
    ['is none if the renderings agree', FULL, rendered('secret'), 'passed'],
    ['cannot be told without the previous rendering', FULL, undefined, 'unknown'],
    ['need not be told if a restart would go well', CLUSTER, undefined, 'passed'],
  ])('%s', async (_, cluster, from, verdict) => {
    const review = await diff(cluster, rendered('secret'), { from });
    expect(review.verdict).toBe(verdict);
    expect(JSON.stringify(review.run.scenario)).not.toContain('secret');
  });
});

test.each([
  [80, {}, 'passed'],
  [100, {}, 'unknown'],
  [100, { capacity: { pods: 234 } }, 'passed'],
])('a possible restart of %i pods on an EKS node with %j is %s', async (replicas, more, verdict) => {
  const spec = { count: 1, instanceType: 'm6i.4xlarge', ...more };
  const eks = { apiVersion: 'podfit/v1', kind: 'NodePool', metadata: { name: 'general' }, spec };
  const web = deployment('web', { cpu: '10m', replicas, namespace: 'shop' });
  expect((await diff([eks, web], [web])).verdict).toBe(verdict);
});

test('a budget that now blocks every drain is a new finding, and no failure', async () => {
  const { verdict, findings } = await diff([...CLUSTER, node('c'), live('lone')], [budget({ maxUnavailable: 0 })]);
  expect([verdict, findings.map(({ key }) => key)]).toEqual(['passed', ['drain-blocked shop/web']]);
});

test('a renamed workload fits only if the old one is pruned', async () => {
  const [from, to] = [[deployment('web')], [deployment('site', { replicas: 4 })]];
  const kept = await diff(FULL, to, { from });
  expect([kindsIn(kept), kept.notes]).toEqual([['pending'], [expect.stringContaining('no longer rendered')]]);
  expect(await diff(FULL, to, { from, prune: true })).toMatchObject({
    verdict: 'passed',
    objects: [
      { action: 'deleted', ready: [4, 0] },
      { action: 'created', ready: [0, 4] },
    ],
  });
});

test('an autoscaler reacts, and the figures show its nodes and their cost', async () => {
  const pool = {
    apiVersion: 'podfit/v1',
    kind: 'NodePool',
    metadata: { name: 'p' },
    spec: { count: 1, price: 2, capacity: { cpu: 4, memory: '16Gi' } },
  };
  const autoscaler = settings({ autoscaler: { groups: [{ nodes: { 'podfit/pool': 'p' }, min: 1, max: 5 }] } });
  expect(
    await diff([autoscaler, pool, live('web', { replicas: 4 })], [deployment('web', { replicas: 9 })]),
  ).toMatchObject({
    verdict: 'passed',
    before: { nodes: 1, cost: 2, cpu: 4000 },
    after: { nodes: 3, cost: 6, cpu: 9000 },
  });
});

test('a kind that Podfit does not model makes it unable to tell', async () => {
  const operated = { apiVersion: 'monitoring.coreos.com/v1', kind: 'Prometheus', metadata: { name: 'p' }, spec: {} };
  expect(await diff(CLUSTER, [operated])).toMatchObject({ verdict: 'unknown', doubts: [{ unmodelled: 'Prometheus' }] });
});

test('an operator’s live resource is in doubt, unless both renderings agree on it', async () => {
  const prometheus = (replicas) => ({
    apiVersion: 'monitoring.coreos.com/v1',
    kind: 'Prometheus',
    metadata: { name: 'p', namespace: 'shop' },
    spec: { replicas },
  });
  const made = live('made');
  made.metadata.ownerReferences = [{ kind: 'Prometheus', name: 'p', controller: true }];
  const verdictAfter = async (from) =>
    (await diff([...CLUSTER, prometheus(1), made], [prometheus(9)], { from })).verdict;
  expect(await Promise.all([undefined, [prometheus(1)], [prometheus(9)]].map(verdictAfter))).toEqual([
    'unknown',
    'unknown',
    'passed',
  ]);
});

test.each([
  ['a forgotten namespace', CLUSTER, { namespace: undefined }, 'has their workloads in shop'],
  ['a dump with no nodes', [live('web')], {}, 'has no nodes'],
  ['pruning with nothing to compare', CLUSTER, { prune: true }, 'previous rendering'],
])('%s is refused', (_, cluster, options, message) =>
  expect(diff(cluster, [deployment('web')], options)).rejects.toThrow(message),
);

describe('the comment', () => {
  const crowd = (nodes) => [
    ...Array.from({ length: nodes }, (_, index) => node(`n-${(index * 2654435761) % 2 ** 32}`)),
    ...Array.from({ length: 30 }, (_, index) => deployment(`private-${index}`, { cpu: '100m', replicas: 5 })),
    live('web', { replicas: 4 }),
  ];

  test('links to a trimmed scenario that gives the same answer', async () => {
    const review = await diff(crowd(20), [deployment('web', { cpu: '64' })]);
    const link = await changeLink(review.run, review, 'https://example.com/');
    expect(link.trimmed && link.address.length <= LIMITS.dependableLink).toBe(true);
    const text = await decodeLink(parseFragment(new URL(link.address).hash).link);
    expect(text).not.toContain('private');
    expect(changeReview(simulate(readScenario(text).scenario)).regressions[0].title).toBe(review.regressions[0].title);
  });

  test('says so when no link would survive, and keeps to one screen', async () => {
    const large = Array.from({ length: 80 }, (_, index) => deployment(`big-${index}`, { cpu: '64' }));
    const review = await diff(crowd(900), large);
    const comment = changeComment(review, { link: await changeLink(review.run, review, 'https://example.com/') });
    expect(comment).toContain('There is no link');
    expect(comment.replace(/<details>.*?<\/details>/gs, '').split('\n').length).toBeLessThan(25);
    expect(comment.length).toBeLessThan(65_536);
  });
});
