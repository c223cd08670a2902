import type { ResourceList } from '../scenario/types.ts';
import { configIn } from '../ui/scenario/scheduler/config.ts';
import { setStrategy } from '../ui/scenario/strategy.ts';
import { objectIn, podSpecIn, type Recipe } from './lessons.ts';

export const request =
  (name: string, requests: ResourceList, list: 'containers' | 'initContainers' = 'containers'): Recipe =>
  (draft) => {
    const resources = podSpecIn(draft, name)[list]?.[0].resources ?? {};
    resources.requests = { ...resources.requests, ...requests };
  };

export const weigh =
  (weight: number): Recipe =>
  ({ objects }) =>
    objects.push({
      apiVersion: 'kubescheduler.config.k8s.io/v1',
      kind: 'KubeSchedulerConfiguration',
      profiles: [{ plugins: { multiPoint: { enabled: [{ name: 'NodeResourcesFit', weight }] } } }],
    });

export const prioritise =
  (weight: number): Recipe =>
  ({ objects }) => {
    const policy = configIn([], 'Policy');
    objects.push({ ...policy, priorities: [...(policy.priorities ?? []), { name: 'ResourceLimitsPriority', weight }] });
  };

export const surge =
  (maxUnavailable: number): Recipe =>
  (draft) =>
    Object.assign(objectIn(draft, 'Deployment').spec.strategy?.rollingUpdate ?? {}, { maxUnavailable });

const setPod =
  (name: string, fields: object): Recipe =>
  (draft) =>
    Object.assign(podSpecIn(draft, name), fields);

const setClass =
  (name: string, fields: object): Recipe =>
  (draft) =>
    Object.assign(objectIn(draft, 'PriorityClass', name), fields);

/** The edits that solve each challenge. All of them are needed. */
export const SOLUTIONS: Record<string, Recipe[]> = {
  allocatable: [request('api', { cpu: '875m' })],
  requests: [request('app', { cpu: '100m' }, 'initContainers')],
  fragmentation: [(draft) => setStrategy(draft, 'pack')],
  scoring: [weigh(9)],
  taints: [
    setPod('trainer', { tolerations: [{ key: 'dedicated', operator: 'Exists' }] }),
    setPod('trainer', { nodeSelector: { pool: 'gpu' } }),
  ],
  affinity: [surge(1)],
  spread: [
    (draft) =>
      Object.assign(podSpecIn(draft, 'web').topologySpreadConstraints?.[0] ?? {}, { nodeTaintsPolicy: 'Honor' }),
  ],
  preemption: [setClass('high', { preemptionPolicy: undefined }), setClass('low', { value: 500 })],
  eviction: [request('cache', { memory: '5Gi' })],
  classic: [prioritise(2)],
};
