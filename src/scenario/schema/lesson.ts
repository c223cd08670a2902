import * as z from 'zod';
import { count, kubernetesVersion } from './common.ts';
import { scenarioObject } from './objects.ts';
import { objectName } from './review.ts';
import { check, step } from './steps.ts';

const line = z.string().min(1).max(300);
/** Markdown. */
const text = z.string().max(5000);

/** The parts of the screen that a page can point at: the values of `data-region`. */
export const region = z.enum([
  'switches',
  'scenario',
  'summary',
  'pending',
  'nodes',
  'inspector',
  'outcome',
  'scores',
  'arithmetic',
  'rejections',
  'preemption',
  'request',
  'fixes',
  'timeline',
  'checks',
]);
export type Region = z.output<typeof region>;

const settings = {
  kubernetesVersion: kubernetesVersion.optional(),
  seed: z.int().optional(),
  steps: z.array(step).optional(),
  checks: z.array(check).optional(),
};

// Three schemas here have named types, as declarations would otherwise be too long to write out.
const changeFields = z.object({
  ...settings,
  put: z.array(scenarioObject).optional(),
  remove: z.array(objectName).optional(),
});
export interface LessonChange extends z.output<typeof changeFields> {}
const change: z.ZodType<LessonChange> = changeFields;

const startFields = z.object({ ...settings, objects: z.array(scenarioObject) });
export interface LessonStart extends z.output<typeof startFields> {}
const start: z.ZodType<LessonStart> = startFields;

/** What is shown at once: words, a change to the cluster, and where to look. */
const scene = z.object({
  text,
  change: change.optional(),
  /** The keys of a link's view, and `afterStep`, where 0 is before the first. */
  view: z
    .object({
      pod: line,
      node: line,
      nodeTab: line,
      resource: line,
      object: line,
      tab: line,
      position: count,
      afterStep: count,
      drawer: line,
      groupBy: z.string(),
      display: line,
    })
    .partial()
    .optional(),
  highlight: region.optional(),
});
export type Scene = z.output<typeof scene>;

const predict = z
  .object({ question: line, choices: z.array(line).min(2).max(6), answer: line, reveal: scene })
  .refine(({ choices, answer }) => choices.includes(answer), {
    path: ['answer'],
    message: 'The answer must be one of the choices, word for word.',
  });
export type Prediction = z.output<typeof predict>;

const challenge = z.object({
  hint: text.optional(),
  solved: text.optional(),
  /** What may change: an object by its key, or any of a kind; with `fields`, only those, at any depth. */
  allow: z.array(z.object({ object: line, fields: z.array(line).optional() })).optional(),
});
export type Challenge = z.output<typeof challenge>;

const page = z.object({ title: line, ...scene.shape, predict: predict.optional(), challenge: challenge.optional() });
export type LessonPage = z.output<typeof page>;

/** A page, from 1, and the choice made on it, from 1. */
const place = z.object({ page: z.int().min(1), answer: z.int().min(1).optional() });
export type Place = z.output<typeof place>;

const lessonFields = z.object({
  pages: z.array(page).min(1).max(50),
  /** Written by the app: where the learner is, and the cluster from which every page is made. */
  progress: z.object({ ...place.shape, start }).optional(),
});
export interface Lesson extends z.output<typeof lessonFields> {}
export const lesson: z.ZodType<Lesson> = lessonFields;
