import { button, expectResult, openShare, smallScenario } from './support/page.ts';
import { panelOf } from './support/panel.ts';
import { card, cells, openTab, outages, rankedSizes } from './support/review.ts';
import { expect, expectAccessible, openPage, openScenario, test } from './support/test.ts';
import { select } from './support/timeline.ts';

test('a fix places its pod with one click, and one undo takes it back', async ({ page }) => {
  await openScenario(page, smallScenario('Fixes', 1, 4), { pod: 'default/web-3' });
  await expect(card(page, 'Fixes').getByRole('listitem')).toHaveText([/from 1 to 750m/, /Add 1 node to general/]);
  await expectAccessible(page);
  await button(page, /^Apply: Lower the CPU request/).click();
  await expectResult(page, '1 node, 4 pods running, 0 pending');
  await expect(card(page, 'Fixes')).toBeHidden();
  await button(page, /^Undo/).first().click();
  await expectResult(page, '3 pods running, 1 pending');
});

test('the estimate shows its scores, and adding its nodes leaves room that is counted', async ({ page }) => {
  await openScenario(page, smallScenario('Capacity', 1, 7), { tab: 'capacity' });
  const [room, estimate] = [
    card(page, 'How many more fit').getByRole('status'),
    card(page, 'Nodes for the Pending pods'),
  ];
  await expect(room).toContainText('0 more of web fit');
  await expect(estimate).toContainText(/2 nodes for 4 of 4 pods.*Confirmed by simulation/);
  await expect(cells(page, 'Scores on general', 'web').nth(1)).toHaveText('0.586');
  await expectAccessible(page);
  await button(estimate, 'Add as a step: 2 nodes to general').click();
  await expect(estimate).toBeHidden();
  await expect(room).toContainText(/2 more of web fit.*The first thing to run out is CPU/);
});

test('a baseline follows edits, travels in the link and can be gone back to', async ({ page, freshProfile }) => {
  await openScenario(page, smallScenario('Compare', 2, 6), { tab: 'compare' });
  await button(page, 'Pin as baseline').click();
  await button(panelOf(page), 'Fewer nodes of general').click();
  await expect(page.getByRole('list', { name: 'Edits' })).toHaveText(/NodePool general.*spec\.count 2\s+1/);

  const visitor = await freshProfile();
  await visitor.goto(await (await openShare(page)).getByRole('textbox', { name: 'Link' }).inputValue());
  const pending = cells(visitor, 'Baseline and now', 'Pending pods');
  await expect(pending).toHaveText(['0', '3', '+3, worse']);
  await button(visitor, 'Go back to it').click();
  await expect(pending).toHaveText(['0', '0', '']);
});

test('on a large cluster a sweep waits to be asked, and keeps what it found when cancelled', async ({ page }) => {
  await openScenario(page, smallScenario('Large', 5000, 5000), { tab: 'resilience' });
  const sweep = card(page, 'Losing a node');
  await button(sweep, 'Fail each node').click();
  await expect(sweep).toContainText('So far');
  await button(sweep, 'Cancel').click();
  await expect(sweep).toContainText('Cancelled');
  await expect(outages(page, 'Nodes').first()).toContainText('All 1 come back');
});

const SMALL_PODS_ON_EKS = `
apiVersion: podfit/v1
kind: NodePool
metadata: {name: general}
spec: {count: 2, instanceType: m6i.4xlarge}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 120
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, resources: {requests: {cpu: 50m, memory: 64Mi}}}]}
`;

test('an answer that rests on passing the cap of EKS says "cannot tell"', async ({ page }) => {
  const doubt = /cannot tell for sure.*managed node group it would stop at 110/;
  await openScenario(page, SMALL_PODS_ON_EKS, { tab: 'resilience' });
  await expect(card(page, 'Losing a node').getByRole('status')).toHaveText(/^Cannot tell whether 2 of 2 nodes/);
  await expect(outages(page, 'Nodes').first()).toContainText(doubt);
  await expectAccessible(page);
  await openTab(page, 'Capacity');
  await expect(card(page, 'How many more fit')).toContainText(doubt);
  await expect(rankedSizes(page).first()).toContainText(doubt);
  await expectAccessible(page);
});

test('each tab fits a phone, in the dark', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.emulateMedia({ colorScheme: 'dark' });
  await openPage(page, '#example=review-bin-packing');
  for (const [tab, last] of [
    ['Capacity', 'Where workloads may run'],
    ['Resilience', 'Losing a zone'],
    ['Compare', 'Gain or luck'],
  ] as const) {
    await openTab(page, tab);
    await expect(
      card(page, last)
        .getByText(/search|zone-a|holds in/)
        .first(),
    ).toBeAttached();
    await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
    expect(await page.getByRole('tabpanel').evaluate((panel) => panel.scrollWidth - panel.clientWidth)).toBe(0);
    await expectAccessible(page);
  }
  await select(card(page, 'Gain or luck'), 'Vary', 'Seeds only');
  await expect(cells(page, 'Figures over all runs', 'Empty nodes').last()).toHaveText('Always higher');
});
