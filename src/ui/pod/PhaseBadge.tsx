import { CircleCheck, CircleOff, Clock } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Phase } from '../../engine/types.ts';
import { Badge } from '../controls/Badge.tsx';

const LOOKS = {
  Running: { tone: 'success', icon: CircleCheck },
  Pending: { tone: 'warning', icon: Clock },
  Gone: { tone: 'neutral', icon: CircleOff },
} as const;

/** A pod that is gone shows why, as kubectl does. */
export function PhaseBadge({ phase, reason }: { phase: Phase; reason?: string }): ReactNode {
  return (
    <Badge {...LOOKS[phase]} title={reason}>
      {phase === 'Gone' ? (reason ?? phase) : phase}
    </Badge>
  );
}
