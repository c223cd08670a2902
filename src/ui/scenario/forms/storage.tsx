import type { ReactNode } from 'react';
import { ANNOTATION, LABEL } from '../../../scenario/names.ts';
import type {
  ClaimSpec,
  CSINode,
  PersistentVolume,
  PersistentVolumeClaim,
  StorageClass,
} from '../../../scenario/types.ts';
import { at, type Bound, listAt, partOf, viewed, within } from '../../fields/bound.ts';
import { FieldGroup, FieldRow } from '../../fields/Field.tsx';
import { LabelsField } from '../../fields/LabelsField.tsx';
import { ListField } from '../../fields/ListField.tsx';
import { NumberField } from '../../fields/NumberField.tsx';
import { QuantityField } from '../../fields/QuantityField.tsx';
import { SelectField } from '../../fields/SelectField.tsx';
import { Switch } from '../../fields/Switch.tsx';
import { labelValueError, nameError } from '../../fields/syntax.ts';
import { TextField } from '../../fields/TextField.tsx';
import { TokensField } from '../../fields/TokensField.tsx';
import styles from './forms.module.css';
import { countSet, Essentials, Fold } from './parts.tsx';
import { NodeRulesField, SelectorField, TopologyKeyField } from './selectors.tsx';
import { namesOf, useObjectsOf, useVocabulary } from './vocabulary.ts';

const ACCESS_MODES = ['ReadWriteOnce', 'ReadOnlyMany', 'ReadWriteMany', 'ReadWriteOncePod'] as const;
const DRIVERS = ['ebs.csi.aws.com', 'pd.csi.storage.gke.io', 'disk.csi.azure.com'];

type Access = Pick<ClaimSpec, 'accessModes' | 'volumeMode'>;

function AccessFold(spec: Bound<Access>): ReactNode {
  const { accessModes: modes = [], volumeMode } = spec.value;
  function toggle(mode: (typeof ACCESS_MODES)[number], on: boolean): void {
    // ReadWriteOncePod stands alone.
    const others = modes.filter((other) => other !== mode && !(on && [mode, other].includes('ReadWriteOncePod')));
    at(spec, 'accessModes').onChange(on ? [...others, mode] : others.length > 0 ? others : ['ReadWriteOnce']);
  }
  return (
    <Fold title="Access" holds={modes.length > 1 ? modes.length : modes[0]}>
      <FieldGroup label="Access modes" hideLabel>
        <div className={styles.checks}>
          {ACCESS_MODES.map((mode) => (
            <Switch key={mode} label={mode} value={modes.includes(mode)} onChange={(on) => toggle(mode, on)} />
          ))}
        </div>
      </FieldGroup>
      <SelectField
        label="Volume mode"
        options={['Filesystem', 'Block']}
        {...at(spec, 'volumeMode')}
        value={volumeMode ?? 'Filesystem'}
      />
    </Fold>
  );
}

function ClassField({ absent, ...name }: Bound<string | undefined> & { absent: string }): ReactNode {
  const classes = namesOf(useObjectsOf('StorageClass'));
  const none = absent === 'None' ? [] : [{ value: '', label: 'None' }];
  return (
    <SelectField label="Storage class" options={[{ value: undefined, label: absent }, ...none, ...classes]} {...name} />
  );
}

function ClaimEssentials(spec: Bound<ClaimSpec>): ReactNode {
  return (
    <>
      <QuantityField
        label="Size"
        resource="storage"
        {...at(within(within(spec, 'resources'), 'requests'), 'storage')}
      />
      <ClassField absent="The default class" {...at(spec, 'storageClassName')} />
    </>
  );
}

/** For a claim that is written inside a workload. */
export const ClaimFields = (spec: Bound<ClaimSpec>): ReactNode => (
  <>
    <ClaimEssentials {...spec} />
    <AccessFold {...partOf<Access>(spec)} />
  </>
);

export function ClaimForm(claim: Bound<PersistentVolumeClaim>): ReactNode {
  const spec = at(claim, 'spec');
  const volumes = namesOf(useObjectsOf('PersistentVolume'));
  return (
    <>
      <Essentials>
        <ClaimEssentials {...spec} />
        <TextField
          label="Bound to volume"
          optional
          placeholder="not bound yet"
          suggestions={volumes}
          validate={nameError}
          {...at(spec, 'volumeName')}
        />
      </Essentials>
      <AccessFold {...partOf<Access>(spec)} />
      <Fold
        title="Volume selector"
        holds={countSet(spec.value.selector?.matchLabels, spec.value.selector?.matchExpressions)}
      >
        <SelectorField
          label="Volumes labelled"
          known={new Map()}
          placeholders={['any volume', 'any volume']}
          value={spec.value.selector}
          onChange={(selector) => within(spec, 'selector').onChange(selector ?? {})}
        />
      </Fold>
    </>
  );
}

