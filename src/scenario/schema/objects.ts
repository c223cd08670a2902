import * as z from 'zod/mini';
import { node, nodePool } from './node.ts';
import { pod } from './pod.ts';
import { limitRange, namespace, podDisruptionBudget, priorityClass, runtimeClass, service } from './policies.ts';
import { reservation } from './reservation.ts';
import { kubeSchedulerConfiguration, policy } from './scheduler-config.ts';
import { csiNode, persistentVolume, persistentVolumeClaim, storageClass } from './storage.ts';
import { cronJob, daemonSet, deployment, job, replicaSet, replicationController, statefulSet } from './workloads.ts';

/** Every kind that bears on scheduling. */
export const scenarioObject = z.discriminatedUnion('kind', [
  node,
  nodePool,
  reservation,
  pod,
  deployment,
  replicaSet,
  replicationController,
  statefulSet,
  daemonSet,
  job,
  cronJob,
  namespace,
  service,
  limitRange,
  priorityClass,
  runtimeClass,
  podDisruptionBudget,
  persistentVolume,
  persistentVolumeClaim,
  storageClass,
  csiNode,
  kubeSchedulerConfiguration,
  policy,
]);
export type ScenarioObject = z.output<typeof scenarioObject>;
export type NamedObject = Extract<ScenarioObject, { metadata: unknown }>;
export type Kind = ScenarioObject['kind'];
export type ObjectOf<K extends Kind> = Extract<ScenarioObject, { kind: K }>;
