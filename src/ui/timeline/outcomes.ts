import { Check, CircleAlert, CirclePause, Hand, type LucideIcon } from 'lucide-react';
import type { StepResult } from '../../engine/types.ts';
import type { Tone } from '../controls/Badge.tsx';

export const OUTCOMES: Record<StepResult['outcome'], { label: string; tone: Tone; icon: LucideIcon }> = {
  done: { label: 'Done', tone: 'neutral', icon: Check },
  blocked: { label: 'Blocked', tone: 'warning', icon: Hand },
  stalled: { label: 'Stalled', tone: 'warning', icon: CirclePause },
  error: { label: 'Error', tone: 'danger', icon: CircleAlert },
};
