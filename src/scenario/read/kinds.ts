import type * as z from 'zod/mini';
import { scenarioObject } from '../schema/objects.ts';
import type { Kind, ScenarioObject } from '../types.ts';
import { asRaw, type Raw } from './raw.ts';

const groupOf = (apiVersion: string): string => apiVersion.slice(0, Math.max(0, apiVersion.indexOf('/')));

interface KnownKind {
  schema: z.ZodMiniType<ScenarioObject>;
  group: string;
}

export const KINDS: ReadonlyMap<string, KnownKind> = new Map(
  scenarioObject.def.options.map((schema) => [
    schema.shape.kind.def.values[0],
    { schema, group: groupOf(schema.shape.apiVersion.parse(undefined)) },
  ]),
);

const GROUPS = new Set(Array.from(KINDS.values(), ({ group }) => group));

/** Whether an API group is somebody's extension: Karpenter has a NodePool too, and Knative a Service. */
export function isCustom(apiVersion: unknown, kind: string): boolean {
  const group = typeof apiVersion === 'string' ? groupOf(apiVersion) : '';
  if (!group.includes('.') || group === KINDS.get(kind)?.group) return false;
  if (!KINDS.has(kind)) return !GROUPS.has(group);
  return !(kind === 'Policy' && group.startsWith('kubescheduler.'));
}

const has = (raw: Raw, keys: string): boolean => keys.split(' ').some((key) => raw[key] != null);

/** The kind of an object that does not say, as in the bare arrays that client libraries write. */
export function inferKind(raw: Raw): Kind | 'KubeletConfiguration' | undefined {
  if (!has(raw, 'metadata')) {
    if (has(raw, 'profiles') && Array.isArray(raw.profiles)) return 'KubeSchedulerConfiguration';
    if (has(raw, 'predicates priorities')) return 'Policy';
    return has(raw, 'kubeReserved systemReserved evictionHard') ? 'KubeletConfiguration' : undefined;
  }
  const [spec, status] = [asRaw(raw.spec), asRaw(raw.status)];
  if (has(spec, 'containers')) return 'Pod';
  if (has(spec, 'jobTemplate')) return 'CronJob';
  if (has(spec, 'template')) {
    if (has(spec, 'serviceName volumeClaimTemplates podManagementPolicy')) return 'StatefulSet';
    if (has(spec, 'strategy progressDeadlineSeconds')) return 'Deployment';
    if (has(spec, 'parallelism completions backoffLimit')) return 'Job';
    if (!has(spec, 'replicas')) return has(spec, 'updateStrategy') ? 'DaemonSet' : undefined;
    return has(asRaw(spec.selector), 'matchLabels matchExpressions') ? 'ReplicaSet' : 'ReplicationController';
  }
  if (has(spec, 'capacity')) return 'PersistentVolume';
  if (has(spec, 'accessModes')) return 'PersistentVolumeClaim';
  if (has(status, 'allocatable capacity nodeInfo')) return 'Node';
  if (has(spec, 'clusterIP ports externalName')) return 'Service';
  if (has(spec, 'minAvailable maxUnavailable')) return 'PodDisruptionBudget';
  if (has(spec, 'limits')) return 'LimitRange';
  if (has(spec, 'drivers')) return 'CSINode';
  if (has(spec, 'finalizers')) return 'Namespace';
  if (has(raw, 'provisioner')) return 'StorageClass';
  if (has(raw, 'handler')) return 'RuntimeClass';
  return typeof raw.value === 'number' ? 'PriorityClass' : undefined;
}

const POD_WORDS = new Set(['replicas', 'instances', 'containers', 'podTemplate', 'image', 'tolerations', 'affinity']);

/** Whether a custom resource's spec reads as if an operator made pods from it. */
export function makesPods(spec: unknown, depth = 0): boolean {
  if (typeof spec !== 'object' || spec === null || depth > 4) return false;
  return Object.entries(spec).some(([key, value]) => POD_WORDS.has(key) || makesPods(value, depth + 1));
}
