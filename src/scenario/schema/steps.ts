import * as z from 'zod/mini';
import { LIMITS } from '../limits.ts';
import { count, intOrPercent, labels } from './common.ts';
import { taint } from './node.ts';
import { scenarioObject } from './objects.ts';
import { podTemplate, taintEffect } from './pod.ts';

/** `namespace/name`; a bare name is in `default`. */
const id = z.string().check(z.minLength(1));

/** Each step has one verb. Nodes are always chosen by labels. */
export const step = z.union([
  z.strictObject({ scale: z.strictObject({ workload: id, replicas: count.check(z.maximum(LIMITS.pods)) }) }),
  /** Adds pods, workloads, nodes or pools to the running cluster. */
  z.strictObject({
    apply: z.union([
      z.array(scenarioObject),
      z.pipe(
        scenarioObject,
        z.transform((object) => [object]),
      ),
    ]),
  }),
  z.strictObject({ delete: z.union([z.strictObject({ workload: id }), z.strictObject({ pod: id })]) }),
  z.strictObject({ taint: z.strictObject({ nodes: labels, ...taint.shape }) }),
  z.strictObject({ untaint: z.strictObject({ nodes: labels, key: z.string(), effect: z.optional(taintEffect) }) }),
  z.strictObject({ cordon: labels }),
  z.strictObject({ uncordon: labels }),
  /** The three switches are kubectl's. Only `force` is off unless set. */
  z.strictObject({
    drain: labels,
    force: z.optional(z.boolean()),
    ignoreDaemonSets: z.optional(z.boolean()),
    deleteEmptyDirData: z.optional(z.boolean()),
  }),
  z.strictObject({ fail: labels }),
  z.strictObject({ restore: labels }),
  z.strictObject({
    rollout: z.strictObject({
      workload: id,
      template: z.optional(podTemplate),
      maxSurge: z.optional(intOrPercent),
      maxUnavailable: z.optional(intOrPercent),
    }),
  }),
  z.strictObject({ wait: z.strictObject({ seconds: count }) }),
]);
export type Step = z.output<typeof step>;

export const check = z.union([
  z.strictObject({
    noPending: z._default(z.strictObject({ workload: z.optional(id), minPriority: z.optional(z.int()) }), {}),
  }),
  z.strictObject({ running: z.strictObject({ workload: id, atLeast: z._default(count, 1) }) }),
  /** The workloads run only on these nodes; with `exclusive`, nothing else but DaemonSets runs there. */
  z.strictObject({
    onlyOn: z.strictObject({
      workload: z.union([id, z.array(id).check(z.minLength(1))]),
      nodes: labels,
      exclusive: z.optional(z.boolean()),
    }),
  }),
  z.strictObject({ skew: z.strictObject({ workload: id, topologyKey: z.string(), atMost: count }) }),
  /** No node's requests pass this percentage of its allocatable. */
  z.strictObject({
    fill: z.strictObject({ resource: z.string(), atMost: z.number().check(z.minimum(0)), nodes: z.optional(labels) }),
  }),
]);
export type Check = z.output<typeof check>;
