import type { ReactElement } from 'react';
import { Field } from './Field.tsx';
import styles from './fields.module.css';
import { SliderBox } from './SliderBox.tsx';
import { VERBATIM } from './Suggestions.tsx';
import { countStops } from './stops.ts';
import { type NumberRules, parseNumber } from './syntax.ts';
import { useDraft, type ValueProps } from './useDraft.ts';

type Props = ValueProps<number> & NumberRules & { slider?: readonly [from: number, to: number] };

export function NumberField(props: Props): ReactElement {
  const draft = useDraft<number>(props, (text) => parseNumber(text, props));
  if (props.slider) {
    const shown = parseNumber(draft.text || (props.placeholder ?? ''), props);
    const amount = 'value' in shown ? shown.value : props.value;
    return (
      <SliderBox field={props} draft={draft} stops={countStops(...props.slider)} amount={amount} format={String} />
    );
  }
  const inputMode = (props.min ?? 0) < 0 ? 'text' : props.decimal ? 'decimal' : 'numeric';
  return (
    <Field {...props} error={draft.error}>
      {(control) => (
        <input className={styles.input} inputMode={inputMode} {...VERBATIM} {...control} {...draft.input} />
      )}
    </Field>
  );
}
