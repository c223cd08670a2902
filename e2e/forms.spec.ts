import { readFileSync } from 'node:fs';
import type { Locator, Page } from '@playwright/test';
import { button, expectResult, placements, smallScenario } from './support/page.ts';
import { back, box, choose, openRow, panelOf, unfold } from './support/panel.ts';
import { expect, expectAccessible, openScenario, settled, test } from './support/test.ts';

const EVERY_FORM = readFileSync(new URL('./fixtures/every-form.yaml', import.meta.url), 'utf8');

async function openWeb(page: Page): Promise<Locator> {
  await openScenario(page, smallScenario('Forms'));
  return openRow(page, 'web');
}

const undo = (page: Page): Locator => button(page, /^Undo/);

async function enter(field: Locator, text: string): Promise<void> {
  await field.fill(text);
  await field.press('Enter');
}

test('a cluster is built from nothing, and survives a reload', async ({ page }) => {
  await openScenario(page, 'kind: Scenario\nspec: {title: Empty}');
  const panel = panelOf(page);
  await choose(panel, 'Add nodes', 'Node pool');
  await enter(box(panel, 'Nodes'), '2');
  await back(page);
  await choose(panel, 'Add a workload', 'Deployment');
  await enter(box(panel, 'CPU'), '3');
  await expectResult(page, '2 nodes, 2 pods running, 1 pending');
  await back(page);
  await button(panel, 'More nodes of pool').click();
  await expectResult(page, '3 nodes, 3 pods running, 0 pending');
  await choose(panel, 'Actions for app', 'Duplicate');
  await expect(box(panel, 'Name')).toHaveValue('app-copy');
  await page.reload();
  await expectResult(page, '3 nodes, 3 pods running, 3 pending');
  await choose(panel, 'Actions for app-copy', 'Delete');
  await expectResult(page, '3 nodes, 3 pods running, 0 pending');
  await expect(panel.getByRole('list', { name: 'Objects' })).not.toContainText('app-copy');
});

test('results follow a slider, and one drag is one undo step', async ({ page }) => {
  const panel = await openWeb(page);
  const { x, y, width, height } = (await panel.getByRole('slider', { name: 'CPU slider' }).boundingBox()) ?? {
    x: 0,
    y: 0,
    width: 0,
    height: 0,
  };
  await page.mouse.move(x + width * 0.55, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width, y + height / 2, { steps: 8 });
  await expectResult(page, '0 pods running, 4 pending');
  await page.mouse.up();
  await undo(page).click();
  await expect(box(panel, 'CPU')).toHaveValue('1');
  await expect(undo(page)).toBeDisabled();
});

test('a bad quantity is an error at its field, and the last good result stays', async ({ page }) => {
  const panel = await openWeb(page);
  const memory = box(panel, 'Memory');
  await memory.fill('6GB');
  await expect(memory).toHaveAccessibleDescription(/Write 6Gi/);
  await expect(undo(page)).toBeDisabled();
  await memory.fill('600m');
  await expect(memory).toHaveAccessibleDescription(/valid, but .* Write 600Mi/);
  await memory.fill('6Gi');
  await expectResult(page, '2 pods running, 2 pending');
  await memory.fill('3Gi');
  await expectResult(page, '4 pods running, 0 pending');
  await undo(page).click();
  await expect(memory).toHaveValue('2Gi');
});

test('a request above its limit waits at its field until the limit allows it', async ({ page }) => {
  const panel = await openWeb(page);
  const limit = box(await unfold(panel, 'Limits'), 'CPU');
  const request = box(panel.getByRole('group', { name: 'Requests' }), 'CPU');
  await enter(limit, '1');
  await enter(request, '2');
  await expect(request).toHaveAccessibleDescription(/above its limit/);
  await enter(limit, '2500m');
  await expectResult(page, '2 pods running, 2 pending');
  await enter(request, '4');
  await button(panel, 'Raise the limit too').click();
  await expect(limit).toHaveValue('4');
  await expectResult(page, '0 pods running, 4 pending');
});

test('a taint repels pods until they take the toleration that is offered', async ({ page }) => {
  await openScenario(page, smallScenario('Forms'));
  const panel = await openRow(page, 'general');
  await button(await unfold(panel, 'Taints'), 'Add taint').click();
  await expect(box(panel, 'Key')).toBeFocused();
  await enter(box(panel, 'Key'), 'gpu');
  await expectResult(page, '0 pods running, 4 pending');
  await back(page);
  await openRow(page, 'web');
  await button(await unfold(panel, 'Tolerations'), 'Tolerate gpu:NoSchedule').click();
  await expectResult(page, '4 pods running, 0 pending');
});

test('one node of a pool can be edited alone', async ({ page }) => {
  await openScenario(page, smallScenario('Forms'), { node: 'general-1' });
  await button(page, 'Edit this node alone').click();
  await (await unfold(panelOf(page), 'Cordon and pressure')).getByRole('switch', { name: 'Cordoned' }).check();
  await expectResult(page, '2 nodes, 3 pods running, 1 pending');
  expect(new Set(Object.values(await placements(page)))).toEqual(new Set(['general-0', 'Pending']));
});

