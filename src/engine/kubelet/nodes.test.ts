import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../scenario/limits.ts';
import { CAPACITY, GI, MI, node, pool, reservation } from '../../testing/builders.ts';
import { resolve, scenarioOf, withSettings } from '../../testing/runs.ts';
import { breakdownOf } from './allocatable.ts';
import { kubeletConfiguration, kubeletFlags } from './export.ts';
import PUBLISHED from './fixtures/published-nodes.json';
import { poolOfType, resolveNodes, templateNode } from './nodes.ts';
import { matchingProvider, proposeReservation } from './proposal.ts';

describe('pools', () => {
  const spec = { count: 3, zones: ['a', 'b'], instanceType: 'm7g.large', labels: { disk: 'ssd' } };

  test('deal zones in turn and carry a kubelet’s labels', () => {
    const { nodes } = resolve([pool(spec)]);
    expect(nodes.map(({ labels }) => labels['topology.kubernetes.io/zone'])).toEqual(['a', 'b', 'a']);
    expect(nodes[1].labels).toEqual({
      'kubernetes.io/hostname': 'general-1',
      'kubernetes.io/os': 'linux',
      'kubernetes.io/arch': 'arm64',
      'beta.kubernetes.io/os': 'linux',
      'beta.kubernetes.io/arch': 'arm64',
      'node.kubernetes.io/instance-type': 'm7g.large',
      'topology.kubernetes.io/zone': 'b',
      'podfit/pool': 'general',
      disk: 'ssd',
    });
  });

  test('have the beta labels as well on 1.9', () => {
    expect(resolve([pool(spec)], '1.9').nodes[1].labels).toEqual({
      ...resolve([pool(spec)]).nodes[1].labels,
      'failure-domain.beta.kubernetes.io/zone': 'b',
      'beta.kubernetes.io/instance-type': 'm7g.large',
    });
  });

  test('override an instance type resource by resource', () => {
    const [{ capacity }] = resolve([pool({ instanceType: 'g5.xlarge', capacity: { memory: '15Gi', pods: 20 } })]).nodes;
    expect(capacity).toMatchObject({ cpu: 4000, memory: 15 * GI, pods: 20, 'nvidia.com/gpu': 1 });
  });

  test('take the last Reservation that selects each node', () => {
    const inZoneB = { nodeSelector: { 'topology.kubernetes.io/zone': 'b' }, kubelet: { maxPods: 7 } };
    const { nodes } = resolve([reservation({ kubelet: { maxPods: 5 } }), pool(spec), reservation(inZoneB, 'b')]);
    expect(nodes.map(({ allocatable }) => allocatable.pods)).toEqual([5, 7, 5]);
    expect(nodes[0].kubelet).toBe(nodes[2].kubelet);
  });

  test('give a template for their next node, as does an instance type', () => {
    const { objects } = scenarioOf([
      pool(spec),
      reservation({ nodeSelector: { disk: 'ssd' }, kubelet: { maxPods: 5 } }),
    ]);
    const [general] = objects.filter((object) => object.kind === 'NodePool');
    expect(templateNode(general, objects, '1.34')).toMatchObject({ name: 'general-3', allocatable: { pods: 5 } });
    expect(templateNode(poolOfType('m5.large'), objects, '1.34').allocatable).toMatchObject({ cpu: 1930, pods: 29 });
  });
});

describe('a Node', () => {
  const capacity = { cpu: 4, memory: '16Gi', pods: 58 };
  const observed = { capacity, allocatable: { cpu: '3900m', memory: '15Gi', pods: 58 } };
  const kubelet = { kubeReserved: { cpu: 1, memory: '512Mi' } };

  test.each<[string, object, object[], number]>([
    ['keeps its allocatable', observed, [], 3900],
    ['keeps it under a Reservation', observed, [reservation({ kubelet })], 3900],
    ['loses it to a what-if', observed, [reservation({ kubelet, whatIf: true })], 3000],
    [
      'loses it to an earlier what-if',
      observed,
      [reservation({ kubelet, whatIf: true }), reservation({}, 'last')],
      3000,
    ],
    ['offers its capacity if that is all it lists', { capacity }, [], 4000],
    ['takes a Reservation if it lists only capacity', { capacity }, [reservation({ kubelet })], 3000],
    ['may list only allocatable', { allocatable: capacity }, [], 4000],
  ])('%s', (_, status, others, cpu) => {
    const { nodes, problems } = resolve([node('n', status, { a: 'b' }), ...others]);
    expect(problems).toEqual([]);
    expect(nodes[0]).toMatchObject({ capacity: { cpu: 4000 }, allocatable: { cpu, pods: 58 } });
    expect(nodes[0].labels).toEqual({ a: 'b' });
  });

  test('has its gap explained as far as a Reservation fits in it', () => {
    const [resolved] = resolve([node('n', observed), reservation({ kubelet })]).nodes;
    expect(breakdownOf(resolved, 'memory')).toMatchObject({
      kubeReserved: 512 * MI,
      eviction: 100 * MI,
      unexplained: 412 * MI,
    });
    expect(breakdownOf(resolved, 'cpu')).toMatchObject({ kubeReserved: 0, unexplained: 100 });
  });

  test('is recognised when a preset gives its allocatable', () => {
    const [eks] = PUBLISHED.filter(({ spec }) => spec.provider === 'eks');
    expect(matchingProvider(resolve([node('n', eks)]).nodes[0].kubelet)).toBe('eks');
    expect(matchingProvider(resolve([node('n', observed)]).nodes[0].kubelet)).toBeUndefined();
  });
});

