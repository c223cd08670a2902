import type { ReactNode } from 'react';
import type { Limit } from '../../engine/run/what-if/headroom.ts';
import { formatCount } from '../../scenario/words.ts';
import { useStore } from '../../store/index.ts';
import { amountPhrase, headroomVerdict, limitName, shortId } from '../../views/wording.ts';
import { type Column, DataTable } from '../controls/DataTable.tsx';
import { SelectField } from '../fields/SelectField.tsx';
import { Card } from './Card.tsx';
import { DoubtNote } from './Doubt.tsx';
import { JobView, useJob } from './Job.tsx';
import styles from './review.module.css';

const COLUMNS: Column<Limit>[] = [
  { header: 'What stops it', cell: limitName },
  { header: 'Nodes', numeric: true, cell: ({ nodes }) => formatCount(nodes) },
  { header: 'Room for', numeric: true, cell: ({ copies }) => formatCount(copies) },
  {
    header: 'For example',
    cell: ({ example }) => <span className="muted">{`${example.node}: ${example.detail}`}</span>,
  },
];

export function HeadroomCard({ workloads, workload }: { workloads: string[]; workload: string }): ReactNode {
  const setView = useStore((state) => state.setView);
  const job = useJob('review.headroom', { workload });
  const picker = (
    <SelectField
      label="Workload"
      hideLabel
      value={workload}
      options={workloads.map((value) => ({ value, label: shortId(value) }))}
      onChange={(copies) => setView({ copies })}
    />
  );
  return (
    <Card title="How many more fit" lead="With no running pod moved or evicted." actions={picker}>
      <JobView job={job} action="Count">
        {(headroom) => {
          const requests = Object.entries(headroom.requests).map(([name, amount]) => amountPhrase(name, amount));
          return (
            <>
              <p role="status" className={styles.headline}>
                <b data-tone={headroom.count === 0 ? 'warning' : undefined}>{formatCount(headroom.count)}</b>{' '}
                <span>
                  <strong>
                    more of {shortId(headroom.workload)} {headroom.count === 1 ? 'fits' : 'fit'}, at{' '}
                    {requests.join(', ') || 'no request'} each.
                  </strong>{' '}
                  {headroomVerdict(headroom)}
                </span>
              </p>
              <DoubtNote doubt={headroom.doubt} />
              {headroom.limits.length > 0 && (
                <DataTable
                  label="What stops the next one"
                  className={styles.stacking}
                  columns={COLUMNS}
                  rows={headroom.limits}
                  rowKey={({ reason }) => reason}
                />
              )}
            </>
          );
        }}
      </JobView>
    </Card>
  );
}
