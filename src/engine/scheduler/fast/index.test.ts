import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { listOf, settings } from '../../../../bench/clusters.ts';
import { generate } from '../../../../conformance/cases/generate.ts';
import { readObjects } from '../../../../conformance/compare/verdict.ts';
import { readScenario } from '../../../scenario/read/index.ts';
import { asking, machine, pod } from '../../../testing/builders.ts';
import { play } from '../../../testing/runs.ts';
import { traitsOf } from '../../framework/hints.ts';
import { releaseOf } from '../../releases/index.ts';
import { runWith } from '../../run/run-with.ts';
import { startRun } from '../../run/start.ts';
import { finish } from '../../task.ts';
import { Scheduler } from '../scheduler.ts';

// Shortlists, cached totals and upper bounds start only on clusters far larger than the recorded ones.

const ZONE = 'topology.kubernetes.io/zone';
const HOST = 'kubernetes.io/hostname';
const siblings = (topologyKey, app = 'web') => ({ topologyKey, labelSelector: { matchLabels: { app } } });
const inPool = (pool) => ({ matchExpressions: [{ key: 'pool', operator: 'In', values: [pool] }] });

const RULES = [
  {},
  {},
  { nodeSelector: { pool: 'a' } },
  { tolerations: [{ operator: 'Exists' }] },
  {
    affinity: {
      nodeAffinity: { preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 3, preference: inPool('b') }] },
    },
  },
  {
    affinity: {
      nodeAffinity: {
        preferredDuringSchedulingIgnoredDuringExecution: [
          { weight: 9, preference: inPool('none') },
          { weight: 2, preference: inPool('a') },
        ],
      },
    },
  },
  { topologySpreadConstraints: [{ ...siblings(ZONE), maxSkew: 1, whenUnsatisfiable: 'DoNotSchedule' }] },
  { topologySpreadConstraints: [{ ...siblings(HOST), maxSkew: 1, whenUnsatisfiable: 'ScheduleAnyway' }] },
  {
    affinity: {
      podAffinity: {
        preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 9, podAffinityTerm: siblings(ZONE) }],
      },
    },
  },
];
const apart = (app) => ({
  affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [siblings(HOST, app)] } },
});
const drawn = (kind, app) => ({
  affinity: {
    [kind]: { preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 9, podAffinityTerm: siblings(ZONE, app) }] },
  },
});
const fitArgs = (args) => ({ pluginConfig: [{ name: 'NodeResourcesFit', args }] });
const PROFILES = {
  default: {},
  packing: fitArgs({ scoringStrategy: { type: 'MostAllocated' } }),
  weighted: { plugins: { score: { enabled: [{ name: 'NodeResourcesBalancedAllocation', weight: 7 }] } } },
  unbalanced: { plugins: { score: { disabled: [{ name: 'NodeResourcesBalancedAllocation' }] } } },
  overfilling: { plugins: { filter: { disabled: [{ name: 'NodeResourcesFit' }] } } },
};

// Round amounts put scores exactly on whole points, where a bound is most likely to be a point out.
const amount = (unit, most) =>
  fc.oneof(
    fc.integer({ min: 0, max: most }).map((value) => `${value}${unit}`),
    fc.integer({ min: 1, max: 8 }).map((eighths) => `${(eighths * most) / 8}${unit}`),
  );
const machines = fc.record({
  cpu: fc.constantFrom('2', '3920m', '8'),
  memory: fc.constantFrom('4000Mi', '7123456Ki', '16000Mi'),
  pool: fc.constantFrom('a', 'b'),
  zone: fc.constantFrom('x', 'y', 'y', 'z', undefined),
  effect: fc.constantFrom(undefined, undefined, undefined, 'NoSchedule', 'PreferNoSchedule'),
});
const specs = fc
  .tuple(fc.record({ cpu: amount('m', 1600), memory: amount('Mi', 3200) }), fc.nat(9), fc.constantFrom(...RULES))
  .map(([{ cpu, memory }, kind, rules]) => asking(kind === 0 ? { cpu } : { cpu, memory }, rules));
const clusters = fc.record({
  nodes: fc.array(machines, { minLength: 260, maxLength: 300 }),
  common: fc.array(specs, { minLength: 4, maxLength: 4 }),
  pods: fc.array(fc.oneof(specs, fc.nat(3)), { minLength: 1200, maxLength: 1300 }),
});

function scenarioOf({ nodes, common, pods }, profile, kubernetesVersion) {
  const objects = [
    { apiVersion: 'kubescheduler.config.k8s.io/v1', kind: 'KubeSchedulerConfiguration', profiles: [profile] },
    ...nodes.map(({ cpu, memory, pool, zone, effect }, index) => ({
      ...machine(`n${index}`, { cpu, memory }, { pool, [ZONE]: zone }),
      spec: { taints: effect && [{ key: 'special', effect }] },
    })),
    ...pods.map((spec, index) => pod(`p${index}`, common[spec] ?? spec, { labels: { app: 'web' } })),
  ];
  return readScenario(
    listOf([settings({ kubernetesVersion }), ...objects.map((one) => ({ apiVersion: 'v1', ...one }))]),
  ).scenario;
}

/** Plays the scenarios, and returns what the accelerators and the plain cycle each made of every pod. */
function bothWays(scenarios) {
  const { decide } = Scheduler.prototype;
  const [fast, plain] = [[], []];
  const summary = ({ node, nextStart, message, victims }) =>
    `${node?.name} ${nextStart} ${message} ${victims?.map(({ name }) => name)}`;
  const spy = vi.spyOn(Scheduler.prototype, 'decide').mockImplementation(function (subject, start) {
    const decision = decide.call(this, subject, start);
    fast.push(summary(decision));
    plain.push(summary(this.plain.schedulePod(this.planOf(subject.template), subject, start)));
    return decision;
  });
  // The runs take turns, as they do in the worker.
  let runs = scenarios.map((scenario) => startRun(scenario));
  while (runs.length > 0) runs = runs.filter((run) => !run.next().done);
  spy.mockRestore();
  return { fast, plain };
}