test('on 1.9 a node is spared the pods that it asks to avoid', async ({ page }) => {
  await openScenario(page, smallScenario('Forms, kubernetesVersion: "1.9"', 2, 2));
  await choose(panelOf(page), 'Actions for general', 'Split');
  await button(await unfold(await openRow(page, 'general-0'), 'Pods to avoid'), 'Add controller').click();
  await expect.poll(async () => Object.values(await placements(page))).toEqual(['general-1', 'general-1']);
});

test('anti-affinity follows the pods’ labels when they change', async ({ page }) => {
  const panel = await openWeb(page);
  const rules = await unfold(panel, 'Pod anti-affinity');
  await button(rules, 'Add required rule').click();
  await expectResult(page, '2 pods running, 2 pending');
  await enter(box(await unfold(panel, 'Pod labels'), 'Pod labels'), 'app=shop');
  await expect(button(rules, 'Edit app=shop')).toBeVisible();
  await settled(page);
  await expectResult(page, '2 pods running, 2 pending');
});

test('a rename keeps the form open, through undo too, and refuses a name that is taken', async ({ page }) => {
  await openScenario(
    page,
    `${smallScenario('Forms')}---\nkind: Job\nmetadata: {name: batch}\nspec: {template: {spec: {containers: [{name: a}]}}}`,
  );
  const panel = await openRow(page, 'web');
  const name = box(panel, 'Name');
  await enter(name, 'batch');
  await expect(name).toHaveAccessibleDescription('There is already a Job named batch.');
  await name.fill('shop');
  await name.press('Tab');
  await expect(panel.getByRole('heading', { name: 'shop' })).toBeVisible();
  await expect(box(panel, 'Namespace')).toBeFocused();
  await undo(page).click();
  await expect(name).toHaveValue('web');
  await back(page);
  await expect(button(panel, /^web /)).toBeFocused();
});

test('the Scheduler panel changes placements, on both versions', async ({ page }) => {
  const busy = async (): Promise<number> => new Set(Object.values(await placements(page))).size;
  for (const [version, spreading, pack] of [
    ['1.34', 'PodTopologySpread', 'Pack (MostAllocated)'],
    ['1.9', 'SelectorSpreadPriority', 'Pack (MostRequested)'],
  ]) {
    await openScenario(page, smallScenario(`Forms, kubernetesVersion: "${version}"`, 3, 2));
    expect(await busy()).toBe(2);
    const panel = await openRow(page, 'Scheduler');
    await panel.getByLabel('Scoring strategy').selectOption({ label: pack });
    await panel.getByRole('switch', { name: spreading }).uncheck();
    await expect.poll(busy).toBe(1);
    await button(panel, 'Restore the defaults').click();
    await expect.poll(busy).toBe(2);
  }
});

test('listed pods fold under their owner, and a long list is searched', async ({ page }) => {
  const nodes = Array.from(
    { length: 500 },
    (_, n) => `kind: Node\nmetadata: {name: n${n}}\nstatus: {capacity: {cpu: 8, memory: 8Gi}}`,
  );
  await openScenario(page, [EVERY_FORM, ...nodes].join('\n---\n'));
  const panel = panelOf(page);
  await button(panel, /^Show all 502/).click();
  await expect(button(panel, /^n7 /)).toBeVisible();
  expect(await panel.getByRole('listitem').count()).toBeLessThan(60);
  await button(panel, /^n7 /).hover();
  await page.mouse.wheel(0, 100_000);
  await expect(panel.getByRole('heading', { name: 'Policies and storage' })).toBeAttached();
  await expect(button(panel, /^n7 /)).toHaveCount(0);
  await panel.getByRole('searchbox').fill('x2k4p');
  await expect(panel.getByRole('listitem')).toHaveText([/Workloads/, /recommendations/, /x2k4p/]);
});

for (const colorScheme of ['light', 'dark'] as const) {
  test(`the list and the fullest forms are accessible in ${colorScheme}`, async ({ page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await openScenario(page, EVERY_FORM);
    const panel = panelOf(page);
    await expectAccessible(page);
    for (const name of colorScheme === 'light' ? ['recommendations', 'ip-10'] : ['general', 'Scheduler']) {
      await openRow(page, name);
      const closed = panel.locator('details:not([open]) > summary');
      await expect(closed.first()).toBeVisible();
      await closed.evaluateAll((all) => all.map((summary) => summary.parentElement?.setAttribute('open', '')));
      await expectAccessible(page);
      await back(page);
    }
  });
}

test('cards out of view catch up after a burst of edits', async ({ page }) => {
  await openScenario(page, smallScenario('Forms', 60, 120));
  const placed = async (): Promise<number> => Object.keys(await placements(page)).length;
  await expect.poll(placed).toBe(120);
  await expect(page.locator('[data-node="general-59"]')).not.toBeInViewport();
  const panel = await openRow(page, 'web');
  await panel.getByRole('slider', { name: 'Replicas slider' }).focus();
  for (let step = 0; step < 9; step++) await page.keyboard.press('ArrowLeft');
  const replicas = Number(await box(panel, 'Replicas').inputValue());
  expect(replicas).toBeLessThan(120);
  await expect.poll(placed).toBe(replicas);
});
