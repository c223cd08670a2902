import * as z from 'zod';
import { count, head, intOrPercent, labelSelector, labels, metadata, resourceList } from './common.ts';
import { preemptionPolicy, toleration } from './pod.ts';

export const namespace = z.object({ ...head('v1', 'Namespace'), metadata });

/** Read only for its selector, which default spreading follows. */
export const service = z.object({
  ...head('v1', 'Service'),
  metadata,
  spec: z.object({ selector: labels.optional() }).optional(),
});

export const limitRange = z.object({
  ...head('v1', 'LimitRange'),
  metadata,
  spec: z.object({
    limits: z.array(
      z.object({
        type: z.string(),
        default: resourceList.optional(),
        defaultRequest: resourceList.optional(),
        min: resourceList.optional(),
        max: resourceList.optional(),
        maxLimitRequestRatio: resourceList.optional(),
      }),
    ),
  }),
});

export const priorityClass = z.object({
  ...head('scheduling.k8s.io/v1', 'PriorityClass'),
  metadata,
  value: z.int().default(0),
  globalDefault: z.boolean().optional(),
  preemptionPolicy: preemptionPolicy.optional(),
});

export const runtimeClass = z.object({
  ...head('node.k8s.io/v1', 'RuntimeClass'),
  metadata,
  overhead: z.object({ podFixed: resourceList.optional() }).optional(),
  scheduling: z.object({ nodeSelector: labels.optional(), tolerations: z.array(toleration).optional() }).optional(),
});

export const podDisruptionBudget = z.object({
  ...head('policy/v1', 'PodDisruptionBudget'),
  metadata,
  spec: z.object({
    selector: labelSelector.optional(),
    minAvailable: intOrPercent.optional(),
    maxUnavailable: intOrPercent.optional(),
  }),
  status: z.object({ disruptionsAllowed: count.optional() }).optional(),
});

export type Namespace = z.output<typeof namespace>;
export type Service = z.output<typeof service>;
export type LimitRange = z.output<typeof limitRange>;
export type PriorityClass = z.output<typeof priorityClass>;
export type RuntimeClass = z.output<typeof runtimeClass>;
export type PodDisruptionBudget = z.output<typeof podDisruptionBudget>;
