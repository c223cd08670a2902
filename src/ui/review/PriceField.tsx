import type { ReactNode } from 'react';
import { formatLabels } from '../../scenario/selectors.ts';
import type { NodePool } from '../../scenario/types.ts';
import { useStore } from '../../store/index.ts';
import type { PriceRow } from '../../worker/queries/review-outline.ts';
import { type Bound, changed, listAt } from '../fields/bound.ts';
import { editFromField } from '../fields/edit.ts';
import { NumberField } from '../fields/NumberField.tsx';
import { useReview } from './settings.ts';

/** Read from the scenario, since the worker's figure lags behind the typing. */
function usePrice({ pool, nodes, onPool }: PriceRow): Bound<number | undefined> {
  const prices = listAt(useReview(), 'prices');
  const isPool = (object: { kind: string; metadata?: { name: string } }): object is NodePool =>
    object.kind === 'NodePool' && object.metadata?.name === pool;
  const own = useStore(({ scenario }) => (onPool ? scenario.objects.find(isPool)?.spec.price : undefined));
  const isEntry = (entry: { nodes: typeof nodes }): boolean => formatLabels(entry.nodes) === formatLabels(nodes);
  return {
    value: onPool ? own : prices.value.find(isEntry)?.price,
    onChange(price) {
      if (!onPool)
        return prices.onChange([
          ...prices.value.filter((entry) => !isEntry(entry)),
          ...(price === undefined ? [] : [{ nodes, price }]),
        ]);
      editFromField((draft) => {
        const found = draft.objects.find(isPool);
        if (found) found.spec = changed(found.spec, { price });
      });
    },
  };
}

export function PriceField({ row, hideLabel }: { row: PriceRow; hideLabel?: boolean }): ReactNode {
  return (
    <NumberField
      label={`Price of ${row.name}`}
      hideLabel={hideLabel}
      optional
      decimal
      min={0}
      placeholder={row.price?.toString() ?? 'Price'}
      {...usePrice(row)}
    />
  );
}
