import { expect, test } from 'vitest';
import { request } from '../testing/lesson-solutions.ts';
import { Outcome, objectIn, podSpecIn, type Recipe, readExample } from '../testing/lessons.ts';
import { SURPRISES } from './catalog.ts';

type Happens = (outcome: Outcome) => boolean;

const pendingFor =
  (reason: string): Happens =>
  ({ result }) =>
    result.pods.some(({ phase, message }) => phase === 'Pending' && message?.includes(reason));

const setRule =
  (fields: object): Recipe =>
  (draft) =>
    Object.assign(podSpecIn(draft, 'web').topologySpreadConstraints?.[0] ?? {}, fields);

/** How each shows, and the cure that its text suggests. */
const CASES: Record<string, [Happens, Recipe]> = {
  'idle-node': [pendingFor('Insufficient cpu'), request('sleepy', { cpu: '100m' })],
  'init-request': [pendingFor('Insufficient cpu'), request('app', { cpu: '1' }, 'initContainers')],
  'limit-only': [pendingFor('Insufficient memory'), request('capped', { memory: '1Gi' })],
  'pod-slots': [
    pendingFor('Too many pods'),
    (draft) => Object.assign(objectIn(draft, 'Node').status?.capacity ?? {}, { pods: '11' }),
  ],
  'host-network': [pendingFor('free ports'), (draft) => delete podSpecIn(draft, 'gateway').hostNetwork],
  symmetry: [pendingFor('existing pods anti-affinity'), (draft) => objectIn(draft, 'NodePool').spec.count++],
  'broken-budget': [
    ({ result }) => result.explain('default/urgent').preemption?.candidates[0]?.budgetViolations === 1,
    (draft) => Object.assign(podSpecIn(draft, 'db'), { priorityClassName: 'high' }),
  ],
  'soft-taint': [
    ({ running }) => running('web', 'leaving') > 0,
    (draft) => Object.assign(objectIn(draft, 'Node', 'leaving').spec?.taints?.[0] ?? {}, { effect: 'NoSchedule' }),
  ],
  'tainted-domain': [pendingFor('topology spread constraints'), setRule({ nodeTaintsPolicy: 'Honor' })],
  'rollout-skew': [
    ({ result }) => result.steps[0].outcome === 'done' && !result.checks[0].passed,
    setRule({ matchLabelKeys: ['pod-template-hash'] }),
  ],
};

test.each(SURPRISES)('$name happens, and its cure works', ({ name }) => {
  const [happens, cure] = CASES[name.replace('surprise-', '')];
  const outcome = new Outcome(readExample(name).scenario);
  expect([happens(outcome), happens(outcome.with(cure))]).toEqual([true, false]);
});
