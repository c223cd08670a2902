import { expect, test, vi } from 'vitest';
import { asking, deployment, HOUR, machine, object, pod, quota, runningPod, scale } from '../../testing/builders.ts';
import { play } from '../../testing/runs.ts';
import { Manager } from './manager.ts';

const small = machine('n', { memory: '4Gi' });
const hungry = pod('hog', asking('100m'), { annotations: { 'podfit/memory-usage': '5Gi' } });
const sample = object('PodMetrics', 'hog', {
  apiVersion: 'metrics.k8s.io/v1beta1',
  containers: [{ name: 'main', usage: { memory: '5Gi' } }],
});
const tainted = { ...small, spec: { taints: [{ key: 'brief', effect: 'NoExecute' }] } };
const visitor = pod(
  'visitor',
  asking('100m', { tolerations: [{ key: 'brief', operator: 'Exists', tolerationSeconds: 60 }] }),
);

function eventsOf(objects, steps) {
  const { run } = play(objects, { steps });
  return run.events(0, run.length).map(({ reason, object: about }) => `${reason} ${about}`);
}

test.each([
  ['a stated use', [small, hungry], [], 'Evicted pod/hog'],
  ['a measured use', [small, pod('hog', asking('100m')), sample], [HOUR], 'NodeHasSufficientMemory node/n'],
  ['a pod coming to a NoExecute taint', [tainted, visitor], [HOUR], 'TaintManagerEviction pod/visitor'],
  [
    'a pod listed as terminating',
    [small, runningPod('old', 'n', asking('100m'), { deletionTimestamp: '2025-01-01T00:00:00Z' })],
    [HOUR],
    'Killing pod/old',
  ],
  [
    'room in a quota',
    [small, quota({ pods: '1' }), deployment('first', 1, asking('100m')), deployment('second', 1, asking('100m'))],
    [scale('first', 0)],
    'Scheduled pod/second-0',
  ],
])('no hint keeps a reconciler from hearing of %s', (_, objects, steps, expected) => {
  const hinted = eventsOf(objects, steps);
  const { start } = Manager.prototype;
  const spy = vi.spyOn(Manager.prototype, 'start').mockImplementation(function () {
    for (const reconciler of this.reconcilers) delete reconciler.watches;
    start.call(this);
  });
  const unhinted = eventsOf(objects, steps);
  spy.mockRestore();
  expect(hinted).toContain(expected);
  expect(hinted).toEqual(unhinted);
});
