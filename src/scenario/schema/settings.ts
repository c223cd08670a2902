import * as z from 'zod';
import { kubernetesVersion, metadata } from './common.ts';
import { lesson } from './lesson.ts';
import { scenarioObject } from './objects.ts';
import { baseline, review } from './review.ts';
import { check, step } from './steps.ts';

/** What has been done to imported objects since, kept so that it can be given back as patches. */
const changes = z.object({
  /** Each edited object, as it was imported. */
  originals: z.array(scenarioObject).optional(),
  added: z.array(z.object({ kind: z.string(), metadata: metadata.pick({ name: true, namespace: true }) })).optional(),
});
export type Changes = z.output<typeof changes>;

/** The `spec` of the `podfit/v1` Scenario document. */
export const scenarioSpec = z.object({
  title: z.string().optional(),
  notes: z.string().optional(),
  kubernetesVersion: kubernetesVersion.optional(),
  seed: z.int().optional(),
  /** Set once anything has been imported: the address bar then carries only a local id. */
  imported: z.boolean().optional(),
  steps: z.array(step).optional(),
  checks: z.array(check).optional(),
  changes: changes.optional(),
  review: review.optional(),
  baseline: baseline.optional(),
  lesson: lesson.optional(),
});
export type ScenarioSpec = z.output<typeof scenarioSpec>;
