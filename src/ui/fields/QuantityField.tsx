import type { ReactElement } from 'react';
import { amountOf, formatQuantity, quantityError, quantitySlip } from '../../scenario/quantity.ts';
import styles from './fields.module.css';
import { SliderBox } from './SliderBox.tsx';
import { countStops, quantityStops } from './stops.ts';
import { parseNumber } from './syntax.ts';
import { type Parsed, useDraft, type ValueProps } from './useDraft.ts';

type Props = ValueProps<string> & {
  resource: string;
  /** The slider's end, as an amount. More can be typed. */
  max?: number;
  /** Also takes `5%`, and then slides in percent. */
  allowPercent?: boolean;
};

const PERCENT_STOPS = countStops(0, 50);

/** A Kubernetes quantity, kept as the user wrote it. */
export function QuantityField(props: Props): ReactElement {
  const { resource, allowPercent } = props;
  const isPercent = (text: string): boolean => allowPercent === true && text.endsWith('%');

  function parse(text: string): Parsed<string> {
    if (isPercent(text)) {
      const share = parseNumber(text.slice(0, -1).trim(), { max: 100, decimal: true });
      return 'value' in share ? { value: `${share.value}%` } : { error: 'Write a percentage from 0% to 100%.' };
    }
    const error = quantityError(resource, text);
    return error ? { error } : { value: text };
  }

  const draft = useDraft<string>(props, parse);
  const shown = [draft.text.trim() || props.placeholder, props.value].find((text) => text && 'value' in parse(text));
  const scale =
    shown && isPercent(shown)
      ? { stops: PERCENT_STOPS, amount: Number.parseFloat(shown), format: (share: number) => `${share}%` }
      : {
          stops: quantityStops(resource, props.max),
          amount: shown ? amountOf(resource, shown) : undefined,
          format: (amount: number) => formatQuantity(resource, amount),
        };
  const slip =
    props.value && draft.text.trim() === props.value && !isPercent(props.value) && quantitySlip(resource, props.value);
  const hint = slip ? <span className={styles.doubt}>{slip}</span> : props.hint;
  return <SliderBox field={{ ...props, hint }} draft={draft} {...scale} />;
}
