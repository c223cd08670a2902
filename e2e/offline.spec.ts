import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Page } from '@playwright/test';
import sirv from 'sirv';
import { button, expectResult } from './support/page.ts';
import { panelOf } from './support/panel.ts';
import { test as base, expect, openPage } from './support/test.ts';

const PATH = '/another/place/';
const built = (file: string): string => readFileSync(`dist/app/${file}`, 'utf8');
const revisionOf = (text: string): string => createHash('md5').update(text).digest('hex');

interface Host {
  url: string;
  stop(): void;
  /** Serves a build that differs in its page, which has the attribute `data-release`. */
  release(): void;
}

/** Each test has a host of its own, to stop or to publish to. */
const test = base.extend<{ host: Host }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  async host({}, use) {
    const files = sirv('dist/app', { dev: true });
    const changed = new Map<string, [type: string, text: string]>();
    const server = createServer((request, response) => {
      const file = request.url?.slice(PATH.length).split('?')[0] || 'index.html';
      const [type, text] = changed.get(file) ?? [];
      request.url = `/${file}`;
      if (text) response.writeHead(200, { 'content-type': type }).end(text);
      else files(request, response);
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const stop = (): void => server.close().closeAllConnections();
    function release(): void {
      const page = built('index.html').replace('<html', '<html data-release="next"');
      const worker = built('sw.js').replace(revisionOf(built('index.html')), revisionOf(page));
      changed.set('index.html', ['text/html', page]).set('sw.js', ['text/javascript', worker]);
    }
    await use({ url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${PATH}`, stop, release });
    stop();
  },
  baseURL: ({ host }, use) => use(host.url),
});
test.use({ serviceWorkers: 'allow' });
// Each stores the whole app, and opens it several times.
test.slow();

async function visit(page: Page): Promise<void> {
  await openPage(page);
  await page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated');
}

test('after one visit it works with its host gone, parts not yet seen included', async ({ page, host }) => {
  await visit(page);
  host.stop();
  await page.getByRole('tab', { name: 'Resilience' }).click();
  await expect(page.getByRole('tabpanel')).toContainText('zone-a');
  await openPage(page, '#example=allocatable');
  await button(page, '3').click();
  await expectResult(page, '3 pods running, 1 pending');
  await page.reload();
  await expectResult(page, '3 pods running, 1 pending');
});

test('a new release waits to be asked for, and keeps the work in every tab', async ({ page, context, host }) => {
  await visit(page);
  host.release();
  const other = await context.newPage();
  await openPage(other);
  await expect(other.getByText('A new version of Podfit is ready')).toBeVisible();
  await expect(other.locator('html')).not.toHaveAttribute('data-release');
  await button(panelOf(page), 'More nodes of gpu').click();
  await button(panelOf(other), 'Fewer nodes of gpu').click();
  await button(other, 'Reload').click();
  await expect(other.locator('html')).toHaveAttribute('data-release');
  await expectResult(other, '5 nodes');
  await expect(page.getByText('updated in another tab')).toBeVisible();
  await button(page, 'Reload').click();
  await expect(page.locator('html')).toHaveAttribute('data-release');
  await expectResult(page, '7 nodes');
});
