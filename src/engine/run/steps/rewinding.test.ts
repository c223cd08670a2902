import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyEdit } from '../../../scenario/edit.ts';
import { LABEL } from '../../../scenario/names.ts';
import {
  asking,
  autoscaler,
  budget,
  deployment,
  host,
  machine,
  object,
  pod,
  quota,
  reservation,
  runningPod,
  spread,
  workload,
  zonedNodes,
} from '../../../testing/builders.ts';
import { branched, scenarioOf, VERSIONS } from '../../../testing/runs.ts';
import { finish } from '../../task.ts';
import type { Run } from '../../types.ts';
import { simulate } from '../simulate.ts';
import { startRun } from '../start.ts';

const apart = (app: string) => ({
  affinity: {
    podAntiAffinity: {
      requiredDuringSchedulingIgnoredDuringExecution: [
        { labelSelector: { matchLabels: { app } }, topologyKey: LABEL.hostname },
      ],
    },
  },
});
const claims = [{ metadata: { name: 'data' }, spec: { resources: { requests: { storage: '1Gi' } } } }];
const OBJECTS = [
  zonedNodes(4),
  { apiVersion: 'scheduling.k8s.io/v1', kind: 'PriorityClass', metadata: { name: 'high' }, value: 10 },
  deployment('web', 4, asking(1, { tolerations: [{ key: 'x', operator: 'Exists', tolerationSeconds: 30 }] })),
  deployment('api', 2, asking(2, { priorityClassName: 'high', ...apart('api') })),
  workload('StatefulSet', 'db', { replicas: 2, volumeClaimTemplates: claims }),
  workload('DaemonSet', 'agent', {}, asking('250m')),
  budget('web', { maxUnavailable: 1 }),
  runningPod('solo', 'n-1'),
  runningPod('leaving', 'n-2', asking('100m'), { deletionTimestamp: '2026-01-01T00:00:00Z' }),
  workload('Job', 'batch', { parallelism: 2, backoffLimit: 1 }, asking('100m')),
  quota({ pods: 18 }),
  autoscaler('web', 2, 7),
];

const selector = fc.constantFrom(host('n-0'), host('n-1'), host('n-2'), { [LABEL.zone]: 'a' });
const name = fc.constantFrom('web', 'api', 'db', 'agent', 'extra');
const step: fc.Arbitrary<object> = fc.oneof(
  fc.record({ scale: fc.record({ workload: name, replicas: fc.nat(6) }) }),
  fc.record({ rollout: fc.record({ workload: name, template: fc.constantFrom(undefined, { spec: asking(3) }) }) }),
  fc.record({
    apply: fc.constantFrom(
      deployment('extra', 2),
      deployment('web', 3),
      workload('DaemonSet', 'probe', {}),
      quota({ pods: 12 }),
      budget('web', { minAvailable: 4 }),
      zonedNodes(1, 4, {}, 'more'),
      workload(
        'DaemonSet',
        'agent',
        { updateStrategy: { rollingUpdate: { maxSurge: 1, maxUnavailable: 0 } } },
        asking('300m'),
      ),
    ),
  }),
  fc.record({
    delete: fc.oneof(fc.record({ workload: name }), fc.record({ pod: fc.constantFrom('web-0', 'db-0', 'solo') })),
  }),
  fc.record({ drain: selector, force: fc.boolean() }),
  fc
    .tuple(fc.constantFrom('fail', 'remove', 'restore', 'cordon', 'uncordon'), selector)
    .map(([verb, labels]) => ({ [verb]: labels })),
  selector.map((nodes) => ({ taint: { nodes, key: 'x', effect: 'NoExecute' } })),
  selector.map((nodes) => ({ untaint: { nodes, key: 'x' } })),
  fc.constant({ peak: {} }),
  fc.record({ upgrade: fc.record({ nodes: selector, maxSurge: fc.nat(2), maxUnavailable: fc.constant(1) }) }),
  fc.record({ wait: fc.record({ seconds: fc.nat(40) }) }),
);
const steps = fc.array(step, { maxLength: 5 });
const SETTINGS = { seed: 7, numRuns: Number(process.env.RUNS ?? 60) };

