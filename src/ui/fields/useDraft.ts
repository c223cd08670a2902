import { type ComponentProps, type KeyboardEvent, useEffect, useEffectEvent, useState } from 'react';
import type { FieldProps, Remedy } from './Field.tsx';
import { useGesture } from './gesture.ts';

/** Long enough that "5" on the way to "512Mi" is never run. */
const TYPING_PAUSE_MS = 300;

export type Parsed<T> = { value: T } | { error: string };

/** With `optional`, an empty box gives `undefined`; without, it is an error. */
export type ValueProps<T> = FieldProps & {
  value: T | undefined;
  /** Shown in an empty box; say there what the default is. */
  placeholder?: string;
  /** A further rule. A value that breaks it stays in the box, and is committed as soon as the rule allows. */
  validate?: (value: T) => string | undefined;
  /** A way to make a value that `validate` refuses acceptable, offered beside the error. */
  remedy?: (value: T) => Remedy | undefined;
  /** Commits on Enter or on leaving the box, not at each pause in typing. */
  whenFinished?: boolean;
} & ({ optional: true; onChange: (value: T | undefined) => void } | { optional?: false; onChange: (value: T) => void });

interface Held {
  text: string;
  /** The field's value when the text was typed or last committed; any other value came from outside and wins. */
  over: string;
  committed: boolean;
  /** False while the user is still typing. */
  settled: boolean;
}

export interface Draft {
  text: string;
  error: string | undefined;
  remedy: Remedy | undefined;
  input: Pick<ComponentProps<'input'>, 'value' | 'placeholder' | 'disabled'> & {
    onChange: (event: { target: { value: string } }) => void;
    onBlur: () => void;
    onKeyDown: (event: KeyboardEvent) => void;
  };
  /** Commits at once, as a part of the current gesture. For a slider. */
  set: (text: string) => void;
  end: () => void;
}

/** Keeps what is being typed to itself, and passes on valid values only. */
export function useDraft<T>(props: ValueProps<T>, parse: (text: string) => Parsed<T>): Draft {
  const gesture = useGesture();
  const current = props.value === undefined ? '' : String(props.value);
  const [held, hold] = useState<Held>();
  if (held && held.over !== current) hold(undefined);
  const text = held?.text ?? current;

  function check(typed: string): Parsed<T | undefined> {
    if (typed.trim() === '') return props.optional ? { value: undefined } : { error: 'This cannot be empty.' };
    const parsed = parse(typed.trim());
    const error = 'value' in parsed ? props.validate?.(parsed.value) : undefined;
    return error ? { error } : parsed;
  }

  function commit(typed: string, keepText: boolean): void {
    const result = check(typed);
    if ('error' in result) {
      hold({ text: typed, over: current, committed: false, settled: true });
      return;
    }
    const over = String(result.value ?? '');
    hold(keepText ? { text: typed, over, committed: true, settled: true } : undefined);
    if (over !== current) gesture.run(() => props.onChange(result.value as T));
  }

  const checked = check(text);
  const fault = 'error' in checked ? checked.error : undefined;
  const commitHeld = useEffectEvent(() => {
    if (held && !props.whenFinished) commit(held.text, true);
    else if (held && !held.settled) hold({ ...held, settled: true });
  });
  useEffect(() => {
    if (!held || held.committed) return;
    if (!held.settled) {
      const timer = setTimeout(commitHeld, TYPING_PAUSE_MS);
      return () => clearTimeout(timer);
    }
    if (!fault) commitHeld();
  }, [held, fault]);

  function finish(): void {
    if (held) commit(held.text, false);
    gesture.end();
  }

  const parsed = parse(text.trim());
  return {
    text,
    remedy: fault && 'value' in parsed ? props.remedy?.(parsed.value) : undefined,
    // Nothing is wrong with a box that has not been filled in yet, or with half a word.
    error: ((held ? held.settled : current !== '') ? fault : undefined) ?? props.error,
    input: {
      value: text,
      placeholder: props.placeholder,
      disabled: props.disabled,
      onChange: ({ target }) => hold({ text: target.value, over: current, committed: false, settled: false }),
      onBlur: finish,
      onKeyDown(event) {
        if (event.key === 'Enter' && event.target instanceof HTMLInputElement) finish();
        if (event.key === 'Escape' && held && !held.committed) {
          // The first Escape gives up the typing, not the dialog around it.
          event.preventDefault();
          event.stopPropagation();
          hold(undefined);
        }
      },
    },
    set: (next) => commit(next, false),
    end: gesture.end,
  };
}
