import { readFileSync } from 'node:fs';
import type { Locator, Page } from '@playwright/test';

export const openTab = (page: Page, name: 'Cluster' | 'Capacity' | 'Resilience' | 'Compare'): Promise<void> =>
  page.getByRole('tablist', { name: 'Views' }).getByRole('tab', { name }).click();

export const card = (page: Page, name: string): Locator => page.getByRole('region', { name, exact: true });

/** The cells of the row that is headed so. */
export const cells = (page: Page, table: string, heading: string): Locator =>
  page
    .getByRole('table', { name: table })
    .getByRole('row')
    .filter({ has: page.getByRole('rowheader', { name: heading, exact: true }) })
    .getByRole('cell');

export const rankedSizes = (page: Page): Locator =>
  page.getByRole('list', { name: 'Sizes, best first' }).getByRole('listitem');

export const outages = (page: Page, of: 'Nodes' | 'Zones'): Locator =>
  page.getByRole('list', { name: `${of}, worst first` }).getByRole('listitem');

/** An example's objects without its Scenario document, as someone would bring them from their own cluster. */
export function manifestsOf(example: string, keep: (document: string) => boolean = () => true): string {
  const text = readFileSync(new URL(`../../src/examples/${example}.yaml`, import.meta.url), 'utf8');
  return text.split('---\n').slice(1).filter(keep).join('---\n');
}
