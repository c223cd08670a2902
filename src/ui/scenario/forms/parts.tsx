import { type ReactNode, useState } from 'react';
import type { IntOrPercent } from '../../../scenario/types.ts';
import { Badge } from '../../controls/Badge.tsx';
import { Disclosure } from '../../controls/Disclosure.tsx';
import { type Bound, viewed } from '../../fields/bound.ts';
import { type FieldProps, FieldStack, Hint } from '../../fields/Field.tsx';
import { TextField } from '../../fields/TextField.tsx';
import styles from './forms.module.css';

/** The fields that most people want, always in view. */
export const Essentials = ({ children }: { children: ReactNode }): ReactNode => (
  <div className={styles.essentials}>
    <FieldStack>{children}</FieldStack>
  </div>
);

interface FoldProps {
  title: string;
  /** What is set inside, so that a closed fold hides nothing: a count or a few words. */
  holds?: number | string | false;
  /** One plain sentence on what it is for. */
  about?: ReactNode;
  defaultOpen?: boolean;
  children: ReactNode;
}

/** A part of a form that stays closed until it is wanted. */
export const Fold = ({ title, holds, about, defaultOpen, children }: FoldProps): ReactNode => (
  <Disclosure
    className={styles.fold}
    summary={title}
    defaultOpen={defaultOpen}
    aside={
      holds ? (
        <Badge tone="accent" className={styles.holds}>
          {holds}
        </Badge>
      ) : undefined
    }
  >
    <FieldStack>
      {about && <Hint>{about}</Hint>}
      {children}
    </FieldStack>
  </Disclosure>
);

/** How many of these are set, each member of a list or map counting as one. */
export const countSet = (...values: unknown[]): number =>
  values.reduce<number>(
    (sum, value) =>
      sum +
      (typeof value === 'object' && value ? Object.keys(value).length : value === undefined || value === false ? 0 : 1),
    0,
  );

interface ShareProps extends FieldProps, Bound<IntOrPercent | undefined> {
  placeholder?: string;
  required?: boolean;
  validate?: (share: string) => string | undefined;
}

/** A number of pods, or a percentage of them. */
export function ShareField({ validate, required, ...props }: ShareProps): ReactNode {
  const text = viewed(
    props,
    (share) => share?.toString(),
    (typed) => (typed === undefined || typed.endsWith('%') ? typed : Number(typed)),
  );
  function error(typed: string): string | undefined {
    if (!/^\d{1,9}%?$/.test(typed)) return 'Write a whole number or a percentage, like 25%.';
    return typed.endsWith('%') && Number.parseInt(typed, 10) > 100 ? 'The most is 100%.' : validate?.(typed);
  }
  return <TextField {...props} {...(required ? {} : { optional: true })} {...text} validate={error} />;
}

const SHORT_SLIDER = 50;

/** A short slider for small counts. It grows when a larger one is typed, and never shrinks under the pointer. */
export function useSliderEnd(count: number, long: number): number {
  const [grown, setGrown] = useState(false);
  if (!grown && count > SHORT_SLIDER) setGrown(true);
  return grown ? long : SHORT_SLIDER;
}
