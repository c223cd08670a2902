import { Check, CircleX, History, Server, TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Fault, Loss } from '../../analysis/losses.ts';
import { outageSteps } from '../../analysis/outage-steps.ts';
import type { Moment, Scope } from '../../analysis/resilience.ts';
import { counted, formatCount } from '../../scenario/words.ts';
import { store } from '../../store/index.ts';
import { useQuery } from '../../store/query.ts';
import { FAULTS, faultsOf, firstFew, isRecovered, MOMENT_WORDS, shortId, sweepVerdict } from '../../views/wording.ts';
import type { OutageProgress, OutageRow, OutageTable } from '../../worker/queries/review-outages.ts';
import { Badge } from '../controls/Badge.tsx';
import { Button, LinkButton } from '../controls/Button.tsx';
import { Legend } from '../controls/ChartWithTable.tsx';
import { type Column, DataTable } from '../controls/DataTable.tsx';
import { EmptyState, Notice } from '../controls/Notice.tsx';
import { showSteps } from '../timeline/actions.ts';
import { Card, Cards } from './Card.tsx';
import { DoubtBadge, DoubtNote } from './Doubt.tsx';
import { Entries, Entry } from './Entries.tsx';
import { JobView, useJob } from './Job.tsx';
import styles from './review.module.css';
import { WorkloadName } from './WorkloadName.tsx';

const FIRST_SHOWN = 8;
const BACK = 'var(--series-2)';
const FILLS: Record<Fault, string> = {
  capacity: 'var(--series-6)',
  rule: 'repeating-linear-gradient(135deg, var(--series-4) 0 3px, var(--accent-soft) 3px 4px)',
  volume: 'repeating-linear-gradient(90deg, var(--series-1) 0 3px, var(--warning-soft) 3px 4px)',
  stuck: 'repeating-linear-gradient(45deg, var(--series-8) 0 3px, var(--danger-soft) 3px 4px)',
  bare: 'var(--pattern-reserved)',
};

const COLUMNS: Column<Loss>[] = [
  { header: 'Workload', cell: ({ workload }) => <WorkloadName id={workload} /> },
  { header: 'Ready', numeric: true, cell: ({ before, after }) => `${formatCount(before)} → ${formatCount(after)}` },
  {
    header: 'At fault',
    cell: ({ cause, count }) => <span className={styles.name}>{`${FAULTS[cause]} ${formatCount(count)}`}</span>,
  },
  { header: 'Why', cell: ({ detail }) => <span className="muted">{detail}</span> },
];

function open({ labels, moments }: OutageRow, moment: Moment): void {
  const [loss] = moments[moment].losses;
  showSteps(outageSteps(labels, moment));
  if (loss) store.getState().setView({ pod: loss.pod });
}

/** All that is shown of a moment. The pod that stands for a loss is not. */
const gistOf = ({ moments }: OutageRow, moment: Moment): string =>
  JSON.stringify(moments[moment], (key, value) => (key === 'pod' ? undefined : value));

function MomentPart({ outage, moment }: { outage: OutageRow; moment: Moment }): ReactNode {
  const { down, preempted, addedNodes, broken, losses, lossCount } = outage.moments[moment];
  const title = MOMENT_WORDS[moment];
  if (moment === 'removed' && down > 0 && gistOf(outage, 'removed') === gistOf(outage, 'unreachable'))
    return (
      <div className={styles.moment}>
        <p>
          <strong>{title}:</strong> the same.
        </p>
      </div>
    );
  return (
    <div className={styles.moment}>
      <p>
        <strong>{title}:</strong> {down > 0 ? `${counted(down, 'pod')} down.` : 'every pod is back.'}
        {addedNodes > 0 && ` An autoscaler adds ${counted(addedNodes, 'node')}.`}
        {preempted > 0 && ` Making room preempts ${counted(preempted, 'pod')}.`}{' '}
        {down > 0 && moment !== outage.worse && (
          <LinkButton onClick={() => open(outage, moment)}>Open this moment</LinkButton>
        )}
      </p>
      {broken.map(({ title, message }) => (
        <p key={title} className={styles.verdict} data-tone="danger">
          <CircleX aria-hidden />
          <span>
            <strong>{title}.</strong> {message}
          </span>
        </p>
      ))}
      {losses.length > 0 && (
        <DataTable
          label={`Losses without ${outage.name}, ${title.toLowerCase()}`}
          className={styles.stacking}
          columns={COLUMNS}
          rows={losses}
          rowKey={({ pod }) => pod}
        />
      )}
      {lossCount > losses.length && <p className={styles.note}>And {formatCount(lossCount - losses.length)} more.</p>}
    </div>
  );
}

