import { type ReactElement, useId } from 'react';
import { Field } from './Field.tsx';
import styles from './fields.module.css';
import { Suggestions, VERBATIM } from './Suggestions.tsx';
import { useDraft, type ValueProps } from './useDraft.ts';

type Props = ValueProps<string> & { suggestions?: readonly string[]; multiline?: boolean };

export function TextField(props: Props): ReactElement {
  const { text, error, input } = useDraft<string>(props, (value) => ({ value }));
  const list = useId();
  return (
    <Field {...props} error={error}>
      {(control) =>
        props.multiline ? (
          <textarea className={styles.input} rows={5} {...control} {...input} />
        ) : (
          <>
            <input className={styles.input} list={props.suggestions && list} {...VERBATIM} {...control} {...input} />
            {props.suggestions && <Suggestions id={list} options={props.suggestions} typed={text} />}
          </>
        )
      }
    </Field>
  );
}
