import type { ReactNode } from 'react';
import { LABEL } from '../../../../scenario/names.ts';
import type { Labels, NodeAffinity, PodAffinity, PodAffinityTerm } from '../../../../scenario/types.ts';
import { at, type Bound, listAt } from '../../../fields/bound.ts';
import { ListField } from '../../../fields/ListField.tsx';
import { NumberField } from '../../../fields/NumberField.tsx';
import { SelectField } from '../../../fields/SelectField.tsx';
import { labelKeyError, nameError } from '../../../fields/syntax.ts';
import { TokensField } from '../../../fields/TokensField.tsx';
import { countSet, Fold } from '../parts.tsx';
import {
  NodeRulesField,
  NodeTermFields,
  newNodeTerm,
  PodSelectorField,
  SelectorField,
  TopologyKeyField,
} from '../selectors.tsx';
import { useObjectsOf, useVocabulary } from '../vocabulary.ts';

const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution';
const PREFERRED = 'preferredDuringSchedulingIgnoredDuringExecution';

const WeightField = (weight: Bound<number>): ReactNode => (
  <NumberField label="Weight" min={1} max={100} slider={[1, 100]} {...weight} />
);

export const countNodeRules = (affinity: NodeAffinity = {}): number =>
  countSet(affinity[REQUIRED]?.nodeSelectorTerms, affinity[PREFERRED]);

export function NodeAffinityFields(affinity: Bound<NodeAffinity>): ReactNode {
  const { nodeLabels } = useVocabulary();
  return (
    <>
      <NodeRulesField label="Required" hint="A node must meet one of these rules." {...at(affinity, REQUIRED)} />
      <ListField
        label="Preferred"
        hint="A node scores the weight of each rule that it meets."
        noun="preferred rule"
        create={() => ({ weight: 50, preference: newNodeTerm(nodeLabels) })}
        {...listAt(affinity, PREFERRED)}
      >
        {(rule) => (
          <>
            <WeightField {...at(rule, 'weight')} />
            <NodeTermFields {...at(rule, 'preference')} />
          </>
        )}
      </ListField>
    </>
  );
}

export function LabelKeysField({ label, hint, ...keys }: Bound<string[]> & { label: string; hint: string }): ReactNode {
  const { podLabels } = useVocabulary();
  return (
    <TokensField
      label={label}
      hint={hint}
      suggestions={['pod-template-hash', ...podLabels.keys()]}
      validate={labelKeyError}
      {...keys}
    />
  );
}

function PodTermFields(term: Bound<PodAffinityTerm>): ReactNode {
  const { namespaces: names } = useVocabulary();
  const known = new Map<string, string[]>([[LABEL.namespaceName, names]]);
  for (const { metadata } of useObjectsOf('Namespace')) {
    for (const [key, value] of Object.entries(metadata.labels ?? {}))
      known.set(key, [...(known.get(key) ?? []), value]);
  }
  const { namespaces, namespaceSelector, matchLabelKeys, mismatchLabelKeys } = term.value;
  return (
    <>
      <PodSelectorField {...at(term, 'labelSelector')} />
      <TopologyKeyField label="Topology key" {...at(term, 'topologyKey')} />
      <Fold
        title="Namespaces and label keys"
        holds={countSet(namespaces, Boolean(namespaceSelector), matchLabelKeys, mismatchLabelKeys)}
      >
        <TokensField
          label="Namespaces"
          placeholder={namespaceSelector ? undefined : 'its own'}
          suggestions={names}
          validate={nameError}
          {...listAt(term, 'namespaces')}
        />
        <SelectField
          label="Other namespaces"
          options={[
            { value: false, label: 'None' },
            { value: true, label: 'Chosen by labels' },
          ]}
          value={namespaceSelector !== undefined}
          onChange={(on) => at(term, 'namespaceSelector').onChange(on ? {} : undefined)}
        />
        {namespaceSelector && (
          <SelectorField
            label="Namespaces labelled"
            known={known}
            placeholders={['', 'every namespace']}
            {...at(term, 'namespaceSelector')}
          />
        )}
        <LabelKeysField
          label="Match label keys"
          hint="Only pods with this pod’s own value for each."
          {...listAt(term, 'matchLabelKeys')}
        />
        <LabelKeysField
          label="Mismatch label keys"
          hint="Only pods with another value for each."
          {...listAt(term, 'mismatchLabelKeys')}
        />
      </Fold>
    </>
  );
}

interface PodAffinityProps extends Bound<PodAffinity> {
  title: string;
  about: string;
  /** The pods that a new rule is about. */
  labels: Labels;
}

export function PodAffinityFold({ title, about, labels, ...affinity }: PodAffinityProps): ReactNode {
  const create = (): PodAffinityTerm => ({ labelSelector: { matchLabels: labels }, topologyKey: LABEL.hostname });
  return (
    <Fold title={title} about={about} holds={countSet(affinity.value[REQUIRED], affinity.value[PREFERRED])}>
      <ListField label="Required" noun="required rule" create={create} {...listAt(affinity, REQUIRED)}>
        {(term) => <PodTermFields {...term} />}
      </ListField>
      <ListField
        label="Preferred"
        noun="preferred rule"
        create={() => ({ weight: 50, podAffinityTerm: create() })}
        {...listAt(affinity, PREFERRED)}
      >
        {(rule) => (
          <>
            <WeightField {...at(rule, 'weight')} />
            <PodTermFields {...at(rule, 'podAffinityTerm')} />
          </>
        )}
      </ListField>
    </Fold>
  );
}