export function VolumeForm(volume: Bound<PersistentVolume>): ReactNode {
  const { namespaces } = useVocabulary();
  const claims = namesOf(useObjectsOf('PersistentVolumeClaim'));
  const spec = at(volume, 'spec');
  const labels = within(at(volume, 'metadata'), 'labels');
  const { claimRef, csi, nodeAffinity } = spec.value;
  return (
    <>
      <Essentials>
        <QuantityField label="Size" resource="storage" {...at(within(spec, 'capacity'), 'storage')} />
        <ClassField absent="None" {...at(spec, 'storageClassName')} />
        <TextField
          label="CSI driver"
          optional
          placeholder="none"
          hint="It counts against this driver’s attach limit."
          suggestions={DRIVERS}
          value={csi?.driver}
          onChange={(driver) => at(spec, 'csi').onChange(driver ? { driver } : undefined)}
        />
      </Essentials>
      <Fold
        title="Node affinity"
        holds={nodeAffinity?.required?.nodeSelectorTerms.length}
        about="Pods that use it can run only on these nodes."
      >
        <NodeRulesField label="Node affinity" hideLabel {...at(within(spec, 'nodeAffinity'), 'required')} />
      </Fold>
      <Fold title="Reserved for a claim" holds={claimRef?.name}>
        <FieldRow>
          <TextField
            label="Claim"
            optional
            placeholder="any"
            suggestions={claims}
            validate={nameError}
            value={claimRef?.name}
            onChange={(name) =>
              at(spec, 'claimRef').onChange(name ? { namespace: claimRef?.namespace ?? 'default', name } : undefined)
            }
          />
          {claimRef && (
            <TextField
              label="Its namespace"
              suggestions={namespaces}
              validate={nameError}
              value={claimRef.namespace ?? 'default'}
              onChange={(namespace) => at(spec, 'claimRef').onChange({ ...claimRef, namespace })}
            />
          )}
        </FieldRow>
      </Fold>
      <AccessFold {...partOf<Access>(spec)} />
      <Fold title="Labels" holds={countSet(labels.value)} about="A zone label here ties its pods to that zone.">
        <LabelsField label="Labels" hideLabel {...labels} />
      </Fold>
    </>
  );
}

export function StorageClassForm(storageClass: Bound<StorageClass>): ReactNode {
  const { nodeLabels } = useVocabulary();
  const topologies = listAt(storageClass, 'allowedTopologies');
  const mode = storageClass.value.volumeBindingMode ?? 'Immediate';
  const isDefault = at(within(at(storageClass, 'metadata'), 'annotations'), ANNOTATION.defaultStorageClass);
  const inZone = (): { key: string; values: string[] } => ({
    key: LABEL.zone,
    values: nodeLabels.get(LABEL.zone)?.slice(0, 1) ?? ['zone-a'],
  });
  return (
    <>
      <Essentials>
        <TextField
          label="Provisioner"
          suggestions={[...DRIVERS, 'kubernetes.io/no-provisioner']}
          {...at(storageClass, 'provisioner')}
        />
        <SelectField
          label="Binding mode"
          options={['WaitForFirstConsumer', 'Immediate']}
          hint={
            mode === 'Immediate'
              ? 'A pod waits until its claim is bound.'
              : 'The volume is made where the first pod lands.'
          }
          {...at(storageClass, 'volumeBindingMode')}
          value={mode}
        />
        <Switch
          label="The default class"
          {...viewed(
            isDefault,
            (text) => text === 'true',
            (on) => (on ? 'true' : undefined),
          )}
        />
      </Essentials>
      <Fold
        title="Allowed topologies"
        holds={topologies.value.length}
        about="Volumes can be made only in one of these."
      >
        <ListField
          label="Allowed topologies"
          hideLabel
          noun="topology"
          create={() => ({ matchLabelExpressions: [inZone()] })}
          {...topologies}
        >
          {(topology) => (
            <ListField
              label="Conditions"
              hideLabel
              noun="condition"
              min={1}
              create={inZone}
              {...at(topology, 'matchLabelExpressions')}
            >
              {(condition) => (
                <>
                  <TopologyKeyField label="Label" {...at(condition, 'key')} />
                  <TokensField
                    label="Values"
                    suggestions={nodeLabels.get(condition.value.key)}
                    validate={labelValueError}
                    whenEmptied="It needs one value. Add the new one first."
                    {...at(condition, 'values')}
                  />
                </>
              )}
            </ListField>
          )}
        </ListField>
      </Fold>
    </>
  );
}

export function CsiNodeForm(csiNode: Bound<CSINode>): ReactNode {
  const drivers = at(at(csiNode, 'spec'), 'drivers');
  const unused = DRIVERS.find((driver) => !drivers.value.some(({ name }) => name === driver)) ?? 'example.com';
  return (
    <Essentials>
      <ListField
        label="Drivers"
        noun="driver"
        create={() => ({ name: unused, allocatable: { count: 25 } })}
        {...drivers}
      >
        {(driver) => (
          <>
            <TextField label="Driver" suggestions={DRIVERS} {...at(driver, 'name')} />
            <NumberField
              label="Most attached volumes"
              optional
              placeholder="no limit"
              slider={[0, 128]}
              {...at(within(driver, 'allocatable'), 'count')}
            />
          </>
        )}
      </ListField>
    </Essentials>
  );
}
