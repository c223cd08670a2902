import type { ReactNode } from 'react';
import { ANNOTATION, LABEL } from '../../../scenario/names.ts';
import { amountOf } from '../../../scenario/quantity.ts';
import type { Node } from '../../../scenario/types.ts';
import { Button } from '../../controls/Button.tsx';
import { Term } from '../../controls/Term.tsx';
import { at, type Bound, changed, unlessEmpty, viewed, within } from '../../fields/bound.ts';
import { labelValueError } from '../../fields/syntax.ts';
import { TextField } from '../../fields/TextField.tsx';
import { AvoidPodsFold } from './AvoidPodsFold.tsx';
import { type Machine, MachineFolds, SizeField } from './machine.tsx';
import { countSet, Essentials, Fold } from './parts.tsx';
import { NodeLabelsField } from './selectors.tsx';
import { useVocabulary } from './vocabulary.ts';

export function NodeForm(node: Bound<Node>): ReactNode {
  const { nodeLabels } = useVocabulary();
  const metadata = at(node, 'metadata');
  const labels = within(metadata, 'labels');
  const status = within(node, 'status');
  const { capacity, allocatable } = status.value;
  const machine = viewed(
    node,
    ({ spec }): Machine => ({ ...spec, conditions: status.value.conditions, images: status.value.images }),
    ({ taints, unschedulable, conditions, images }) =>
      changed(node.value, {
        spec: unlessEmpty(changed({}, { taints, unschedulable })),
        status: unlessEmpty(changed(status.value, { conditions, images })),
      }),
  );
  const exceeds = (resource: string, a: string | undefined, b: string | undefined): boolean =>
    a !== undefined && b !== undefined && amountOf(resource, a) > amountOf(resource, b);

  return (
    <>
      <Essentials>
        <TextField
          label="Zone"
          optional
          placeholder="none"
          suggestions={nodeLabels.get(LABEL.zone)}
          validate={labelValueError}
          {...at(labels as Bound<Partial<Record<string, string>>>, LABEL.zone)}
        />
        <SizeField
          label="Capacity"
          validate={(resource, quantity) =>
            exceeds(resource, allocatable?.[resource], quantity)
              ? `This is below its allocatable of ${allocatable?.[resource]}. Lower that first.`
              : undefined
          }
          {...within(status, 'capacity')}
        />
        {allocatable && (
          <>
            <SizeField
              label="Allocatable"
              hint={
                <>
                  The node reported this <Term name="allocatable" />, and pods are fitted to it, not to capacity.
                </>
              }
              validate={(resource, quantity) =>
                exceeds(resource, quantity, capacity?.[resource])
                  ? `This is above its capacity of ${capacity?.[resource]}.`
                  : undefined
              }
              {...within(status, 'allocatable')}
            />
            <Button
              size="sm"
              onClick={() =>
                status.onChange(
                  changed(status.value, { capacity: { ...allocatable, ...capacity }, allocatable: undefined }),
                )
              }
            >
              Work it out from reservations
            </Button>
          </>
        )}
      </Essentials>
      <Fold title="Labels" holds={countSet(labels.value)}>
        <NodeLabelsField label="Labels" hideLabel {...labels} />
      </Fold>
      <MachineFolds {...machine} />
      <AvoidPodsFold {...at(within(metadata, 'annotations'), ANNOTATION.preferAvoidPods)} />
    </>
  );
}
