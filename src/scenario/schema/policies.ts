import * as z from 'zod/mini';
import { count, head, intOrPercent, labelSelector, labels, metadata, resourceList } from './common.ts';
import { preemptionPolicy, toleration } from './pod.ts';

export const namespace = z.object({ ...head('v1', 'Namespace'), metadata });

/** Read only for its selector, which default spreading follows. */
export const service = z.object({
  ...head('v1', 'Service'),
  metadata,
  spec: z.optional(z.object({ selector: z.optional(labels) })),
});

export const limitRange = z.object({
  ...head('v1', 'LimitRange'),
  metadata,
  spec: z.object({
    limits: z.array(
      z.object({
        type: z.string(),
        default: z.optional(resourceList),
        defaultRequest: z.optional(resourceList),
        min: z.optional(resourceList),
        max: z.optional(resourceList),
        maxLimitRequestRatio: z.optional(resourceList),
      }),
    ),
  }),
});

export const priorityClass = z.object({
  ...head('scheduling.k8s.io/v1', 'PriorityClass'),
  metadata,
  value: z._default(z.int(), 0),
  globalDefault: z.optional(z.boolean()),
  preemptionPolicy: z.optional(preemptionPolicy),
});

export const runtimeClass = z.object({
  ...head('node.k8s.io/v1', 'RuntimeClass'),
  metadata,
  overhead: z.optional(z.object({ podFixed: z.optional(resourceList) })),
  scheduling: z.optional(z.object({ nodeSelector: z.optional(labels), tolerations: z.optional(z.array(toleration)) })),
});

export const podDisruptionBudget = z.object({
  ...head('policy/v1', 'PodDisruptionBudget'),
  metadata,
  spec: z.object({
    selector: z.optional(labelSelector),
    minAvailable: z.optional(intOrPercent),
    maxUnavailable: z.optional(intOrPercent),
  }),
  status: z.optional(z.object({ disruptionsAllowed: z.optional(count) })),
});

export type Namespace = z.output<typeof namespace>;
export type Service = z.output<typeof service>;
export type LimitRange = z.output<typeof limitRange>;
export type PriorityClass = z.output<typeof priorityClass>;
export type RuntimeClass = z.output<typeof runtimeClass>;
export type PodDisruptionBudget = z.output<typeof podDisruptionBudget>;
