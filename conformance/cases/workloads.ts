import { LABEL } from '../../src/scenario/names.ts';
import type { PodSpec } from '../../src/scenario/types.ts';
import { startTime } from '../recording.ts';
import { addClass } from './features/volumes.ts';
import { type Feature, plainPod, type World } from './world.ts';

/** Every pod of a workload carries its name under this key. */
export const WORKLOAD_LABEL = 'made-by';

type Template = { metadata: object; spec: PodSpec };
type Maker = (
  world: World,
  template: Template,
  labels: object,
) => { apiVersion: string; spec: object; status?: object };

const replicas = (world: World): number | undefined => (world.odds(0.1) ? 0 : world.oneOf(undefined, 2, 3));
const replicated: Maker = (world, template, matchLabels) => ({
  apiVersion: 'apps/v1',
  spec: { replicas: replicas(world), selector: { matchLabels }, template },
});

function jobSpec(world: World, { metadata, spec }: Template): object {
  const indexed = world.modern && world.odds(0.35);
  return {
    parallelism: replicas(world),
    completions: world.maybe(indexed ? 1 : 0.5, world.between(1, 4)),
    completionMode: indexed ? 'Indexed' : undefined,
    suspend: world.modern ? world.maybe(0.1, true) : undefined,
    template: { metadata, spec: { ...spec, restartPolicy: 'Never' } },
  };
}

const KINDS: Record<string, Maker> = {
  Deployment: replicated,
  ReplicaSet: replicated,
  ReplicationController: (world, template, labels) => ({
    apiVersion: 'v1',
    spec: { replicas: replicas(world), selector: world.maybe(0.5, labels), template },
  }),
  StatefulSet(world, template, labels) {
    const claim = {
      accessModes: ['ReadWriteOnce'],
      storageClassName: 'on-demand',
      resources: { requests: { storage: '1Gi' } },
    };
    const modern = {
      ordinals: world.maybe(0.3, { start: world.between(1, 5) }),
      volumeClaimTemplates: world.subset(['data', 'logs'], 0.4).map((name) => ({ metadata: { name }, spec: claim })),
    };
    const { apiVersion, spec } = replicated(world, template, labels);
    return {
      apiVersion,
      spec: { ...spec, podManagementPolicy: world.maybe(0.4, 'Parallel'), ...(world.modern && modern) },
    };
  },
  DaemonSet: (_, template, matchLabels) => ({ apiVersion: 'apps/v1', spec: { selector: { matchLabels }, template } }),
  Job: (world, template) => ({ apiVersion: 'batch/v1', spec: jobSpec(world, template) }),
  // Yearly, and overdue: it starts one Job at once.
  CronJob: (world, template) => ({
    apiVersion: world.modern ? 'batch/v1' : 'batch/v1beta1',
    spec: { schedule: '0 0 1 1 *', suspend: world.maybe(0.15, true), jobTemplate: { spec: jobSpec(world, template) } },
    status: { lastScheduleTime: startTime(-12, 0) },
  }),
};

/** Workloads of every kind. Whether one of their pods fits does not depend on the others, whose order is a race. */
export const workloads = (features: Feature[]): Feature => ({
  node(_, { metadata, status }) {
    Object.assign(status.allocatable, { cpu: '64', memory: '128Gi' });
    // A pod that cannot follow its disk to another node would make the order matter.
    metadata.labels[LABEL.zone] ??= 'north';
  },
  cluster(world) {
    if (world.modern) addClass(world, 'on-demand', 'block.csi.test');
    const kinds = [...Object.keys(KINDS), ...Object.keys(KINDS), 'DaemonSet', 'DaemonSet', 'StatefulSet'];
    for (const [index, kind] of kinds.entries()) {
      const name = `${kind.toLowerCase()}${index}`;
      const pod = plainPod(world, name);
      for (const feature of features) feature.pod?.(world, pod);
      if (world.odds(0.15)) pod.spec.containers[0].resources = { requests: { cpu: '100' } };
      pod.spec.hostNetwork = world.maybe(0.2, true);
      const labels = { [WORKLOAD_LABEL]: name };
      const template = { metadata: { labels: { ...pod.metadata.labels, ...labels } }, spec: pod.spec };
      const { apiVersion, ...fields } = KINDS[kind](world, template, labels);
      world.add(apiVersion, kind, { name }, fields);
    }
  },
});
