import type { ReactNode } from 'react';
import type { Overview } from '../../worker/queries/timeline.ts';
import { CheckList } from '../checks/CheckList.tsx';
import { EventLog } from './EventLog.tsx';
import { StepList } from './StepList.tsx';

/** What opens above the bar. A name from a link that is none of these opens nothing. */
export function Drawer({ name, run }: { name: string; run: Overview }): ReactNode {
  if (name === 'steps') return <StepList run={run} />;
  if (name === 'checks') return <CheckList run={run} />;
  return name === 'events' && <EventLog run={run} />;
}
