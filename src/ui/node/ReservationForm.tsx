import type { ReactNode } from 'react';
import type { Reservation } from '../../scenario/types.ts';
import { counted } from '../../scenario/words.ts';
import { useQuery } from '../../store/query.ts';
import type { ReservationEffect } from '../../worker/queries/node.ts';
import { at, type Bound, flag, within } from '../fields/bound.ts';
import { FieldStack } from '../fields/Field.tsx';
import { LabelsField } from '../fields/LabelsField.tsx';
import { Switch } from '../fields/Switch.tsx';
import { KubeletForm, Refusals } from './KubeletForm.tsx';

function reachOf({ selected, overridden, observed, sample }: ReservationEffect): string {
  return [
    `Selects ${counted(selected, 'node')}.`,
    overridden > 0 && `Another Reservation wins on ${overridden}.`,
    observed > 0 && `The observed allocatable stands on ${observed}.`,
    sample?.kubelet.preset && `Grey figures are the preset’s for ${sample.name}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

interface Props extends Bound<Reservation> {
  /** Node labels, as `key=value`. */
  suggestions?: readonly string[];
}

/** A Reservation's `spec`. */
export function ReservationForm({ suggestions, ...reservation }: Props): ReactNode {
  const { data } = useQuery('node.reservation', { name: reservation.value.metadata.name });
  const spec = at(reservation, 'spec');
  const sample = data?.sample;
  return (
    <FieldStack>
      <LabelsField
        label="Node selector"
        placeholder="Every node"
        hint={data ? reachOf(data) : undefined}
        suggestions={suggestions}
        {...within(spec, 'nodeSelector')}
      />
      <Switch label="What-if" hint="Also replaces the allocatable that a Node reports." {...flag(at(spec, 'whatIf'))} />
      <KubeletForm spec={spec} sample={sample?.kubelet} />
      <Refusals kubelet={sample?.kubelet} title={`The kubelet on ${sample?.name} would refuse to start`} />
    </FieldStack>
  );
}
