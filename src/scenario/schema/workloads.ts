import * as z from 'zod/mini';
import { LIMITS } from '../limits.ts';
import { count, head, intOrPercent, labelSelector, labels, metadata } from './common.ts';
import { podTemplate as template } from './pod.ts';
import { claimSpec } from './storage.ts';

const replicas = z.optional(count.check(z.maximum(LIMITS.pods)));
const selector = z.optional(labelSelector);
/** A node's avoid-pods annotation names a controller by its uid. */
const metadataWithUid = z.extend(metadata, { uid: z.optional(z.string()) });
const rollingUpdate = z.optional(
  z.object({ maxSurge: z.optional(intOrPercent), maxUnavailable: z.optional(intOrPercent) }),
);

export const deployment = z.object({
  ...head('apps/v1', 'Deployment'),
  metadata,
  spec: z.object({
    replicas,
    selector,
    strategy: z.optional(z.object({ type: z.optional(z.enum(['RollingUpdate', 'Recreate'])), rollingUpdate })),
    template,
  }),
});

export const replicaSet = z.object({
  ...head('apps/v1', 'ReplicaSet'),
  metadata: metadataWithUid,
  spec: z.object({ replicas, selector, template }),
});

export const replicationController = z.object({
  ...head('v1', 'ReplicationController'),
  metadata: metadataWithUid,
  spec: z.object({ replicas, selector: z.optional(labels), template }),
});

export const statefulSet = z.object({
  ...head('apps/v1', 'StatefulSet'),
  metadata,
  spec: z.object({
    replicas,
    selector,
    podManagementPolicy: z.optional(z.enum(['OrderedReady', 'Parallel'])),
    ordinals: z.optional(z.object({ start: z.optional(count) })),
    template,
    volumeClaimTemplates: z.optional(
      z.array(z.object({ metadata: z.pick(metadata, { name: true, annotations: true }), spec: claimSpec })),
    ),
  }),
});

export const daemonSet = z.object({
  ...head('apps/v1', 'DaemonSet'),
  metadata,
  spec: z.object({ selector, template }),
});

const jobSpec = z.object({
  parallelism: replicas,
  completions: z.optional(count),
  completionMode: z.optional(z.enum(['NonIndexed', 'Indexed'])),
  suspend: z.optional(z.boolean()),
  template,
});
export type JobSpec = z.output<typeof jobSpec>;

export const job = z.object({
  ...head('batch/v1', 'Job'),
  metadata,
  spec: jobSpec,
  /** Tells a finished Job, which makes no more pods, from a new one. */
  status: z.optional(
    z.object({
      succeeded: z.optional(count),
      conditions: z.optional(z.array(z.object({ type: z.string(), status: z.string() }))),
    }),
  ),
});

export const cronJob = z.object({
  ...head('batch/v1', 'CronJob'),
  metadata,
  spec: z.object({ suspend: z.optional(z.boolean()), jobTemplate: z.object({ spec: jobSpec }) }),
});

export type Deployment = z.output<typeof deployment>;
export type ReplicaSet = z.output<typeof replicaSet>;
export type ReplicationController = z.output<typeof replicationController>;
export type StatefulSet = z.output<typeof statefulSet>;
export type DaemonSet = z.output<typeof daemonSet>;
export type Job = z.output<typeof job>;
export type CronJob = z.output<typeof cronJob>;
export type Workload = Deployment | ReplicaSet | ReplicationController | StatefulSet | DaemonSet | Job | CronJob;
