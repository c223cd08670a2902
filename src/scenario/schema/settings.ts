import * as z from 'zod';
import { text } from './common.ts';
import { check, step } from './steps.ts';

/** The `spec` of the `podfit/v1` Scenario document. */
export const scenarioSpec = z.object({
  title: z.string().optional(),
  notes: z.string().optional(),
  kubernetesVersion: text.pipe(z.enum(['1.34', '1.9'])).optional(),
  seed: z.int().optional(),
  /** Set once anything has been imported: the address bar then carries only a local id. */
  imported: z.boolean().optional(),
  steps: z.array(step).optional(),
  checks: z.array(check).optional(),
});
export type ScenarioSpec = z.output<typeof scenarioSpec>;