/** All that can be seen of the cluster at the run's position. */
const stateOf = (run: Run) => ({
  clock: run.clock,
  workloads: run.workloads(),
  budgets: run.budgets(),
  quotas: run.quotas(),
  nodes: run.nodes
    .filter(({ present }) => present)
    .map(({ name, present, unschedulable, taints, conditions, requested, pods }) => ({
      name,
      present,
      unschedulable,
      taints,
      conditions,
      requested: Object.entries(requested)
        .filter(([, amount]) => amount !== 0)
        .sort(),
      pods: pods.map(({ id }) => id).sort(),
    })),
  pods: run.pods
    .filter(({ exists }) => exists)
    .map(({ id, phase, ready, terminating, node, message }) => [id, phase, ready, terminating, node?.name, message]),
});

const runOf = (kubernetesVersion: string, steps: object[]) =>
  simulate(scenarioOf(OBJECTS, { kubernetesVersion, steps })).run;

test.each(VERSIONS)('%s: seeking shows each step’s end as a shorter run would, from anywhere', (version) => {
  fc.assert(
    fc.property(steps, fc.nat(), fc.nat(), (all, stop, detour) => {
      const [run, count] = [runOf(version, all), stop % (all.length + 1)];
      const atEnd = stateOf(run);
      run.seek(detour % (run.length + 1));
      run.seek(run.steps[count - 1]?.end ?? run.settled);
      expect(stateOf(run)).toEqual(stateOf(runOf(version, all.slice(0, count))));
      run.seek(run.length);
      expect(stateOf(run)).toEqual(atEnd);
    }),
    SETTINGS,
  );
});

test.each(VERSIONS)('%s: a branch leaves no trace, and ends as the same steps would in the scenario', (version) => {
  fc.assert(
    fc.property(steps, steps, steps, fc.nat(), (own, first, second, place) => {
      const run = runOf(version, own);
      const after = <Result>(more: object[], read: () => Result) =>
        branched(run, scenarioOf([], { steps: more }).spec.steps ?? [], read);
      const whole = () => ({
        ...stateOf(run),
        position: run.position,
        events: run.events(0, run.length),
        count: run.pods.length,
      });
      run.seek(place % (run.length + 1));
      const before = whole();
      after(first, () => undefined);
      expect(whole()).toEqual(before);
      expect(after(second, () => stateOf(run))).toEqual(stateOf(runOf(version, [...own, ...second])));
    }),
    SETTINGS,
  );
});

const live = ['m-0', 'm-1', 'm-2'].map((node) =>
  runningPod(`shop-abc-${node}`, node, asking('100m'), {
    labels: { app: 'shop', 'pod-template-hash': 'abc' },
    ownerReferences: [{ kind: 'ReplicaSet', name: 'shop-abc', controller: true }],
  }),
);
const listedNode = (name, cpu, zone, spec = {}, conditions = []) => ({
  ...machine(name, { cpu }, { [LABEL.zone]: zone }),
  spec,
  status: { capacity: { cpu: 8, memory: '16Gi' }, allocatable: { cpu, memory: '15Gi' }, conditions },
});
const reserving = (memory) =>
  reservation({ nodeSelector: host('m-1'), whatIf: true, kubelet: { kubeReserved: { memory } } });
