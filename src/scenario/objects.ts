import { idOf } from './names.ts';
import type { Kind, KubernetesVersion, PodTemplate, Scenario, ScenarioObject, Workload } from './types.ts';

const WORKLOAD_KINDS: ReadonlySet<Kind> = new Set<Kind>([
  'Deployment',
  'ReplicaSet',
  'ReplicationController',
  'StatefulSet',
  'DaemonSet',
  'Job',
  'CronJob',
]);
const NAMESPACED_KINDS: ReadonlySet<Kind> = new Set<Kind>([
  ...WORKLOAD_KINDS,
  'Pod',
  'Service',
  'LimitRange',
  'PodDisruptionBudget',
  'PersistentVolumeClaim',
]);

export const isWorkload = (object: ScenarioObject): object is Workload => WORKLOAD_KINDS.has(object.kind);

export const podTemplateOf = (workload: Workload): PodTemplate =>
  workload.kind === 'CronJob' ? workload.spec.jobTemplate.spec.template : workload.spec.template;

/** Unique within a scenario, and readable: `Deployment default/web`, `Node n1`, `Policy`. */
export function keyOf(object: ScenarioObject): string {
  if (!('metadata' in object)) return object.kind;
  return `${object.kind} ${NAMESPACED_KINDS.has(object.kind) ? idOf(object) : object.metadata.name}`;
}

/** A Policy selects 1.9 when no version is given. */
export const versionOf = ({ spec, objects }: Scenario): KubernetesVersion =>
  spec.kubernetesVersion ?? (objects.some(({ kind }) => kind === 'Policy') ? '1.9' : '1.34');
