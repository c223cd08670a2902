import * as z from 'zod';
import { LIMITS } from '../limits.ts';
import { count, head, labels, metadata, resourceList } from './common.ts';
import { taintEffect } from './pod.ts';

export const taint = z.object({ key: z.string().min(1), value: z.string().optional(), effect: taintEffect });
export type Taint = z.output<typeof taint>;

const condition = z.object({ type: z.string(), status: z.enum(['True', 'False', 'Unknown']) });
export type NodeCondition = z.output<typeof condition>;

const image = z.object({ names: z.array(z.string()).default([]), sizeBytes: count.default(0) });
export type NodeImage = z.output<typeof image>;

export const node = z.object({
  ...head('v1', 'Node'),
  metadata,
  spec: z.object({ unschedulable: z.boolean().optional(), taints: z.array(taint).optional() }).optional(),
  status: z
    .object({
      capacity: resourceList.optional(),
      allocatable: resourceList.optional(),
      conditions: z.array(condition).optional(),
      images: z.array(image).optional(),
    })
    .optional(),
});
export type Node = z.output<typeof node>;

export const nodePool = z.object({
  ...head('podfit/v1', 'NodePool'),
  metadata,
  spec: z.object({
    count: count.max(LIMITS.nodes).default(1),
    zones: z.array(z.string()).optional(),
    instanceType: z.string().optional(),
    /** With `instanceType`, overrides it resource by resource. */
    capacity: resourceList.optional(),
    labels: labels.optional(),
    taints: z.array(taint).optional(),
    unschedulable: z.boolean().optional(),
    conditions: z.array(condition).optional(),
    images: z.array(image).optional(),
    /** For each node, in any one currency and period. */
    price: z.number().min(0).optional(),
  }),
});
export type NodePool = z.output<typeof nodePool>;