const HOST = { 'kubernetes.io/hostname': 'n' };

test.each([
  ...PUBLISHED.map(({ name, capacity, allocatable }) => ({ name, object: node('n', { capacity, allocatable }, HOST) })),
  { name: 'a Node with only capacity', object: node('n', { capacity: CAPACITY }, HOST) },
  { name: 'a pool', object: pool() },
  { name: 'an instance type', object: pool({ instanceType: 'e2-medium' }) },
])('the Reservation proposed for $name changes nothing', ({ object }) => {
  const { objects } = scenarioOf([object]);
  const [before] = resolveNodes(objects, '1.34').nodes;
  const [after] = resolveNodes([...objects, proposeReservation(before, objects)], '1.34').nodes;
  expect(after.kubelet.origin).toBe('reservation');
  expect(after.allocatable).toEqual(before.allocatable);
});

test.each<[string, object[], number, object]>([
  [
    'a name taken twice',
    [pool({ count: 2, capacity: CAPACITY }), node('general-1', { capacity: { ...CAPACITY, pods: 9 } })],
    2,
    { severity: 'error', object: 'Node general-1' },
  ],
  [
    'too many nodes',
    [pool(), pool({ count: LIMITS.nodes, capacity: CAPACITY }, 'big')],
    1,
    { severity: 'error', object: 'NodePool big' },
  ],
  [
    'an unknown instance type',
    [pool({ instanceType: 'x9.huge' })],
    1,
    { severity: 'error', field: 'spec.instanceType' },
  ],
  ['a pool with no memory', [pool({ capacity: { cpu: 1 } })], 1, { severity: 'warning', field: 'spec.capacity' }],
  [
    'a Node with no pod capacity',
    [node('n', { capacity: CAPACITY })],
    1,
    { severity: 'warning', field: 'status.capacity' },
  ],
])('%s is a problem', (_, objects, count, problem) => {
  // Read one by one, as edits add them: the reader would catch some of these itself.
  const { nodes, problems } = resolveNodes(
    objects.flatMap((object) => scenarioOf([object]).objects),
    '1.34',
  );
  expect(nodes).toHaveLength(count);
  expect(problems).toMatchObject([problem]);
});

describe('copying out', () => {
  const { kubelet } = withSettings({
    kubeReserved: { cpu: '80m', memory: '1Gi' },
    evictionHard: { 'memory.available': '5%' },
    mergeDefaultEvictionSettings: true,
    experimentalAllocatableIgnoreEviction: true,
    systemReservedCgroup: "/it's",
    cpuCFSQuota: false,
  });

  test('flags spell out every threshold and are safe in a shell', () => {
    expect(kubeletFlags(kubelet).split(' \\\n')).toEqual([
      '--kube-reserved=cpu=80m,memory=1Gi',
      "--eviction-hard='memory.available<5%,nodefs.available<10%,nodefs.inodesFree<5%,imagefs.available<15%,imagefs.inodesFree<5%'",
      '--experimental-allocatable-ignore-eviction=true',
      "--system-reserved-cgroup='/it'\\''s'",
      '--cpu-cfs-quota=false',
    ]);
  });

  test('the file leaves out what is only a flag', () => {
    const file = kubeletConfiguration(kubelet);
    expect(file).toContain('kind: KubeletConfiguration\nkubeReserved:\n  cpu: 80m\n');
    expect(file).not.toContain('experimentalAllocatable');
    expect(file).toContain('# Also pass --experimental-allocatable-ignore-eviction');
  });
});

test('a Reservation that fails on many sizes of node is one problem', () => {
  const nodes = ['1Gi', '1500Mi', '2Gi'].map((memory) => node(memory.toLowerCase(), { capacity: { cpu: 1, memory } }));
  expect(resolve([...nodes, reservation({ kubelet: { kubeReserved: { memory: '4Gi' } } })]).problems).toHaveLength(1);
});

test.each([
  [10, 10, []],
  [1001, 0, [expect.stringContaining('past the limit of 2,000,000 labels')]],
])('a pool of %i nodes with 2,000 labels makes %i nodes', (count, made, messages) => {
  const labels = Object.fromEntries(Array.from({ length: 2000 }, (_, index) => [`label-${index}`, 'x']));
  const { nodes, problems } = resolve([pool({ capacity: CAPACITY, count, labels })]);
  expect([nodes.length, problems.map(({ message }) => message)]).toEqual([made, messages]);
});

test.each([
  [{ kubelet: { maxPods: 110 } }, 'm6i.large', [expect.stringMatching(/nothing is reserved.*provider to eks/)]],
  [{ kubelet: { maxPods: 110 }, provider: 'eks' }, 'm6i.large', []],
  [{ kubelet: { maxPods: 110 }, provider: 'kubeadm' }, 'm6i.large', []],
  [{ kubelet: { kubeReserved: { cpu: '100m' } } }, 'm6i.large', []],
  [{ kubelet: { maxPods: 110 } }, undefined, []],
])('a Reservation of %j on %s warns only if it drops the preset for nothing', (spec, instanceType, messages) => {
  const { problems } = resolve([pool({ instanceType, capacity: CAPACITY }), reservation(spec)]);
  expect(problems.map(({ message }) => message)).toEqual(messages);
});
