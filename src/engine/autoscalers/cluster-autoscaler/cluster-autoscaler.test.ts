import { describe, expect, test } from 'vitest';
import { ANNOTATION, LABEL } from '../../../scenario/names.ts';
import {
  apart,
  asking,
  budget,
  deployment,
  HOUR,
  replica,
  runningPod,
  scale,
  spread,
  wait,
  workload,
  zonedNodes,
} from '../../../testing/builders.ts';
import { deeds, pendingCount, play } from '../../../testing/runs.ts';

const group = (name = 'n', more = {}) => ({ nodes: { [LABEL.pool]: name }, max: 10, ...more });
const web = (replicas, cpu = 1, more = {}) => deployment('web', replicas, asking(cpu, more));
const scaled = (objects, autoscaler = {}, ...steps) =>
  play(objects, { autoscaler: { groups: [group()], ...autoscaler }, steps });
const configMap = (name, data) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name, namespace: 'kube-system' },
  data,
});
const machine = (name, labels = {}, metadata = {}) => ({
  kind: 'Node',
  metadata: { name, labels: { [LABEL.hostname]: name, ...labels }, ...metadata },
  status: { capacity: { cpu: 4, memory: '16Gi' } },
});

describe('scale-up', () => {
  const SIZES = [zonedNodes(0, '2100m', {}, 'small'), zonedNodes(0, 16, {}, 'large')];
  const BOTH = [group('small'), group('large')];
  const PRIORITIES = configMap('cluster-autoscaler-priority-expander', { priorities: '10: [".*"]\n50: [lar.*]' });
  const zonal = (zone, count) => zonedNodes(count, 4, { zones: [zone] }, zone);

  test.each([
    ['from zero', [zonedNodes(0), web(9)], {}, ['+n +n +n'], 0],
    ['with room for kube-proxy, if there is no node to copy', [zonedNodes(0), web(4)], {}, ['+n +n'], 0],
    ['without it, if there is', [zonedNodes(1), web(8)], {}, ['+n'], 0],
    [
      'with room for DaemonSets',
      [zonedNodes(0), workload('DaemonSet', 'logs', {}, asking('1')), web(3)],
      {},
      ['+n +n'],
      0,
    ],
    ['to the maximum', [zonedNodes(9), web(44)], {}, ['+n'], 4],
    ['to the cluster’s maximum', [zonedNodes(0), web(12)], { maxNodesTotal: 2 }, ['+n +n'], 4],
    ['under the real filters', [zonedNodes(0), web(3, 1, apart('web'))], {}, ['+n +n +n'], 0],
    ['by least waste', [...SIZES, web(2)], { groups: BOTH }, ['+small'], 0],
    ['by least nodes', [...SIZES, web(4)], { groups: BOTH, expander: 'least-nodes' }, ['+large'], 0],
    [
      'by most pods',
      [...SIZES, web(1), deployment('db', 1, asking(3))],
      { groups: BOTH, expander: 'most-pods' },
      ['+large'],
      0,
    ],
    ['by priority', [...SIZES, PRIORITIES, web(2)], { groups: BOTH, expander: 'priority' }, ['+large'], 0],
    [
      'balancing similar groups',
      [zonal('a', 2), zonal('b', 0), web(24)],
      { groups: [group('a'), group('b')], balanceSimilarNodeGroups: true },
      ['+a +b +b +b'],
      0,
    ],
    ['not for expendable pods', [zonedNodes(1), web(5, 3, { priority: -100 })], {}, [], 4],
    ['for pods at the cutoff', [zonedNodes(1), web(2, 3, { priority: -10 })], {}, ['+n'], 0],
  ])('%s', (_, objects, autoscaler, expected, pending) => {
    const simulation = scaled(objects, autoscaler);
    expect([deeds(simulation), pendingCount(simulation)]).toEqual([expected, pending]);
  });

  test.each([
    ['in Go’s syntax', '(?i)^LAR[[:alpha:]]+$', ['+large'], 'passed'],
    ['that would backtrack for years', '^(a+)+$', ['+small'], 'passed'],
    ['that Go refuses', 'lar(?=ge)', ['+small'], 'unknown'],
  ])('a priority pattern %s', (_, pattern, expected, verdict) => {
    const priorities = configMap('cluster-autoscaler-priority-expander', {
      priorities: `10: [small]\n50: ['${pattern}']`,
    });
    const groups = [...BOTH, { name: `${'a'.repeat(60)}!`, nodes: { none: 'such' }, max: 0 }];
    const simulation = scaled([...SIZES, priorities, web(2)], { groups, expander: 'priority' });
    expect([deeds(simulation), simulation.verdict]).toEqual([expected, verdict]);
  });

  test('a group that spans zones serves a spread, and keeps out of a failed zone', () => {
    expect(pendingCount(scaled([zonedNodes(3), web(18, 1, spread('web'))]))).toBe(0);
    const { scaling } = scaled([zonedNodes(3), web(0)], {}, { fail: { [LABEL.zone]: 'a' } }, scale('web', 16));
    expect(scaling.flatMap(({ added }) => added.map(({ zone }) => zone)).sort()).toEqual(['b', 'c']);
  });

  test.each([
    ['eks-apps-0ac5', machine('ip-1', { 'eks.amazonaws.com/nodegroup': 'apps' })],
    ['https://example.com/instanceGroups/gke-c-apps-12ab-grp', machine('gke-c-apps-12ab-x1')],
    ['aks-apps-123-vmss', machine('aks-apps-123-vmss000000')],
  ])('an imported status bounds %s', (name, node) => {
    const status = configMap('cluster-autoscaler-status', {
      status: JSON.stringify({ nodeGroups: [{ name, health: { minSize: 1, maxSize: 3 } }] }),
    });
    const simulation = play([node, status, web(16)]);
    expect([simulation.nodes.length, pendingCount(simulation)]).toEqual([3, 4]);
  });

  test('a new node starts with the static pods of its group', () => {
    const proxy = runningPod('proxy-m', 'm', asking('100m'), { annotations: { [ANNOTATION.mirror]: 'x' } });
    const simulation = scaled([machine('m'), proxy, web(7)], { groups: [{ nodes: {}, max: 5 }] });
    expect(simulation.nodes.map(({ requested }) => requested.cpu % 1000)).toEqual([100, 100, 100]);
  });

  test('names the room for kube-proxy when that keeps a pod out', () => {
    const { pods, run } = scaled([zonedNodes(0), web(1, 4)]);
    expect(run.autoscaling.whyNoLaunch(pods[0].id)[0].pools[0].detail).toContain('100m for kube-proxy');
  });

  test('tells why it chose a group, and why a pod gets no node', () => {
    const {
      pods,
      run: { autoscaling },
    } = scaled([...SIZES, web(2), deployment('huge', 1, asking(20))], { groups: [...BOTH, group('none', { max: 0 })] });
    expect(autoscaling.whyLaunched('small-0').options).toMatchObject([
      { pool: 'small', nodes: 1, pods: 2 },
      { pool: 'large', lostTo: 'least-waste' },
    ]);
    const [{ pools }] = autoscaling.whyNoLaunch(pods.find(({ phase }) => phase === 'Pending').id);
    expect(pools.map(({ message }) => message)).toEqual([
      'Insufficient cpu',
      'Insufficient cpu',
      'max node group size reached',
    ]);
  });

  test('cannot tell for a group with nothing to copy', () => {
    expect(scaled([machine('m'), web(5)]).reasons).toMatchObject([{ unmodelled: 'NodeGroup' }]);
    expect(play([machine('m'), web(5)], { autoscaler: { groups: [group()] }, ignore: ['NodeGroup'] }).verdict).toBe(
      'failed',
    );
  });
});

