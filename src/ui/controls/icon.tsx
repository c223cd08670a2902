import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { remember } from '../../scenario/remember.ts';

const elements = new Map<LucideIcon, ReactNode>();

/** A decorative icon. It is the same element each time, which React does not draw again. */
export const iconOf = (icon: LucideIcon): ReactNode => remember(elements, icon, (Icon) => <Icon aria-hidden />);
