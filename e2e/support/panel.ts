import type { Locator, Page } from '@playwright/test';
import { button } from './page.ts';

export const panelOf = (page: Page): Locator => page.getByRole('complementary', { name: 'Scenario' });

export const box = (within: Locator, label: string): Locator =>
  within.getByLabel(label, { exact: true }).and(within.locator('input'));

/** Opens the first row whose name starts so, and returns the panel. */
export async function openRow(page: Page, name: string): Promise<Locator> {
  await button(panelOf(page), new RegExp(`^${name}`))
    .first()
    .click();
  return panelOf(page);
}

export const back = (page: Page): Promise<void> => button(panelOf(page), 'Back to the list').click();

/** Opens a closed part of a form, and returns it. */
export async function unfold(panel: Locator, title: string): Promise<Locator> {
  const heading = panel.locator('summary').filter({ has: panel.page().getByText(title, { exact: true }) });
  await heading.click();
  return heading.locator('..');
}

export async function choose(panel: Locator, menu: string, item: string): Promise<void> {
  await button(panel, menu).click();
  await panel
    .getByRole('menuitem', { name: new RegExp(`^${item}`) })
    .first()
    .click();
}

export const editAs = (page: Page, mode: 'Form' | 'YAML'): Promise<void> =>
  panelOf(page).getByRole('radio', { name: mode }).check();
