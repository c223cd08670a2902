import * as z from 'zod';
import { count, head } from './common.ts';
import { nodeAffinity, topologySpreadConstraint } from './pod.ts';

/** Keeps every total within 32 bits. */
const MOST_WEIGHT = 1_000_000;

const plugin = z.object({ name: z.string(), weight: count.max(MOST_WEIGHT).optional() });
const pluginSet = z.object({ enabled: z.array(plugin).optional(), disabled: z.array(plugin).optional() }).optional();
const resourceWeights = z.array(z.object({ name: z.string(), weight: count.max(100).optional() })).optional();
const percentage = count.max(100).optional();

/** The arguments of every modelled plugin; their field names do not collide. */
const pluginArgs = z.object({
  // NodeResourcesFit
  scoringStrategy: z
    .object({
      type: z.enum(['LeastAllocated', 'MostAllocated', 'RequestedToCapacityRatio']).optional(),
      resources: resourceWeights,
      requestedToCapacityRatio: z
        .object({
          shape: z.array(z.object({ utilization: count.max(100).default(0), score: count.max(10).default(0) })).min(1),
        })
        .optional(),
    })
    .optional(),
  ignoredResources: z.array(z.string()).optional(),
  ignoredResourceGroups: z.array(z.string()).optional(),
  // NodeResourcesBalancedAllocation
  resources: resourceWeights,
  // InterPodAffinity
  hardPodAffinityWeight: percentage,
  ignorePreferredTermsOfExistingPods: z.boolean().optional(),
  // NodeAffinity
  addedAffinity: nodeAffinity.optional(),
  // PodTopologySpread
  defaultingType: z.enum(['System', 'List']).optional(),
  defaultConstraints: z.array(topologySpreadConstraint).optional(),
  // DefaultPreemption
  minCandidateNodesPercentage: percentage,
  minCandidateNodesAbsolute: count.optional(),
});
export type PluginArgs = z.output<typeof pluginArgs>;

const profile = z.object({
  schedulerName: z.string().optional(),
  percentageOfNodesToScore: percentage,
  plugins: z
    .object({
      multiPoint: pluginSet,
      preEnqueue: pluginSet,
      queueSort: pluginSet,
      preFilter: pluginSet,
      filter: pluginSet,
      postFilter: pluginSet,
      preScore: pluginSet,
      score: pluginSet,
      reserve: pluginSet,
      permit: pluginSet,
      preBind: pluginSet,
      bind: pluginSet,
      postBind: pluginSet,
    })
    .optional(),
  pluginConfig: z.array(z.object({ name: z.string(), args: pluginArgs.optional() })).optional(),
});
export type SchedulerProfile = z.output<typeof profile>;

/** Not modelled, and their addresses are private: only what tells which pods they would see is kept. */
const extenders = z
  .array(
    z.object({
      managedResources: z.array(z.object({ name: z.string(), ignoredByScheduler: z.boolean().optional() })).optional(),
    }),
  )
  .optional();

export const kubeSchedulerConfiguration = z.object({
  ...head('kubescheduler.config.k8s.io/v1', 'KubeSchedulerConfiguration'),
  percentageOfNodesToScore: percentage,
  profiles: z.array(profile).optional(),
  extenders,
});
export type KubeSchedulerConfiguration = z.output<typeof kubeSchedulerConfiguration>;

export const policy = z.object({
  ...head('v1', 'Policy'),
  predicates: z.array(z.object({ name: z.string() })).optional(),
  priorities: z.array(z.object({ name: z.string(), weight: z.int().min(1).max(MOST_WEIGHT) })).optional(),
  hardPodAffinitySymmetricWeight: percentage,
  extenders,
});
export type Policy = z.output<typeof policy>;
