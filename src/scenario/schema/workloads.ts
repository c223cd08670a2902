import * as z from 'zod';
import { LIMITS } from '../limits.ts';
import { count, head, intOrPercent, labelSelector, labels, metadata } from './common.ts';
import { podTemplate as template } from './pod.ts';
import { claimSpec } from './storage.ts';

const replicas = count.max(LIMITS.pods).optional();
const selector = labelSelector.optional();
/** A node's avoid-pods annotation names a controller by its uid. */
const metadataWithUid = metadata.extend({ uid: z.string().optional() });
const rollingUpdate = z
  .object({ maxSurge: intOrPercent.optional(), maxUnavailable: intOrPercent.optional() })
  .optional();

export const deployment = z.object({
  ...head('apps/v1', 'Deployment'),
  metadata,
  spec: z.object({
    replicas,
    selector,
    strategy: z.object({ type: z.enum(['RollingUpdate', 'Recreate']).optional(), rollingUpdate }).optional(),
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
  spec: z.object({ replicas, selector: labels.optional(), template }),
});

export const statefulSet = z.object({
  ...head('apps/v1', 'StatefulSet'),
  metadata,
  spec: z.object({
    replicas,
    selector,
    podManagementPolicy: z.enum(['OrderedReady', 'Parallel']).optional(),
    ordinals: z.object({ start: count.optional() }).optional(),
    template,
    volumeClaimTemplates: z
      .array(z.object({ metadata: metadata.pick({ name: true, annotations: true }), spec: claimSpec }))
      .optional(),
  }),
});

export const daemonSet = z.object({
  ...head('apps/v1', 'DaemonSet'),
  metadata,
  spec: z.object({ selector, template }),
});

const jobSpec = z.object({
  parallelism: replicas,
  completions: count.optional(),
  completionMode: z.enum(['NonIndexed', 'Indexed']).optional(),
  suspend: z.boolean().optional(),
  template,
});
export type JobSpec = z.output<typeof jobSpec>;

export const job = z.object({
  ...head('batch/v1', 'Job'),
  metadata,
  spec: jobSpec,
  /** Tells a finished Job, which makes no more pods, from a new one. */
  status: z
    .object({
      succeeded: count.optional(),
      conditions: z.array(z.object({ type: z.string(), status: z.string() })).optional(),
    })
    .optional(),
});

export const cronJob = z.object({
  ...head('batch/v1', 'CronJob'),
  metadata,
  spec: z.object({ suspend: z.boolean().optional(), jobTemplate: z.object({ spec: jobSpec }) }),
});

export type Deployment = z.output<typeof deployment>;
export type ReplicaSet = z.output<typeof replicaSet>;
export type ReplicationController = z.output<typeof replicationController>;
export type StatefulSet = z.output<typeof statefulSet>;
export type DaemonSet = z.output<typeof daemonSet>;
export type Job = z.output<typeof job>;
export type CronJob = z.output<typeof cronJob>;
export type Workload = Deployment | ReplicaSet | ReplicationController | StatefulSet | DaemonSet | Job | CronJob;
