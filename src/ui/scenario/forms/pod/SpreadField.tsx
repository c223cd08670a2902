import type { ReactNode } from 'react';
import { LABEL } from '../../../../scenario/names.ts';
import type { Labels, TopologySpreadConstraint } from '../../../../scenario/types.ts';
import { at, type Bound, changed, listAt } from '../../../fields/bound.ts';
import { ListField } from '../../../fields/ListField.tsx';
import { NumberField } from '../../../fields/NumberField.tsx';
import { SelectField } from '../../../fields/SelectField.tsx';
import { Switch } from '../../../fields/Switch.tsx';
import { countSet, Fold } from '../parts.tsx';
import { PodSelectorField, TopologyKeyField } from '../selectors.tsx';
import { LabelKeysField } from './affinity.tsx';

const WHEN_UNSATISFIABLE = [
  { value: 'DoNotSchedule', label: 'Stay Pending (DoNotSchedule)' },
  { value: 'ScheduleAnyway', label: 'Go anyway (ScheduleAnyway)' },
] as const;

interface Props extends Bound<TopologySpreadConstraint[]> {
  /** The pod's own. Absent for the scheduler's defaults, which take no selector. */
  labels?: Labels;
}

export function SpreadField({ labels, ...list }: Props): ReactNode {
  const used = (topologyKey: string, when: string, except?: number): boolean =>
    list.value.some(
      (other, index) => index !== except && other.topologyKey === topologyKey && other.whenUnsatisfiable === when,
    );
  function create(): TopologySpreadConstraint {
    const keys = [LABEL.zone, LABEL.hostname, LABEL.region];
    const topologyKey = keys.find((key) => !used(key, 'DoNotSchedule')) ?? `example.com/domain-${list.value.length}`;
    return {
      maxSkew: 1,
      topologyKey,
      whenUnsatisfiable: 'DoNotSchedule',
      ...(labels && { labelSelector: { matchLabels: labels } }),
    };
  }
  return (
    <ListField label="Spread constraints" hideLabel noun="constraint" create={create} {...list}>
      {(rule, index) => {
        const { topologyKey, whenUnsatisfiable, minDomains, nodeAffinityPolicy, nodeTaintsPolicy, matchLabelKeys } =
          rule.value;
        return (
          <>
            <TopologyKeyField
              label="Spread over"
              validate={(key) =>
                used(key, whenUnsatisfiable, index) ? 'Another constraint already covers this key.' : undefined
              }
              {...at(rule, 'topologyKey')}
            />
            <NumberField
              label="Max skew"
              min={1}
              slider={[1, 10]}
              hint="How many more pods one domain may have than the emptiest."
              {...at(rule, 'maxSkew')}
            />
            <SelectField
              label="If it cannot be met"
              options={WHEN_UNSATISFIABLE.filter(
                ({ value }) => value === whenUnsatisfiable || !used(topologyKey, value),
              )}
              value={whenUnsatisfiable}
              onChange={(when) =>
                rule.onChange(changed(rule.value, { whenUnsatisfiable: when, minDomains: undefined }))
              }
            />
            {labels && <PodSelectorField {...at(rule, 'labelSelector')} />}
            <Fold
              title="Domains and label keys"
              holds={countSet(minDomains, nodeAffinityPolicy, nodeTaintsPolicy, matchLabelKeys)}
            >
              {whenUnsatisfiable === 'DoNotSchedule' && (
                <NumberField
                  label="Min domains"
                  optional
                  min={1}
                  placeholder="1"
                  hint="With fewer domains, the emptiest counts as zero."
                  {...at(rule, 'minDomains')}
                />
              )}
              <Switch
                label="Leave out nodes that its node affinity rules out"
                value={nodeAffinityPolicy !== 'Ignore'}
                onChange={(on) => at(rule, 'nodeAffinityPolicy').onChange(on ? undefined : 'Ignore')}
              />
              <Switch
                label="Leave out nodes whose taints it does not tolerate"
                value={nodeTaintsPolicy === 'Honor'}
                onChange={(on) => at(rule, 'nodeTaintsPolicy').onChange(on ? 'Honor' : undefined)}
              />
              {labels && (
                <LabelKeysField
                  label="Match label keys"
                  hint="Count only pods with this pod’s own value for each."
                  {...listAt(rule, 'matchLabelKeys')}
                />
              )}
            </Fold>
          </>
        );
      }}
    </ListField>
  );
}
