import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import styles from './Button.module.css';
import { iconOf } from './icon.tsx';

export interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'default' | 'primary' | 'ghost' | 'danger';
  size?: 'md' | 'sm';
  icon?: LucideIcon;
}

export function Button({ variant = 'default', size, icon, className, children, ...rest }: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={clsx(styles.button, styles[variant], size === 'sm' && styles.sm, className)}
      {...rest}
    >
      {icon && iconOf(icon)}
      {children}
    </button>
  );
}

export interface IconButtonProps extends Omit<ButtonProps, 'children'> {
  icon: LucideIcon;
  /** Its accessible name and tooltip. */
  label: string;
}

export function IconButton({ label, className, ...rest }: IconButtonProps): ReactNode {
  return (
    <Button variant="ghost" aria-label={label} title={label} className={clsx(styles.square, className)} {...rest} />
  );
}

/** A name in running text that selects what it names. */
export function LinkButton({ className, ...rest }: ComponentProps<'button'>): ReactNode {
  return <button type="button" className={clsx(styles.link, className)} {...rest} />;
}
