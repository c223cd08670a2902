import { createContext, use } from 'react';
import type { Kind, ObjectOf } from '../../../scenario/types.ts';
import { useStore } from '../../../store/index.ts';
import type { LabelIndex, Vocabulary } from '../../../worker/queries/editor.ts';
import { objectsOf } from '../kinds.ts';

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

export const useObjectsOf = <K extends Kind>(kind: K): ObjectOf<K>[] =>
  useStore(({ scenario }) => objectsOf(scenario.objects, kind));

export const namesOf = (objects: readonly { metadata: { name: string } }[]): string[] =>
  objects.map(({ metadata }) => metadata.name);

export const namesIn = (list: readonly { name: string }[] = []): string[] => list.map(({ name }) => name);
