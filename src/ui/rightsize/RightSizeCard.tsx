import { type ReactNode, useState } from 'react';
import { DEFAULT_MARGIN } from '../../analysis/rightsize/margin.ts';
import type { ContainerSizing, Proposal, Sized } from '../../analysis/rightsize/proposals.ts';
import { formatRounded } from '../../scenario/quantity.ts';
import { counted, formatCount } from '../../scenario/words.ts';
import { useStore } from '../../store/index.ts';
import { useQuery } from '../../store/query.ts';
import * as words from '../../views/rightsize.ts';
import { Button } from '../controls/Button.tsx';
import { type Column, DataTable } from '../controls/DataTable.tsx';
import { Dialog } from '../controls/Dialog.tsx';
import { Notice } from '../controls/Notice.tsx';
import exportStyles from '../export/Export.module.css';
import { PatchesTab } from '../export/PatchesTab.tsx';
import { at } from '../fields/bound.ts';
import { NumberField } from '../fields/NumberField.tsx';
import { Card } from '../review/Card.tsx';
import { JobView, useJob } from '../review/Job.tsx';
import review from '../review/review.module.css';
import { rewrite, useReview } from '../review/settings.ts';
import { WorkloadName } from '../review/WorkloadName.tsx';
import styles from './RightSize.module.css';

const FIRST_ROWS = 8;

/** The request as an outline, the proposal within it, and use within that. */
function Gauge({ resource, proposal }: { resource: Sized; proposal: Proposal }): ReactNode {
  const { use, request, proposed } = proposal;
  const width = (amount: number): { width: string } => ({
    width: `${(100 * amount) / (Math.max(use, request, proposed) || 1)}%`,
  });
  return (
    <span className={styles.gauge}>
      <span className={styles.figures}>
        <span className="muted">uses {formatRounded(resource, use)}</span>
        <strong>{words.requestText(resource, proposal)}</strong>
      </span>
      <span aria-hidden className={styles.bar}>
        <span className={styles.request} style={width(request)} />
        <span className={styles.proposed} style={width(proposed)} />
        <span className={styles.use} style={width(use)} />
      </span>
      {proposal.bound && (
        <small>
          Set by {proposal.bound === 'limit' ? '' : 'the '}
          {words.boundText(proposal)}
        </small>
      )}
    </span>
  );
}

const COLUMNS: Column<ContainerSizing>[] = [
  {
    header: 'Container',
    cell: ({ workload, container, replicas }) => (
      <span className={styles.container}>
        <WorkloadName id={workload} />
        <small>
          {container}, {counted(replicas, 'pod')}
        </small>
      </span>
    ),
  },
  { header: 'CPU request', cell: ({ cpu }) => <Gauge resource="cpu" proposal={cpu} /> },
  { header: 'Memory request', cell: ({ memory }) => <Gauge resource="memory" proposal={memory} /> },
];

const OUTCOME_COLUMNS = words.OUTCOME_HEADERS.map((header, column) => ({
  header,
  numeric: column > 0,
  cell: (row: string[]) => row[column],
}));

function Saving({ large }: { large: boolean }): ReactNode {
  const job = useJob('rightsize.saving', undefined, large);
  return (
    <JobView job={job} action="Work out the saving">
      {(found) => {
        const [answer, terms] = words.savingText(found);
        const rows = words.outcomeRows(found);
        return (
          <>
            <p
              role="status"
              className={styles.answer}
              data-tone={found.obstacles.length > 0 ? 'danger' : found.doubts.length > 0 ? 'warning' : undefined}
            >
              <strong>{answer}</strong> {terms} {rows.length > 0 && !found.autoscaled && words.SPARE_NODE}
            </p>
            {rows.length > 0 && (
              <DataTable
                label="Nodes and cost"
                className={styles.outcomes}
                columns={OUTCOME_COLUMNS}
                rows={rows}
                rowKey={([label]) => label}
                highlight={(row) => row === rows.at(-1)}
              />
            )}
          </>
        );
      }}
    </JobView>
  );
}

export function RightSizeCard({ large }: { large: boolean }): ReactNode {
  const { data, stale } = useQuery('rightsize.proposals', undefined);
  const settings = useReview();
  const isEdited = useStore(({ scenario }) => scenario.spec.changes?.originals !== undefined);
  const [showsAll, setShowsAll] = useState(false);
  const [exporting, setExporting] = useState(false);
  if (!data) return null;
  const { containers, count, changes } = data;
  const apply = (): Promise<void> =>
    rewrite('rightsize.applied', undefined, `The new requests of ${counted(changes, 'workload')} were rolled out.`);
  const margin = (
    <div className={styles.margin}>
      <NumberField
        label="Margin, %"
        placeholder={String(DEFAULT_MARGIN)}
        min={0}
        max={1000}
        slider={[0, 200]}
        {...at(settings, 'margin')}
      />
    </div>
  );
  return (
    <Card title="Right-size" lead="Requests that follow what pods use." actions={margin}>
      {count === 0 ? <Notice tone="warning">{words.NO_MATCH}</Notice> : <Saving large={large} />}
      {count > 0 && (
        <DataTable
          label="Use beside requests"
          className={styles.table}
          columns={COLUMNS}
          rows={showsAll ? containers : containers.slice(0, FIRST_ROWS)}
          rowKey={words.containerName}
        />
      )}
      <div className={review.row}>
        {changes > 0 && (
          <Button variant="primary" disabled={stale} onClick={apply}>
            Apply to {counted(changes, 'workload')}
          </Button>
        )}
        {isEdited && <Button onClick={() => setExporting(true)}>Export the patches</Button>}
        {count > FIRST_ROWS && (
          <Button variant="ghost" onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? 'Show fewer' : `Show ${formatCount(containers.length)} of ${counted(count, 'container')}`}
          </Button>
        )}
      </div>
      <p className={review.note}>{words.sizingNotes(data).join(' ')}</p>
      {exporting && (
        <Dialog title="Patches" size="lg" className={exportStyles.dialog} onClose={() => setExporting(false)}>
          <PatchesTab />
        </Dialog>
      )}
    </Card>
  );
}

/** For an imported cluster that says nothing of use. */
export function RightSizeHint(): ReactNode {
  const imported = useStore(({ scenario }) => scenario.spec.imported);
  const { data } = useQuery('rightsize.proposals', imported ? undefined : null);
  if (data !== null) return null;
  return (
    <Notice>
      To size requests by use, paste the output of <code>{words.TOP_COMMAND}</code> on this page.
    </Notice>
  );
}
