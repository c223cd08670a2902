import type { ReactNode } from 'react';
import type { Pod, Workload } from '../../../scenario/types.ts';
import { at, type Bound, changed } from '../../fields/bound.ts';
import { SelectField } from '../../fields/SelectField.tsx';
import { nameError } from '../../fields/syntax.ts';
import { TextField } from '../../fields/TextField.tsx';
import { Essentials } from './parts.tsx';
import { ContainersField } from './pod/containers.tsx';
import { PodFolds } from './pod/PodFolds.tsx';
import { useVocabulary } from './vocabulary.ts';

const PHASES = [
  { value: undefined, label: 'Arriving: the kubelet may refuse it' },
  { value: 'Running', label: 'Running: it stays, fitting or not' },
  { value: 'Succeeded', label: 'Finished: it holds nothing' },
] as const;

export function PodForm(pod: Bound<Pod>): ReactNode {
  const { nodeNames } = useVocabulary();
  const { spec, status } = pod.value;
  return (
    <>
      <Essentials>
        <TextField
          label="Node"
          optional
          whenFinished
          placeholder="the scheduler chooses"
          suggestions={nodeNames}
          validate={nameError}
          value={spec.nodeName}
          onChange={(nodeName) =>
            pod.onChange(
              changed(pod.value, { spec: changed(spec, { nodeName }), status: nodeName ? status : undefined }),
            )
          }
        />
        {spec.nodeName && (
          <SelectField
            label="State on that node"
            options={PHASES}
            value={status?.phase}
            onChange={(phase) => at(pod, 'status').onChange(phase && { ...status, phase })}
          />
        )}
        <ContainersField {...at(pod, 'spec')} />
      </Essentials>
      <PodFolds {...(pod as Bound<Pod | Workload>)} />
    </>
  );
}
