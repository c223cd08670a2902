import { createContext, use } from 'react';
import type { Kind, ObjectOf, ScenarioObject } from '../../../scenario/types.ts';
import { useStore } from '../../../store/index.ts';
import { commonEnds } from '../../../worker/patch.ts';
import type { LabelIndex, Vocabulary } from '../../../worker/queries/editor.ts';

export const VocabularyContext = createContext<Vocabulary | undefined>(undefined);

const NO_WORDS: Vocabulary = {
  nodeNames: [],
  nodeLabels: new Map(),
  podLabels: new Map(),
  taints: [],
  resources: [],
  images: [],
  namespaces: [],
  controllers: [],
};

/** Empty until the first run has finished: suggestions are a help, and no form waits for them. */
export const useVocabulary = (): Vocabulary => use(VocabularyContext) ?? NO_WORDS;

export const pairsOf = (index: LabelIndex): string[] =>
  [...index].flatMap(([key, values]) => values.map((value) => (value ? `${key}=${value}` : key)));

const latest = new Map<Kind, { objects: readonly ScenarioObject[]; found: ScenarioObject[] }>();

/** Looks only at what has changed, so a slider does not read 150,000 objects at each tick. */
function objectsOf(objects: readonly ScenarioObject[], kind: Kind): ScenarioObject[] {
  const { objects: earlier, found } = latest.get(kind) ?? { objects: [], found: [] };
  const { head, tail } = commonEnds(earlier, objects);
  const isWanted = (object: ScenarioObject): boolean => object.kind === kind;
  const touched = [earlier, objects].some((list) => list.slice(head, list.length - tail).some(isWanted));
  const result = { objects, found: touched ? objects.filter(isWanted) : found };
  latest.set(kind, result);
  return result.found;
}

export const useObjectsOf = <K extends Kind>(kind: K): ObjectOf<K>[] =>
  useStore(({ scenario }) => objectsOf(scenario.objects, kind)) as ObjectOf<K>[];

export const namesOf = (objects: readonly { metadata: { name: string } }[]): string[] =>
  objects.map(({ metadata }) => metadata.name);

export const namesIn = (list: readonly { name: string }[] = []): string[] => list.map(({ name }) => name);
