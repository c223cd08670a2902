import { CircleHelp } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Reason } from '../../engine/types.ts';
import { doubtOf } from '../../views/wording.ts';
import { Badge } from '../controls/Badge.tsx';
import styles from './review.module.css';

export function DoubtBadge(): ReactNode {
  return (
    <Badge tone="warning" icon={CircleHelp}>
      Cannot tell
    </Badge>
  );
}

/** Why an analysis's answer may not hold. Nothing if there is no doubt. */
export function DoubtNote({ doubt }: { doubt: Reason | undefined }): ReactNode {
  return (
    doubt && (
      <p className={styles.verdict} data-tone="warning">
        <CircleHelp aria-hidden />
        <span>{doubtOf({ doubt })}</span>
      </p>
    )
  );
}
