// What a Node and a NodePool have in common.
import type { ReactNode } from 'react';
import { TAINT } from '../../../scenario/names.ts';
import { amountOf, formatQuantity } from '../../../scenario/quantity.ts';
import type { NodeCondition, NodeImage, NodePool, ResourceList } from '../../../scenario/types.ts';
import { Term } from '../../controls/Term.tsx';
import { at, type Bound, changed, listAt, unlessEmpty, viewed } from '../../fields/bound.ts';
import type { FieldProps } from '../../fields/Field.tsx';
import { ListField } from '../../fields/ListField.tsx';
import { QuantityField } from '../../fields/QuantityField.tsx';
import { ResourcesField } from '../../fields/ResourcesField.tsx';
import { SelectField } from '../../fields/SelectField.tsx';
import { Switch } from '../../fields/Switch.tsx';
import { TokensField } from '../../fields/TokensField.tsx';
import styles from './forms.module.css';
import { Fold } from './parts.tsx';
import { TaintsField } from './taints.tsx';
import { useVocabulary } from './vocabulary.ts';

export type Machine = Pick<NodePool['spec'], 'taints' | 'unschedulable' | 'conditions' | 'images'>;

const Gi = 2 ** 30;
const LARGEST = new Map([
  ['cpu', 96_000],
  ['memory', 512 * Gi],
  ['ephemeral-storage', 1024 * Gi],
]);
const PRESSURES = [
  { type: 'MemoryPressure', label: 'Memory pressure', taint: TAINT.memoryPressure },
  { type: 'DiskPressure', label: 'Disk pressure', taint: TAINT.diskPressure },
  { type: 'PIDPressure', label: 'PID pressure', taint: TAINT.pidPressure },
  { type: 'NetworkUnavailable', label: 'Network unavailable', taint: TAINT.networkUnavailable },
];
const READINESS = [
  { value: 'True', label: 'Ready' },
  { value: 'False', label: 'Not ready' },
  { value: 'Unknown', label: 'Unreachable' },
] as const;

interface SizeProps extends FieldProps, Bound<ResourceList> {
  placeholderOf?: (resource: string) => string | undefined;
  validate?: (resource: string, quantity: string) => string | undefined;
}

export function SizeField(props: SizeProps): ReactNode {
  const { resources } = useVocabulary();
  return (
    <ResourcesField
      always={['cpu', 'memory', 'ephemeral-storage']}
      suggestions={['pods', ...resources]}
      maxOf={(resource) => LARGEST.get(resource)}
      {...props}
    />
  );
}

function StateFields({ value: machine, onChange }: Bound<Machine>): ReactNode {
  const { conditions = [], taints = [] } = machine;
  const statusOf = (type: string): NodeCondition['status'] | undefined =>
    conditions.find((condition) => condition.type === type)?.status;
  // A dump lists the taints that the old state brought; the engine brings those of the new one.
  const change = (changes: Machine, ...brought: string[]): void =>
    onChange(changed(machine, { ...changes, taints: unlessEmpty(taints.filter(({ key }) => !brought.includes(key))) }));
  function setCondition(type: string, status: NodeCondition['status'] | undefined, ...brought: string[]): void {
    const others = conditions.filter((condition) => condition.type !== type);
    change({ conditions: unlessEmpty(status ? [...others, { type, status }] : others) }, ...brought);
  }
  return (
    <>
      <div className={styles.checks}>
        <Switch
          label="Cordoned"
          value={machine.unschedulable}
          onChange={(on) => change({ unschedulable: on || undefined }, TAINT.unschedulable)}
        />
        {PRESSURES.map(({ type, label, taint }) => (
          <Switch
            key={type}
            label={label}
            value={statusOf(type) === 'True'}
            onChange={(on) => setCondition(type, on ? 'True' : undefined, taint)}
          />
        ))}
      </div>
      <SelectField
        label="Readiness"
        options={READINESS}
        value={statusOf('Ready') ?? 'True'}
        onChange={(status) =>
          setCondition('Ready', status === 'True' ? undefined : status, TAINT.notReady, TAINT.unreachable)
        }
      />
    </>
  );
}

function stateSummary({ unschedulable, conditions = [] }: Machine): string | number {
  const troubles = conditions.filter(({ type, status }) => (type === 'Ready') !== (status === 'True'));
  return unschedulable && troubles.length === 0 ? 'Cordoned' : troubles.length + Number(unschedulable ?? false);
}

function ImagesField(list: Bound<NodeImage[]>): ReactNode {
  const { images } = useVocabulary();
  const absent = images.find((image) => !list.value.some(({ names }) => names.includes(image))) ?? 'nginx:latest';
  return (
    <ListField label="Images" hideLabel noun="image" create={() => ({ names: [absent], sizeBytes: Gi / 2 })} {...list}>
      {(image) => (
        <>
          <TokensField label="Names" suggestions={images} {...at(image, 'names')} />
          <QuantityField
            label="Size"
            resource="memory"
            max={4 * Gi}
            {...viewed(
              at(image, 'sizeBytes'),
              (bytes) => formatQuantity('memory', bytes),
              (text) => amountOf('memory', text),
            )}
          />
        </>
      )}
    </ListField>
  );
}

export function MachineFolds(machine: Bound<Machine>): ReactNode {
  const { taints, images } = machine.value;
  return (
    <>
      <Fold
        title="Taints"
        holds={taints?.length}
        about={
          <>
            A <Term name="taint" /> repels every pod that has no toleration for it.
          </>
        }
      >
        <TaintsField {...listAt(machine, 'taints')} />
      </Fold>
      <Fold
        title="Cordon and pressure"
        holds={stateSummary(machine.value)}
        about="The state from the start. To change a running node, add a step to the timeline."
      >
        <StateFields {...machine} />
      </Fold>
      <Fold
        title="Cached images"
        holds={images?.length}
        about="A node scores higher for a pod whose large images it already has."
      >
        <ImagesField {...listAt(machine, 'images')} />
      </Fold>
    </>
  );
}
