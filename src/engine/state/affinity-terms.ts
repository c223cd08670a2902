import { formatRequirements, labelOf, requirementsOf } from '../../scenario/selectors.ts';
import type { Labels, PodAffinity, PodAffinityTerm, Requirement } from '../../scenario/types.ts';
import type { Cluster } from './cluster.ts';
import type { PodQuery } from './pod-index.ts';
import { PodSet } from './pod-set.ts';
import type { Template } from './template.ts';

/** One pod affinity term, shared by every pod that carries an equal one. */
export interface AffinityTerm {
  required: boolean;
  anti: boolean;
  /** Negative for anti-affinity; 0 when required. */
  weight: number;
  topologyKey: string;
  /** The topology key that applies when a running pod carries the term. It differs only on 1.9: see `repelsByLastKey`. */
  repelKey: string;
  query: PodQuery;
  /** The pods that it selects. */
  targets: PodSet;
  /** The pods that carry it. */
  holders: PodSet;
  /** Whether it is sure to select every pod that carries it. */
  selectsHolders: boolean;
}

/** What `matchLabelKeys` and `mismatchLabelKeys` add to a selector. */
export const fromOwnLabels = (labels: Labels, keys: string[] | undefined, operator: 'In' | 'NotIn'): Requirement[] =>
  (keys ?? []).flatMap((key) => {
    const value = labelOf(labels, key);
    return value === undefined ? [] : [{ key, operator, values: [value] }];
  });

export const formatQuery = ({ anyOf }: PodQuery): string =>
  anyOf.length === 0
    ? 'nothing'
    : anyOf.map((requirements) => formatRequirements(requirements) || 'any labels').join(' or ');

function queryOf(term: PodAffinityTerm, { namespace, labels }: Template): PodQuery {
  const { labelSelector, namespaces = [], namespaceSelector } = term;
  const scope = namespaceSelector
    ? { names: namespaces, selector: requirementsOf(namespaceSelector) }
    : { names: namespaces.length ? namespaces : [namespace] };
  if (!labelSelector) return { scopes: [scope], anyOf: [] };
  const requirements = [
    ...requirementsOf(labelSelector),
    ...fromOwnLabels(labels, term.matchLabelKeys, 'In'),
    ...fromOwnLabels(labels, term.mismatchLabelKeys, 'NotIn'),
  ];
  return { scopes: [scope], anyOf: [requirements], skipTerminating: false };
}

/** Compiles the template's affinity terms, and adds it to each term's set of pods that carry the term. */
export function holdTerms(cluster: Cluster, template: Template): AffinityTerm[] {
  const terms: AffinityTerm[] = [];
  const hold = (written: PodAffinityTerm, anti: boolean, weight: number, lastKey?: string): void => {
    const { topologyKey } = written;
    const repelKey = lastKey ?? topologyKey;
    const query = queryOf(written, template);
    const targets = cluster.podIndex.select(query);
    let term = targets.terms.find(
      (t) => t.anti === anti && t.weight === weight && t.topologyKey === topologyKey && t.repelKey === repelKey,
    );
    if (!term) {
      const holders = new PodSet();
      // A Namespace's labels can change.
      const selectsHolders = !written.namespaceSelector;
      term = { required: weight === 0, anti, weight, topologyKey, repelKey, query, targets, holders, selectsHolders };
      targets.terms.push(term);
      cluster.invalidate();
    }
    if (term.selectsHolders && !template.sets.includes(targets)) {
      term.selectsHolders = false;
      cluster.invalidate();
    }
    // A term written twice scores twice, so it is held twice.
    term.holders.include(template);
    terms.push(term);
  };
  const holdAll = (rules: PodAffinity | undefined, anti: boolean): void => {
    const required = rules?.requiredDuringSchedulingIgnoredDuringExecution ?? [];
    const lastKey = anti && cluster.release.scheduler.repelsByLastKey ? required.at(-1)?.topologyKey : undefined;
    for (const term of required) hold(term, anti, 0, lastKey);
    for (const { weight, podAffinityTerm } of rules?.preferredDuringSchedulingIgnoredDuringExecution ?? []) {
      hold(podAffinityTerm, anti, anti ? -weight : weight);
    }
  };
  holdAll(template.spec.affinity?.podAffinity, false);
  holdAll(template.spec.affinity?.podAntiAffinity, true);
  return terms;
}
