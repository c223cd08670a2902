import { type ReactNode, useEffect, useState } from 'react';
import { ask } from '../../store/query.ts';
import type { Overview } from '../../worker/queries/timeline.ts';
import { CheckDialog } from '../checks/CheckDialog.tsx';
import { VocabularyContext } from '../scenario/forms/vocabulary.ts';
import { type OpenForm, openForm } from './actions.ts';
import { type Known, SubjectsContext } from './forms/subjects.tsx';
import { StepDialog } from './StepDialog.tsx';

/** Opens a step's or check's form, once the worker has said what there is to choose from. */
export function FormDialog({ form, run }: { form: OpenForm; run: Overview }): ReactNode {
  const [known, setKnown] = useState<Known>();
  useEffect(() => {
    Promise.all([ask('timeline.subjects', {}), ask('editor.vocabulary', {})]).then(
      ([subjects, vocabulary]) => setKnown({ ...subjects, vocabulary }),
      // A step may be why the run fails, so its form must open all the same.
      () => setKnown({ workloads: [], pods: [] }),
    );
  }, []);
  if (!known) return null;
  const close = (): void => openForm(undefined);
  return (
    <VocabularyContext value={known.vocabulary}>
      <SubjectsContext value={known}>
        {form.list === 'steps' ? (
          <StepDialog {...form} run={run} onClose={close} />
        ) : (
          <CheckDialog {...form} onClose={close} />
        )}
      </SubjectsContext>
    </VocabularyContext>
  );
}
