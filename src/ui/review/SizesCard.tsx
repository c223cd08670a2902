import { Trophy } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatMoney } from '../../analysis/figures.ts';
import type { SizeRanking, Sizing } from '../../analysis/sizing.ts';
import { formatCount } from '../../scenario/words.ts';
import { formatPercent, resourceLabel } from '../../views/format.ts';
import { shareOf, sizingNotes, sizingTerms, type UsagePart } from '../../views/wording.ts';
import type { Outline } from '../../worker/queries/review-outline.ts';
import { Badge } from '../controls/Badge.tsx';
import { Button } from '../controls/Button.tsx';
import { at } from '../fields/bound.ts';
import { NumberField } from '../fields/NumberField.tsx';
import { SelectField } from '../fields/SelectField.tsx';
import { Card } from './Card.tsx';
import { DoubtBadge, DoubtNote } from './Doubt.tsx';
import { JobView, useJob } from './Job.tsx';
import shared from './review.module.css';
import { SizeList } from './SizeList.tsx';
import styles from './Sizes.module.css';
import { rewrite, useReview } from './settings.ts';
import { UsageBar, UsageLegend } from './UsageBar.tsx';

const SURVIVALS = [
  { value: undefined, label: 'Nothing down' },
  { value: 'node', label: 'Any node down' },
  { value: 'zone', label: 'Any zone down' },
] as const;
const SHARES: [UsagePart, string][] = [
  ['reserved', 'Reserved'],
  ['daemons', 'DaemonSets'],
  ['stranded', 'Stranded'],
];

function Shares({ size: { name, usage } }: { size: Sizing }): ReactNode {
  return (
    <table aria-label={`Shares of ${name}`} className={styles.shares}>
      <thead>
        <tr>
          <td />
          {SHARES.map(([part, label]) => (
            <th key={part} scope="col">
              {label}
            </th>
          ))}
        </tr>
      </thead>
      {usage
        .filter(({ resource }) => resource !== 'pods')
        .map((one) => (
          <tbody key={one.resource}>
            <tr>
              <th scope="row">{resourceLabel(one.resource)}</th>
              {SHARES.map(([part]) => (
                <td key={part}>{formatPercent(shareOf(one, part))}</td>
              ))}
            </tr>
            <tr aria-hidden>
              <td colSpan={4}>
                <UsageBar usage={one} />
              </td>
            </tr>
          </tbody>
        ))}
    </table>
  );
}

interface TileProps {
  size: Sizing;
  ranking: SizeRanking;
  stale: boolean;
}

function SizeTile({ size, ranking, stale }: TileProps): ReactNode {
  const { name, index, count, cost, usage, obstacle, doubt } = size;
  const passing = ranking.sizes.filter((one) => one.count !== undefined);
  const best = passing.length > 1 && size === passing[0] && !doubt;
  const slots = usage.find(({ resource }) => resource === 'pods');
  const choice = `${count} × ${name}`;
  return (
    <li aria-label={name} className={styles.tile} data-best={best || undefined}>
      <div className={styles.title}>
        <strong className="truncate">{name}</strong>
        {doubt && <DoubtBadge />}
        {best && (
          <Badge tone="success" icon={Trophy}>
            {passing.every((one) => one.cost !== undefined) ? 'Cheapest' : 'Least capacity'}
          </Badge>
        )}
      </div>
      {count === undefined || !slots ? (
        <>
          <p className={styles.figures}>No count passes</p>
          <p className={shared.note}>{obstacle}</p>
        </>
      ) : (
        <>
          <p className={styles.figures}>
            <span>
              <b>{formatCount(count)}</b> {count === 1 ? 'node' : 'nodes'}
            </span>{' '}
            {cost !== undefined && (
              <span>
                costs <b>{formatMoney(cost)}</b>
              </span>
            )}
          </p>
          {count > 0 && <Shares size={size} />}
          {count > 0 && (
            <p className={styles.slots}>
              <span>Pod slots in use</span> {formatCount(slots.workloads + slots.daemons)} of{' '}
              {formatCount(slots.capacity)}
            </p>
          )}
          <DoubtNote doubt={doubt} />
          <p className={shared.note}>
            {obstacle ? `One fewer is too few. ${obstacle}` : 'The checks hold without this pool.'}
          </p>
          <Button
            size="sm"
            disabled={stale || (index === undefined && count === ranking.count)}
            // By a double click's second half, another size may have taken this place.
            onClick={({ detail }) =>
              detail < 2 && rewrite('review.withSize', { index }, `${ranking.pool} is now ${choice}.`)
            }
          >
            {index === undefined && count === ranking.count ? 'As it is now' : `Use ${choice}`}
          </Button>
        </>
      )}
    </li>
  );
}

export function SizesCard({ outline }: { outline: Outline }): ReactNode {
  const review = useReview();
  const job = useJob('review.sizes', {}, outline.large);
  const { pools, sized } = outline;
  return (
    <Card title="Fewest nodes, by size" lead={sizingTerms(review.value)}>
      <div className={shared.fields}>
        <SelectField
          label="Pool to size"
          value={sized?.name ?? ''}
          options={pools.map(({ name }) => name)}
          onChange={(name) => at(review, 'nodes').onChange(pools.find((pool) => pool.name === name)?.selector)}
        />
        <SelectField label="Checks must hold with" options={SURVIVALS} {...at(review, 'survive')} />
        <NumberField label="Seeds" optional min={1} max={100} placeholder="1" {...at(review, 'seeds')} />
      </div>
      <SizeList outline={outline} />
      <JobView job={job} action="Find the fewest nodes">
        {(ranking, stale) => (
          <>
            <ol aria-label="Sizes, best first" className={styles.tiles}>
              {ranking.sizes.map((size) => (
                <SizeTile key={size.index ?? 'own'} size={size} ranking={ranking} stale={stale} />
              ))}
            </ol>
            {sizingNotes(ranking).map((note) => (
              <p key={note} className={shared.note}>
                {note}
              </p>
            ))}
            {ranking.sizes.some(({ count }) => count) && <UsageLegend />}
          </>
        )}
      </JobView>
    </Card>
  );
}
