import type { ReactElement } from 'react';
import { Field, type FieldProps } from './Field.tsx';
import styles from './fields.module.css';

export interface Option<T> {
  value: T;
  label: string;
}

interface Props<T> extends FieldProps {
  value: T;
  onChange: (value: T) => void;
  /** `undefined` can be an option's value too. */
  options: readonly ((NoInfer<T> & string) | Option<NoInfer<T>>)[];
}

export function SelectField<T>({ value, onChange, options, ...field }: Props<T>): ReactElement {
  const known = options.map(
    (option): Option<T> => (typeof option === 'string' ? { value: option, label: option } : option),
  );
  // A value from a file that is not on offer is shown as it is, never as its neighbour.
  const all = known.some((option) => option.value === value)
    ? known
    : [...known, { value, label: String(value ?? '') }];
  return (
    <Field {...field}>
      {(control) => (
        <select
          className={styles.input}
          {...control}
          disabled={field.disabled}
          value={String(value)}
          onChange={({ target }) => onChange(all[target.selectedIndex].value)}
        >
          {all.map((option) => (
            <option key={String(option.value)} value={String(option.value)}>
              {option.label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}