test.each([...Object.keys(PROFILES).map((name) => [name, '1.34']), ['default', '1.36'], ['packing', '1.31']])(
  'no accelerator changes a decision under the %s profile on %s',
  (name, version) => {
    const scenarios = fc
      .sample(clusters, { seed: 11, numRuns: 2 })
      .map((one) => scenarioOf(one, PROFILES[name], version));
    const { fast, plain } = bothWays(scenarios);
    expect(fast.length).toBeGreaterThanOrEqual(2400);
    expect(fast).toEqual(plain);
  },
);

test.each(['preemption', 'preemption-mixed', 'preemption-affinity', 'nominated', 'mixed', 'replicas'])(
  'no accelerator changes a decision or a message in generated %s cases',
  (theme) => {
    const cases = ['a', 'b', 'c', 'd'].map((seed) => generate('1.34', theme, seed));
    const { fast, plain } = bothWays(cases.map(({ objects }) => ({ spec: {}, objects: readObjects(objects) })));
    expect(fast.length).toBeGreaterThanOrEqual(40);
    expect(fast).toEqual(plain);
  },
);

test.each([
  ['replicas that avoid each other', [['web', apart('web')]]],
  [
    'a rule that its own carriers do not all match',
    [
      ['web', apart('web')],
      ['db', apart('web')],
    ],
  ],
  ['replicas that gather in a zone', [['web', drawn('podAffinity', 'web')]]],
  ['replicas that share out the zones', [['web', drawn('podAntiAffinity', 'web')]]],
  [
    'pods that follow others, and keep apart',
    [
      ['db', drawn('podAntiAffinity', 'db')],
      ['web', drawn('podAffinity', 'db')],
      ['cache', apart('cache')],
    ],
  ],
])('no accelerator changes a decision for %s', (_, apps) => {
  const [{ nodes, common }] = fc.sample(clusters, { seed: 13, numRuns: 1 });
  const pods = Array.from({ length: 900 }, (_, index) => apps[index % apps.length]).map(([app, rules], index) =>
    pod(`p${index}`, { containers: common[index % 2].containers, ...rules }, { labels: { app } }),
  );
  const scenarios = [{}, PROFILES.packing].map((profile) => {
    const { spec, objects } = scenarioOf({ nodes, common, pods: [] }, profile, '1.34');
    return { spec, objects: [...objects, ...readObjects(pods.map((one) => ({ apiVersion: 'v1', ...one })))] };
  });
  const { fast, plain } = bothWays(scenarios);
  expect(fast.length).toBeGreaterThanOrEqual(1800);
  expect(fast).toEqual(plain);
});

test('plugins that give no hints decide the same', () => {
  const [cluster] = fc.sample(clusters, { seed: 12, numRuns: 1 });
  const scenario = scenarioOf(cluster, {}, '1.34');
  const release = releaseOf('1.34');
  const only = (object, ...keys) => object && Object.fromEntries(keys.map((key) => [key, object[key]?.bind(object)]));
  const withoutHints = (entry) => ({
    ...entry,
    plugin: {
      filters: (template) =>
        (applies(entry, template) ? entry.plugin.filters(template) : undefined)?.map((one) =>
          only(one, 'check', 'reasons', 'describe'),
        ),
      scorer: (template) =>
        only(applies(entry, template) ? entry.plugin.scorer(template) : undefined, 'preScore', 'score', 'working'),
    },
  });
  const applies = ({ plugin }, template) => !plugin.trait || plugin.trait & traitsOf(template);
  const profiles = (...args) =>
    new Map(
      [...release.profiles(...args)].map(([name, profile]) => [
        name,
        { ...profile, filters: profile.filters.map(withoutHints), scorers: profile.scorers.map(withoutHints) },
      ]),
    );
  const placements = (parts) => finish(runWith(parts, scenario)).pods.map(({ node, message }) => node?.name ?? message);
  expect(placements({ release: { ...release, profiles } })).toEqual(placements({ release }));
});

test('kept totals follow the scale of node affinity, whatever scores stand between it and taints', () => {
  const names = ['TaintTolerationPriority', 'ImageLocalityPriority', 'ResourceLimitsPriority', 'NodeAffinityPriority'];
  const policy = {
    kind: 'Policy',
    predicates: [{ name: 'GeneralPredicates' }],
    priorities: names.map((name) => ({ name, weight: 1 })),
  };
  const cached = machine('cached');
  cached.status.images = [{ names: ['app:1'], sizeBytes: 500 * 2 ** 20 }];
  const nodes = [
    machine('best', { pods: '1' }, { pool: 'a' }),
    machine('next', {}, { pool: 'b' }),
    cached,
    { ...machine('tainted'), spec: { taints: [{ key: 'spot', effect: 'PreferNoSchedule' }] } },
  ];
  const preferred = [
    { weight: 10, preference: inPool('a') },
    { weight: 1, preference: inPool('b') },
  ];
  const spec = {
    containers: [{ name: 'main', image: 'app:1' }],
    affinity: { nodeAffinity: { preferredDuringSchedulingIgnoredDuringExecution: preferred } },
  };
  const { pods } = play([policy, ...nodes, pod('first', spec), pod('second', spec)], { kubernetesVersion: '1.9' });
  expect(pods.map(({ node }) => node)).toEqual(['best', 'next']);
});
