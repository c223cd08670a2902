import { clsx } from 'clsx';
import { ChevronDown, Ellipsis, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, type ButtonProps, IconButton } from './Button.tsx';
import { moveFocus } from './focus.ts';
import styles from './Menu.module.css';
import { Popover } from './Popover.tsx';

export interface MenuItem {
  label: string;
  description?: string;
  icon?: LucideIcon;
  danger?: boolean;
  disabled?: boolean;
  onSelect(): void;
}

/** A string is a heading over the items that follow it. */
export type MenuEntry = MenuItem | string;

interface MenuProps extends Pick<ButtonProps, 'variant' | 'size' | 'icon' | 'className'> {
  label: string;
  /** A function is called only when the menu opens. */
  items: readonly MenuEntry[] | (() => readonly MenuEntry[]);
  align?: 'start' | 'end';
  /** The button's text. Without it the button is an icon, named by `label`. */
  children?: ReactNode;
}

export function Menu({ label, items, align = 'end', icon, children, ...button }: MenuProps): ReactNode {
  return (
    <Popover
      role="menu"
      aria-label={label}
      align={align}
      className={styles.menu}
      onKeyDown={(event) => {
        if (event.key === 'Tab') event.currentTarget.hidePopover();
        else moveFocus(event, '[role=menuitem]:enabled');
      }}
      trigger={(props) =>
        children ? (
          <Button aria-haspopup="menu" icon={icon} {...button} {...props}>
            {children}
            <ChevronDown aria-hidden className={styles.chevron} />
          </Button>
        ) : (
          <IconButton aria-haspopup="menu" icon={icon ?? Ellipsis} label={label} {...button} {...props} />
        )
      }
    >
      {(close) =>
        (typeof items === 'function' ? items() : items).map((item) =>
          typeof item === 'string' ? (
            <span key={`heading ${item}`} className={styles.heading}>
              {item}
            </span>
          ) : (
            <button
              key={item.label}
              type="button"
              role="menuitem"
              tabIndex={-1}
              disabled={item.disabled}
              data-autofocus={item.disabled ? undefined : ''}
              className={clsx(styles.item, item.danger && styles.danger)}
              onClick={() => {
                close();
                item.onSelect();
              }}
            >
              {item.icon && <item.icon aria-hidden />}
              <span>
                {item.label}
                {item.description && <small>{item.description}</small>}
              </span>
            </button>
          ),
        )
      }
    </Popover>
  );
}
