import type { ReactNode } from 'react';
import type { RequestLine } from '../../engine/explanation-types.ts';
import { amountOf, formatQuantity, formatRounded } from '../../scenario/quantity.ts';
import { resourceLabel } from '../../views/format.ts';
import { type Column, DataTable } from '../controls/DataTable.tsx';
import { Section } from '../controls/Section.tsx';
import { Term } from '../controls/Term.tsx';
import styles from './PodInspector.module.css';

/** As on the cards, unless that would round it. */
function formatExact(resource: string, amount: number): string {
  const rounded = formatRounded(resource, amount);
  return amountOf(resource, rounded) === amount ? rounded : formatQuantity(resource, amount);
}

/** How the pod's containers add up to what it books on a node. The last line is the result. */
export function Request({ lines, use }: { lines: RequestLine[]; use?: RequestLine }): ReactNode {
  const resources = [...new Set(['cpu', 'memory', ...lines.flatMap(({ amounts }) => Object.keys(amounts))])];
  const labels = resources.map(resourceLabel);
  const columns: Column<RequestLine>[] = [
    {
      header: 'From',
      cell: ({ label, note }) => (
        <span className={styles.source}>
          {label}
          {note && <small>{note}</small>}
        </span>
      ),
    },
    ...resources.map(
      (resource, index): Column<RequestLine> => ({
        header: labels.indexOf(labels[index]) === index ? labels[index] : resource,
        numeric: true,
        cell(line) {
          const amount = line.amounts[resource];
          return amount === undefined ? '–' : (line === use ? formatRounded : formatExact)(resource, amount);
        },
      }),
    ),
  ];
  return (
    <Section data-region="request" title={<Term name="request">Effective request</Term>}>
      <DataTable
        label="Effective request"
        columns={columns}
        rows={use ? [...lines, use] : lines}
        rowKey={(_, index) => index}
        highlight={(line) => line === lines.at(-1)}
      />
    </Section>
  );
}
