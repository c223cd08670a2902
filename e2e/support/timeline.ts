import { readFileSync } from 'node:fs';
import type { Locator, Page } from '@playwright/test';
import { button } from './page.ts';
import { choose } from './panel.ts';
import { expect } from './test.ts';

export const timelineOf = (page: Page): Locator => page.getByRole('region', { name: 'Timeline', exact: true });
export const captionOf = (page: Page): Locator => page.locator('[data-region=caption]');

/** Opens the form of a new step or check, lets `fill` fill it in, and saves it. */
export async function addByForm(
  page: Page,
  menu: 'Add step' | 'Add check',
  item: string,
  fill?: (dialog: Locator) => Promise<unknown>,
): Promise<void> {
  await choose(timelineOf(page), menu, item);
  await saveForm(page, menu, fill);
}

export async function saveForm(
  page: Page,
  action: string,
  fill?: (dialog: Locator) => Promise<unknown>,
): Promise<void> {
  const dialog = page.getByRole('dialog');
  await fill?.(dialog);
  await button(dialog, action).click();
  await expect(dialog).toBeHidden();
}

export const select = (within: Locator, name: string, label: string): Promise<string[]> =>
  within.getByRole('combobox', { name, exact: true }).selectOption({ label });

export async function openExport(page: Page, tab = 'Report'): Promise<Locator> {
  await button(page, 'Export').click();
  const dialog = page.getByRole('dialog', { name: 'Export' });
  await dialog.getByRole('tab', { name: tab }).click();
  return dialog;
}

export async function downloaded(trigger: Locator): Promise<{ name: string; content: Buffer }> {
  const [download] = await Promise.all([trigger.page().waitForEvent('download'), trigger.click()]);
  return { name: download.suggestedFilename(), content: readFileSync(await download.path()) };
}