describe('scale-down', () => {
  const PINNED = { annotations: { [ANNOTATION.scaleDownDisabled]: 'true' } };
  const twoNodes = (pods, autoscaler = {}, ...steps) =>
    scaled(
      [machine('a'), machine('b', {}, PINNED), ...pods],
      { groups: [{ nodes: {}, max: 5 }], ...autoscaler },
      ...(steps.length ? steps : [HOUR]),
    );
  const evict = (value) => ({ annotations: { [ANNOTATION.safeToEvict]: value } });
  const [OVER_HOSTS] = spread('web', { topologyKey: LABEL.hostname }).topologySpreadConstraints;
  const SCRATCH = { volumes: [{ name: 'tmp', emptyDir: {} }] };

  test.each([
    ['exactly half is requested', [replica('web', 'a', 2)], {}],
    ['the threshold is raised', [replica('web', 'a', 3)], { scaleDownUtilizationThreshold: 0.8 }],
    ['its pods are expendable', [replica('web', 'a', 4, { priority: -100 })], {}],
    [
      'its scratch volume is exempt',
      [replica('web', 'a', 1, SCRATCH, { annotations: { [ANNOTATION.safeToEvictLocalVolumes]: 'tmp' } })],
      {},
    ],
    ['a bare pod is safe to evict', [runningPod('job', 'a', asking('100m'), evict('true'))], {}],
    [
      'it is the only host that a spread would miss',
      ['a', 'b'].map((node) =>
        replica('web', node, 1, { topologySpreadConstraints: [{ ...OVER_HOSTS, nodeTaintsPolicy: 'Honor' }] }),
      ),
      {},
    ],
  ])('a node goes after ten minutes if %s', (_, pods, autoscaler) => {
    const simulation = twoNodes(pods, autoscaler);
    expect([deeds(simulation), simulation.scaling[0].clock, pendingCount(simulation)]).toEqual([['-a'], 620, 0]);
  });

  test.each([
    ['utilization', '75% of its CPU', [replica('web', 'a', 3)], {}],
    ['room', 'would fit on no other node', [replica('web', 'a', 2), replica('db', 'b', 3)], {}],
    ['pod', 'has no controller', [runningPod('job', 'a')], {}],
    ['pod', 'safe-to-evict', [replica('web', 'a', 1, {}, evict('false'))], {}],
    ['pod', 'its volume tmp', [replica('web', 'a', 1, SCRATCH)], {}],
    ['pod', 'kube-system', [replica('dns', 'a', 1, {}, { namespace: 'kube-system' })], {}],
    ['budget', 'default/web allows no eviction', [replica('web', 'a', 1), budget('web', { minAvailable: 1 })], {}],
    ['rule', 'may not go below 2 nodes', [], { groups: [{ nodes: {}, min: 2, max: 5 }] }],
    ['rule', 'switched off', [], { scaleDownEnabled: false }],
    ['time', 'so for 2h', [], { scaleDownUnneededTime: '2h' }],
  ])('a node is held by %s: %s', (heldBy, detail, pods, autoscaler) => {
    const {
      scaling,
      run: { autoscaling },
    } = twoNodes(pods, autoscaler);
    expect(scaling).toEqual([]);
    expect(autoscaling.whyStillHere('a')).toMatchObject({ heldBy, detail: expect.stringContaining(detail) });
  });

  test('a system pod holds its node for an hour', () => {
    expect(twoNodes([replica('dns', 'a', 1, {}, { namespace: 'kube-system' })], {}, wait(7200)).scaling).toMatchObject([
      { clock: 4220 },
    ]);
  });

  // The drained node is an empty domain until it has gone, so the evicted pod is Pending and brings another.
  test('stops a cycle of removing and adding a node', () => {
    const pods = ['a', 'b'].map((node) => replica('web', node, 1, { topologySpreadConstraints: [OVER_HOSTS] }));
    const simulation = twoNodes(pods, {}, wait(30 * 86_400));
    expect([simulation.scaling.length, simulation.reasons]).toMatchObject([40, [{ unmodelled: 'NeverSettles' }]]);
  });

  test('says where each pod would go', () => {
    const { autoscaling } = twoNodes([replica('web', 'a', 1), replica('db', 'a', 3), replica('api', 'b', 2)]).run;
    expect(autoscaling.whyStillHere('a').moves.map(({ to }) => to)).toEqual([{ node: 'b' }, null]);
  });

  test('removes a node whose pods fit elsewhere only in another order', () => {
    const pods = [replica('web', 'a', '500m'), replica('db', 'a', '1500m'), replica('x', 'b', '2500m')];
    const objects = [machine('a'), machine('b', {}, PINNED), machine('c', {}, PINNED), ...pods, replica('y', 'c', 3)];
    const autoscaler = { groups: [{ nodes: {}, max: 3 }] };
    expect(
      scaled(objects, autoscaler)
        .run.autoscaling.whyStillHere('a')
        .moves.map(({ to }) => to.node),
    ).toEqual(['c', 'b']);
    expect(deeds(scaled(objects, autoscaler, HOUR))[0]).toBe('-a');
  });

  test('removes ten empty nodes in a loop, down to the minimum', () => {
    const { scaling } = scaled([zonedNodes(25)], { groups: [group('n', { min: 2, max: 30 })] }, HOUR);
    expect(scaling.map(({ removed }) => removed.length)).toEqual([10, 10, 3]);
  });

  test('pauses after a scale-up', () => {
    const objects = [zonedNodes(1), zonedNodes(0, 16, {}, 'large'), deployment('db', 0, asking(15))];
    const { scaling } = scaled(objects, { groups: [group(), group('large')] }, wait(300), scale('db', 1), HOUR);
    expect(scaling.map(({ clock }) => clock)).toEqual([300, 900]);
  });
});