function OutageEntry({ outage, longest, first }: { outage: OutageRow; longest: number; first: boolean }): ReactNode {
  const { name, nodes, evicted, down, broken, interrupted, interruptedCount, doubt } = outage;
  const isSurvived = isRecovered(outage) && interruptedCount === 0 && !doubt;
  const parts = [
    { fill: BACK, count: Math.max(0, evicted - down) },
    ...faultsOf(outage).map(([fault, count]) => ({ fill: FILLS[fault], count })),
  ];
  return (
    <Entry
      name={name}
      defaultOpen={first && !isSurvived}
      summary={
        <>
          <span className={styles.gauge}>
            <span className={styles.bar} style={{ width: `${(100 * Math.max(evicted, down)) / longest}%` }}>
              {parts.map(
                ({ fill, count }) => count > 0 && <span key={fill} style={{ flexGrow: count, background: fill }} />,
              )}
            </span>
          </span>
          {isSurvived && (
            <Badge tone="success" icon={Check}>
              {evicted ? `All ${formatCount(evicted)} come back` : 'Nothing runs there'}
            </Badge>
          )}
          {doubt && isRecovered(outage) && <DoubtBadge />}
          {down > 0 && <strong>{counted(down, 'pod')} down</strong>}
          {faultsOf(outage).map(([fault, count]) => (
            <Badge key={fault} tone="warning">{`${FAULTS[fault]} ${formatCount(count)}`}</Badge>
          ))}
          {interruptedCount > 0 && (
            <Badge tone="warning" icon={TriangleAlert}>{`Interrupts ${counted(interruptedCount, 'workload')}`}</Badge>
          )}
          {broken.length > 0 && (
            <Badge tone="danger" icon={CircleX}>{`Breaks ${counted(broken.length, 'check')}`}</Badge>
          )}
        </>
      }
      action={
        <Button
          size="sm"
          variant="ghost"
          icon={History}
          aria-label={`Open on the timeline: ${name}`}
          title="Open on the timeline"
          onClick={() => open(outage, outage.worse)}
        >
          Open
        </Button>
      }
    >
      <p className="muted">
        {counted(evicted, 'pod')} ran on {nodes === 1 ? 'it' : `its ${counted(nodes, 'node')}`}, DaemonSets aside.
        {interruptedCount > 0 &&
          ` Every replica of ${firstFew(interrupted.map(shortId), interruptedCount)} goes down at once.`}
      </p>
      <DoubtNote doubt={doubt} />
      <MomentPart outage={outage} moment="unreachable" />
      <MomentPart outage={outage} moment="removed" />
    </Entry>
  );
}

function Outages({ scope, table }: { scope: Scope; table: OutageTable }): ReactNode {
  const { tried, harmful, doubted, interrupting, worst, partial } = table;
  const [all, setAll] = useState(false);
  const shown = all ? worst : worst.slice(0, FIRST_SHOWN);
  const longest = Math.max(1, ...worst.map(({ evicted, down }) => Math.max(evicted, down)));
  const faults = (Object.keys(FAULTS) as Fault[]).filter((fault) => shown.some(({ faults }) => faults[fault] > 0));
  const verdict = partial
    ? `So far, ${formatCount(harmful)} of ${counted(tried, scope)} cannot be lost without harm.`
    : sweepVerdict(scope, table);
  return (
    <>
      <Notice
        role={partial ? undefined : 'status'}
        tone={harmful + doubted + interrupting > 0 ? 'warning' : partial || tried === 0 ? 'neutral' : 'success'}
        title={verdict}
      />
      {tried > 0 && (
        <>
          <Entries label={`${scope === 'node' ? 'Nodes' : 'Zones'}, worst first`}>
            {shown.map((outage, index) => (
              <OutageEntry key={outage.name} outage={outage} longest={longest} first={index === 0} />
            ))}
          </Entries>
          <div className={styles.foot}>
            <Legend
              items={[
                { label: 'Comes back', fill: BACK },
                ...faults.map((fault) => ({ label: FAULTS[fault], fill: FILLS[fault] })),
              ]}
            />
            {worst.length > FIRST_SHOWN && (
              <Button size="sm" variant="ghost" onClick={() => setAll(!all)}>
                {all ? 'Show fewer' : `Show ${worst.length < tried ? 'the worst' : 'all'} ${worst.length}`}
              </Button>
            )}
          </div>
        </>
      )}
    </>
  );
}

function Sweep({ scope, large }: { scope: Scope; large: boolean }): ReactNode {
  const job = useJob('review.outages', { scope }, large);
  // What a sweep has found stays on show if it is cancelled.
  const [soFar, setSoFar] = useState<OutageTable>();
  const latest = job.cancelled ? soFar : (job.progress as OutageProgress | undefined)?.soFar;
  if (latest !== soFar) setSoFar(latest);
  return (
    <Card
      title={`Losing a ${scope}`}
      lead={`Each ${scope} in turn falls silent and is then removed. The worse of those two moments counts.`}
    >
      <JobView job={job} action={`Fail each ${scope}`} meanwhile={latest}>
        {(table) => <Outages scope={scope} table={table} />}
      </JobView>
    </Card>
  );
}

export function ResilienceView(): ReactNode {
  const { data: outline } = useQuery('review.outline', {});
  if (!outline) return null;
  if (outline.nodes === 0) {
    return (
      <EmptyState icon={Server} title="There is no node to lose">
        Add a node pool, or import your nodes, to see what each failure would do.
      </EmptyState>
    );
  }
  return (
    <Cards steps={outline.steps}>
      <Sweep scope="node" large={outline.large} />
      <Sweep scope="zone" large={outline.large} />
    </Cards>
  );
}
