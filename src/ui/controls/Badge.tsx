import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import styles from './Badge.module.css';
import { iconOf } from './icon.tsx';

export type Tone = 'neutral' | 'accent' | 'success' | 'warning' | 'danger';

interface BadgeProps extends ComponentProps<'span'> {
  tone?: Tone;
  icon?: LucideIcon;
}

export function Badge({ tone = 'neutral', icon, className, children, ...rest }: BadgeProps): ReactNode {
  return (
    <span className={clsx(styles.badge, className)} data-tone={tone} {...rest}>
      {icon && iconOf(icon)}
      <span className="truncate">{children}</span>
    </span>
  );
}
