import * as z from 'zod';
import { count, kubernetesVersion, labels, resourceList } from './common.ts';
import { scenarioObject } from './objects.ts';
import { check, step } from './steps.ts';

/** For each node, in any one currency and period. */
const price = z.number().min(0);

const nodeSize = z.object({
  instanceType: z.string().optional(),
  capacity: resourceList.optional(),
  price: price.optional(),
});
export type NodeSize = z.output<typeof nodeSize>;

/** The settings of the Capacity and Compare tabs, which `podfit run` reads too. */
export const review = z.object({
  /** The one workload to find fixes and room for in a report; absent means several. */
  workload: z.string().optional(),
  /** The pool to size, by the labels of its nodes. */
  nodes: labels.optional(),
  /** Other sizes to try for it. */
  sizes: z.array(nodeSize).max(20).optional(),
  /** The checks must also hold with any one of the pool's nodes, or zones, down. */
  survive: z.enum(['node', 'zone']).optional(),
  /** On how many seeds they must hold. */
  seeds: z.int().min(1).max(100).optional(),
  /** Of Nodes; a NodePool has its own. The entry that names the most labels counts. */
  prices: z.array(z.object({ nodes: labels, price })).optional(),
  /** How many times to re-run in the search for luck, and what to vary. */
  trials: z.int().min(2).max(1000).optional(),
  vary: z.enum(['seed', 'order']).optional(),
});
export type Review = z.output<typeof review>;

export const objectName = z.object({
  kind: z.string(),
  metadata: z.object({ name: z.string(), namespace: z.string().optional() }).optional(),
});
export type ObjectName = z.output<typeof objectName>;

/** A pinned scenario: its own settings, and only those objects in which it differs from the one that holds it. */
const baselineFields = z.object({
  kubernetesVersion: kubernetesVersion.optional(),
  seed: z.int().optional(),
  steps: z.array(step).optional(),
  checks: z.array(check).optional(),
  /** Objects as they were before an edit. */
  changed: z.array(scenarioObject).optional(),
  /** Objects that came later. */
  added: z.array(objectName).optional(),
  /** Objects that have gone, in order, each with its place in the baseline from 0. */
  removed: z.array(z.object({ at: count, object: scenarioObject })).optional(),
});
// A named type, or the declaration of the Scenario's schema would be too long to write out.
export interface Baseline extends z.output<typeof baselineFields> {}
export const baseline: z.ZodType<Baseline> = baselineFields;
