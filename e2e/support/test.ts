import { AxeBuilder } from '@axe-core/playwright';
import { type BrowserContext, test as base, expect, type Page } from '@playwright/test';
import { encodeLink, formatFragment } from '../../src/scenario/link.ts';

export { expect };

/** Every test fails on a console error, an uncaught exception or a request to another origin. */
export const test = base.extend<{ faults: string[]; freshProfile(): Promise<Page> }>({
  faults: [
    async ({ context, baseURL }, use) => {
      const faults: string[] = [];
      watch(context, baseURL, faults);
      await use(faults);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
  /** A page that shares no storage with the test's own. */
  freshProfile: async ({ browser, baseURL, faults }, use) => {
    const context = await browser.newContext();
    watch(context, baseURL, faults);
    await use(() => context.newPage());
    await context.close();
  },
});

function watch(context: BrowserContext, baseURL: string | undefined, faults: string[]): void {
  context.on('console', (message) => message.type() === 'error' && faults.push(`console: ${message.text()}`));
  context.on('weberror', (error) => faults.push(`uncaught: ${error.error().stack}`));
  context.on('request', (request) => {
    const { origin, protocol } = new URL(request.url());
    if (protocol !== 'data:' && origin !== new URL(baseURL ?? '').origin) faults.push(`request: ${request.url()}`);
  });
}

/** Waits until the scenario on the page has been run. */
export async function settled(page: Page): Promise<void> {
  await expect(page.locator('html')).toHaveAttribute('data-run', 'done');
}

/** Loads the page afresh at a fragment, such as `#example=welcome`. */
export async function openPage(page: Page, fragment = ''): Promise<void> {
  await page.goto('about:blank');
  await page.goto(`./${fragment}`);
  await settled(page);
}

/** Opens a scenario through a link. */
export async function openScenario(page: Page, yaml: string, view: Record<string, string> = {}): Promise<void> {
  await openPage(page, formatFragment({ link: await encodeLink(yaml), view }));
}

export async function expectAccessible(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(' ')}`)).toEqual([]);
}
