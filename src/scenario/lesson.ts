import { editObjects } from './edit.ts';
import { isEqual } from './equal.ts';
import { keyOf, versionOf } from './objects.ts';
import type { Challenge, Lesson, LessonPage, Place, Scenario, ScenarioObject, Scene } from './types.ts';

/** The nearest place that the lesson has. */
export function placeIn({ pages }: Lesson, wanted: Partial<Place> = {}): Place {
  const page = Math.min(Math.max(wanted.page ?? 1, 1), pages.length);
  const { answer = 0 } = wanted;
  return pages[page - 1].predict?.choices[answer - 1] === undefined ? { page } : { page, answer };
}

/** A page and, once its question is answered, what it reveals. */
export const scenesOf = (page: LessonPage, answered: boolean): Scene[] =>
  answered && page.predict ? [page, page.predict.reveal] : [page];

/** The scenario at a place in its lesson: the start, then each change up to there. Edits made since are left out. */
export function stage(scenario: Scenario, wanted?: Partial<Place>): Scenario {
  const { lesson, kubernetesVersion, seed, steps, checks, ...rest } = scenario.spec;
  if (!lesson) return scenario;
  const place = placeIn(lesson, wanted);
  const start = lesson.progress?.start ?? { kubernetesVersion, seed, steps, checks, objects: scenario.objects };
  let { objects, ...settings } = start;
  const passed = lesson.pages.slice(0, place.page);
  const scenes = passed.flatMap((page, index) => scenesOf(page, index + 1 < place.page || 'answer' in place));
  for (const { change: { put, remove, ...changed } = {} } of scenes) {
    objects = editObjects(objects, { put, remove });
    settings = { ...settings, ...changed };
  }
  return { spec: { ...rest, ...settings, lesson: { ...lesson, progress: { ...place, start } } }, objects };
}

/** The value without those fields, and without whatever is then empty, as a form leaves or omits it at will. */
function without(value: unknown, fields: readonly string[]): unknown {
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value)
    .map(([key, inner]) => [key, fields.includes(key) ? undefined : without(inner, fields)])
    .filter(([, inner]) => inner !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function objectBreaches(given: ScenarioObject[], now: ScenarioObject[], allow: Challenge['allow'] & {}): string[] {
  const [before, after] = [given, now].map((objects) => new Map(objects.map((object) => [keyOf(object), object])));
  return [...new Map([...before, ...after])].flatMap(([key, { kind }]) => {
    const rule = allow.find(({ object }) => object === key || object === kind);
    const [was, is] = [before.get(key), after.get(key)];
    if (was === is || (rule && !rule.fields)) return [];
    if (!was || !is) return [`${key} was ${is ? 'added' : 'removed'}.`];
    const { fields = [] } = rule ?? {};
    if (isEqual(without(was, fields), without(is, fields))) return [];
    return [rule ? `Only ${fields.join(', ')} may change in ${key}.` : `${key} was changed.`];
  });
}

/** How the scenario strays from what the challenge on its present page allows. The checks may never change. */
export function breaches(scenario: Scenario): string[] {
  const { lesson } = scenario.spec;
  const challenge = lesson?.pages[placeIn(lesson, lesson.progress).page - 1].challenge;
  if (!challenge) return [];
  const given = stage(scenario, lesson.progress);
  const differs = (list: 'steps' | 'checks'): string[] =>
    isEqual(given.spec[list] ?? [], scenario.spec[list] ?? []) ? [] : [`The ${list} were changed.`];
  if (!challenge.allow) return differs('checks');
  return [
    ...differs('checks'),
    ...differs('steps'),
    ...(versionOf(given) === versionOf(scenario) ? [] : ['The Kubernetes version was changed.']),
    ...((given.spec.seed ?? 1) === (scenario.spec.seed ?? 1) ? [] : ['The seed was changed.']),
    ...objectBreaches(given.objects, scenario.objects, challenge.allow),
  ];
}
