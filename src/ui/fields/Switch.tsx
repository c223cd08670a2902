import type { ReactElement } from 'react';
import { Field, type FieldProps } from './Field.tsx';
import styles from './fields.module.css';

interface Props extends FieldProps {
  value: boolean | undefined;
  onChange: (value: boolean) => void;
}

export function Switch({ value = false, onChange, ...field }: Props): ReactElement {
  return (
    <Field {...field} className={styles.switchField}>
      {(control) => (
        <input
          type="checkbox"
          role="switch"
          className={styles.switch}
          {...control}
          disabled={field.disabled}
          checked={value}
          aria-checked={value}
          onChange={({ target }) => onChange(target.checked)}
        />
      )}
    </Field>
  );
}
