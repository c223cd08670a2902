import { Plus, X } from 'lucide-react';
import { type ComponentProps, type ReactElement, type ReactNode, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { type Bound, itemAt } from './bound.ts';
import { FieldGroup, type FieldProps } from './Field.tsx';
import styles from './fields.module.css';

interface Props<T> extends FieldProps, Bound<T[]> {
  /** What one item is called: `taint`. */
  noun: string;
  create: () => NoInfer<T>;
  /** How many items must stay. */
  min?: number;
  /** A lone item has no box or heading. For lists that nearly always have one. */
  plainWhenLone?: boolean;
  /** An item's heading; its noun and number unless given. */
  titleOf?: (item: T, index: number) => string;
  /** Further ways to add, beside the button. */
  actions?: ReactNode;
  children: (item: Bound<T>, index: number) => ReactNode;
}

/** A list whose items each have fields of their own. */
export function ListField<T>(props: Props<T>): ReactElement {
  const { value, onChange, noun, min = 0, disabled } = props;
  const addButton = useRef<HTMLButtonElement>(null);
  const lastItem = useRef<HTMLFieldSetElement>(null);
  // Items have no ids. Skipping the keys of removed ones keeps half-typed text with the item that it belongs to.
  const [removed, setRemoved] = useState<readonly number[]>([]);
  const keyAt = (index: number): number => removed.reduce((key, gone) => (gone <= key ? key + 1 : key), index);

  const plain = props.plainWhenLone && value.length === 1;

  function add(): void {
    flushSync(() => onChange([...value, props.create()]));
    lastItem.current?.querySelector<HTMLElement>('input, select')?.focus();
  }

  function remove(index: number): void {
    setRemoved([...removed, keyAt(index)].sort((a, b) => a - b));
    onChange(value.toSpliced(index, 1));
    addButton.current?.focus();
  }

  return (
    <FieldGroup {...props} hideLabel={props.hideLabel || plain}>
      {value.map((item, index) => {
        const name = `${noun} ${index + 1}`;
        return (
          <fieldset
            key={keyAt(index)}
            ref={index === value.length - 1 ? lastItem : undefined}
            className={plain ? styles.plainItem : styles.item}
            aria-label={name}
          >
            {!plain && (
              <div className={styles.itemHead}>
                <span>{props.titleOf?.(item, index) ?? name[0].toUpperCase() + name.slice(1)}</span>
                {value.length > min && (
                  <button
                    type="button"
                    className={styles.remove}
                    aria-label={`Remove ${name}`}
                    disabled={disabled}
                    onClick={() => remove(index)}
                  >
                    <X size={14} aria-hidden />
                  </button>
                )}
              </div>
            )}
            {props.children(itemAt(props, index), index)}
          </fieldset>
        );
      })}
      <div className={styles.adders}>
        <AddButton ref={addButton} disabled={disabled} onClick={add}>
          Add {noun}
        </AddButton>
        {props.actions}
      </div>
    </FieldGroup>
  );
}

export const AddButton = ({ children, ...button }: ComponentProps<'button'>): ReactElement => (
  <button type="button" className={styles.add} {...button}>
    <Plus size={13} aria-hidden />
    <span className="truncate">{children}</span>
  </button>
);
