import clsx from 'clsx';
import { type CSSProperties, type ReactElement, useState } from 'react';
import { Field, type FieldProps } from './Field.tsx';
import styles from './fields.module.css';
import { VERBATIM } from './Suggestions.tsx';
import { nearestStop } from './stops.ts';
import type { Draft } from './useDraft.ts';

const LONGEST_NARROW = 7;

interface Props {
  field: FieldProps & { value: string | number | undefined };
  draft: Draft;
  stops: readonly number[];
  /** What the box stands for; undefined when it is empty or unreadable. */
  amount: number | undefined;
  format: (amount: number) => string;
}

/** A slider and a box over one value. */
export function SliderBox({ field, draft, stops, amount, format }: Props): ReactElement {
  const index = nearestStop(stops, amount ?? 0);
  const fill = { '--fill': index / Math.max(1, stops.length - 1) } as CSSProperties;
  // Room for a dump's 16069656Ki. It never shrinks, which would move the slider under the pointer.
  const [wide, setWide] = useState(false);
  if (!wide && field.value !== undefined && String(field.value).length > LONGEST_NARROW) setWide(true);
  return (
    <Field
      {...field}
      error={draft.error}
      offer={draft.remedy}
      className={clsx(styles.sliderField, wide && styles.wide)}
    >
      {(control) => (
        <>
          <input
            type="range"
            className={styles.slider}
            style={fill}
            data-unset={draft.text === '' || undefined}
            aria-label={`${field.label} slider`}
            aria-valuetext={draft.text || draft.input.placeholder || 'not set'}
            disabled={field.disabled}
            max={stops.length - 1}
            value={index}
            onChange={({ target }) => draft.set(format(stops[target.valueAsNumber]))}
            onPointerDown={draft.end}
            onBlur={draft.end}
          />
          <input className={styles.input} {...VERBATIM} {...control} {...draft.input} />
        </>
      )}
    </Field>
  );
}
