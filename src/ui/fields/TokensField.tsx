import { X } from 'lucide-react';
import { type KeyboardEvent, type ReactElement, useId, useRef, useState } from 'react';
import { breakable, Field, type FieldProps } from './Field.tsx';
import styles from './fields.module.css';
import { Suggestions, VERBATIM } from './Suggestions.tsx';

export interface TokensProps extends FieldProps {
  value: readonly string[] | undefined;
  onChange: (value: string[]) => void;
  placeholder?: string;
  suggestions?: readonly string[];
  /** Why one token cannot be added. */
  validate?: (token: string) => string | undefined;
  /** The message when the last token would go, if one must stay. */
  whenEmptied?: string;
}

/** A short list of words, as chips. Enter or a comma adds one; pressing a chip edits it. */
export function TokensField(props: TokensProps): ReactElement {
  const { value: tokens = [], onChange, validate, whenEmptied } = props;
  const [text, setText] = useState('');
  const [editing, setEditing] = useState<string>();
  const [error, setError] = useState<string>();
  const box = useRef<HTMLInputElement>(null);
  const list = useId();

  function show(typed: string, token?: string): void {
    setText(typed);
    setEditing(token);
    setError(undefined);
  }

  function replace(next: string[]): void {
    if (next.length === 0 && whenEmptied) setError(whenEmptied);
    else if (next.join('\n') !== tokens.join('\n')) onChange(next);
  }

  function commit(typed: string): void {
    const words = typed.split(/[,\n]/).flatMap((word) => word.trim() || []);
    const fault = words.map((word) => validate?.(word)).find(Boolean);
    if (fault) {
      setText(typed);
      setError(fault);
      return;
    }
    const place = editing === undefined ? -1 : tokens.indexOf(editing);
    show('');
    if (place >= 0 || words.length > 0) {
      replace([...new Set(place < 0 ? [...tokens, ...words] : tokens.toSpliced(place, 1, ...words))]);
    }
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (text === '' && editing === undefined) return;
    if (event.key !== 'Enter' && event.key !== ',' && event.key !== 'Escape') return;
    event.preventDefault();
    event.stopPropagation();
    if (event.key === 'Escape') show('');
    else commit(text);
  }

  return (
    <Field {...props} error={error ?? props.error}>
      {(control) => (
        <div className={styles.tokens}>
          {[...new Set(tokens)].map((token) =>
            token === editing ? null : (
              <span key={token} className={styles.token}>
                <button
                  type="button"
                  title={token}
                  aria-label={`Edit ${token}`}
                  disabled={props.disabled}
                  onClick={() => {
                    box.current?.focus();
                    show(token, token);
                  }}
                >
                  {breakable(token)}
                </button>
                <button
                  type="button"
                  className={styles.remove}
                  aria-label={`Remove ${token}`}
                  disabled={props.disabled}
                  onClick={({ detail }) => {
                    replace(tokens.filter((other) => other !== token));
                    // Pressed by key: the focus needs somewhere to go. A finger would get an unwanted keyboard.
                    if (detail === 0) box.current?.focus();
                  }}
                >
                  <X size={12} aria-hidden />
                </button>
              </span>
            ),
          )}
          <input
            ref={box}
            list={props.suggestions && list}
            placeholder={tokens.length > 0 ? 'Add…' : props.placeholder}
            disabled={props.disabled}
            {...VERBATIM}
            {...control}
            value={text}
            onChange={({ target, nativeEvent }) => {
              const { inputType = 'insertReplacementText' } = nativeEvent as Partial<InputEvent>;
              if (inputType === 'insertReplacementText') commit(target.value);
              else show(target.value, editing);
            }}
            onPaste={(event) => {
              // A one-line box would join the lines into one word.
              const pasted = event.clipboardData.getData('text').trim();
              if (!pasted.includes('\n')) return;
              event.preventDefault();
              commit([text, ...pasted.split(/\r?\n/)].filter(Boolean).join(', '));
            }}
            onKeyDown={onKeyDown}
            onBlur={() => commit(text)}
          />
          {props.suggestions && (
            <Suggestions id={list} options={props.suggestions.filter((word) => !tokens.includes(word))} typed={text} />
          )}
        </div>
      )}
    </Field>
  );
}
