import type { ReactElement } from 'react';
import type { Labels } from '../../scenario/types.ts';
import { parseLabel } from './syntax.ts';
import { TokensField, type TokensProps } from './TokensField.tsx';

interface Props extends Omit<TokensProps, 'value' | 'onChange' | 'validate'> {
  value: Labels | undefined;
  onChange: (value: Labels) => void;
}

/** Labels as `key=value` chips; `suggestions` are in the same form. Adding a key again replaces its value. */
export function LabelsField({ value = {}, onChange, ...rest }: Props): ReactElement {
  const pairs = new Map(Object.entries(value).map((pair) => [pair[1] === '' ? pair[0] : pair.join('='), pair]));
  const pairsOf = (token: string): [string, string][] => {
    const parsed = parseLabel(token);
    const pair = pairs.get(token) ?? ('value' in parsed ? parsed.value : undefined);
    return pair ? [pair] : [];
  };
  return (
    <TokensField
      placeholder="key=value"
      {...rest}
      value={[...pairs.keys()]}
      onChange={(tokens) => onChange(Object.fromEntries(tokens.flatMap(pairsOf)))}
      validate={(token) => {
        const parsed = parseLabel(token);
        return 'error' in parsed ? parsed.error : undefined;
      }}
    />
  );
}