const IMPORT = [
  ...OBJECTS,
  ...['m-0', 'm-1', 'm-2'].map((name) => listedNode(name, 4, 'a')),
  reserving('1Gi'),
  deployment('shop', 2, asking('100m')),
  deployment('even', 3, asking('100m', spread('even'))),
  deployment('crowd', 0, asking({})),
  ...live,
  runningPod('large', 'm-1', asking({ memory: '10Gi' })),
  pod('waiting', asking(5)),
];
const KARPENTER = [
  object('KarpenterNodePool', 'default', { spec: { template: { spec: { requirements: [] } } } }),
  object('InstanceType', 'm-8', {
    spec: {
      capacity: { cpu: 8, memory: '32Gi', pods: 50 },
      offerings: [{ zone: 'a', capacityType: 'on-demand', price: 1 }],
    },
  }),
];
const cpu = fc.constantFrom('100m', '1', '9');
const edited = fc.oneof(
  fc
    .tuple(fc.constantFrom('shop', 'web', 'even'), fc.nat(4), cpu)
    .map(([name, count, cpu]) => deployment(name, count, asking(cpu, spread(name)))),
  fc
    .tuple(fc.nat(3), cpu)
    .map(([replicas, cpu]) => workload('StatefulSet', 'db', { replicas, volumeClaimTemplates: claims }, asking(cpu))),
  cpu.map((cpu) => workload('DaemonSet', 'agent', {}, asking(cpu))),
  fc.nat(3).map((parallelism) => workload('Job', 'batch', { parallelism }, asking('100m'))),
  fc.constantFrom('1Gi', '8Gi').map(reserving),
  fc.nat(5).map((count) => zonedNodes(count)),
  {
    weight: 4,
    arbitrary: fc
      .tuple(
        fc.constantFrom('m-0', 'm-1'),
        fc.constantFrom(1, 4, 8),
        fc.constantFrom('a', 'b', 'new'),
        fc.constantFrom({}, { unschedulable: true }, { taints: [{ key: 'x', effect: 'NoExecute' }] }),
        fc.constantFrom([], [], [{ type: 'Ready', status: 'False' }], [{ type: 'Ready', status: 'Unknown' }]),
      )
      .map((parts) => listedNode(...parts)),
  },
);
const put = (object) => (scenario) => applyEdit(scenario, { put: scenarioOf([object]).objects });
const edit = fc.oneof(
  { weight: 2, arbitrary: edited.map(put) },
  fc.tuple(fc.nat(4), steps).map(([kept, more]) => (scenario) => ({
    ...scenario,
    spec: {
      ...scenario.spec,
      steps: [...(scenario.spec.steps ?? []).slice(0, kept), ...(scenarioOf([], { steps: more }).spec.steps ?? [])],
    },
  })),
);
const whole = (run) => ({
  ...stateOf(run),
  nodesNow: run.nodes.map(({ name, labels, allocatable }) => [name, labels, allocatable]),
  events: run.events(0, run.length),
  steps: run.steps,
  reasons: run.reasons,
  problems: run.problems,
});

test.each([
  ['no node autoscaler', {}, []],
  ['1.9', { kubernetesVersion: '1.9' }, []],
  ['the cluster autoscaler', { autoscaler: { groups: [{ nodes: { [LABEL.pool]: 'n' }, min: 0, max: 6 }] } }, []],
  ['Karpenter', {}, KARPENTER],
])(
  'a resumed run equals a run from scratch, event for event: %s',
  (_, spec, more) => {
    const imported = scenarioOf([...IMPORT, ...more], { imported: true, ...spec });
    let resumed = 0;
    fc.assert(
      fc.property(fc.array(fc.tuple(edit, fc.nat()), { maxLength: 5 }), (edits) => {
        const cache = {};
        let [scenario, run] = [imported, finish(startRun(imported, cache))];
        for (const [change, place] of edits) {
          const { world } = run;
          run.seek(place % (run.length + 1));
          scenario = change(scenario);
          run = finish(startRun(scenario, cache));
          resumed += Number(run.world === world);
          expect(whole(run)).toEqual(whole(finish(startRun(scenario))));
        }
      }),
      { ...SETTINGS, numRuns: SETTINGS.numRuns / 2 },
    );
    expect(resumed).toBeGreaterThan(SETTINGS.numRuns / 2);
  },
  60_000,
);

test('a run that is given up half-way leaves nothing for the next', () => {
  const imported = put(quota({ pods: 9000 }))(scenarioOf(IMPORT, { imported: true }));
  const crowded = put(deployment('crowd', 2500, asking({})))(imported);
  const expected = whole(finish(startRun(imported)));
  const cache = {};
  const { world } = finish(startRun(imported, cache));
  expect(startRun(crowded, cache).next().done).toBe(false);
  const run = finish(startRun(imported, cache));
  expect(run.world).toBe(world);
  expect(whole(run)).toEqual(expected);
});
