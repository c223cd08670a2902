import type { Locator, Page } from '@playwright/test';
import { expect, expectAccessible, openScenario, test } from './support/test.ts';

const WORKERS = `
apiVersion: apps/v1
kind: Deployment
metadata: {name: worker}
spec:
  replicas: 3
  selector: {matchLabels: {app: worker}}
  template:
    metadata: {labels: {app: worker}}
    spec:
      containers: [{name: app, resources: {requests: {cpu: 1, memory: 4Gi}, limits: {memory: 16Gi}}}]
`;
const POOL = `
apiVersion: podfit/v1
kind: NodePool
metadata: {name: general}
spec:
  capacity: {cpu: 4, memory: 16Gi, ephemeral-storage: 100Gi}
---${WORKERS}`;
const OBSERVED = `
apiVersion: v1
kind: Node
metadata: {name: real}
status:
  capacity: {cpu: 2, memory: 3967480Ki, ephemeral-storage: 20959212Ki, pods: 17}
  allocatable: {cpu: 1930m, memory: 3412472Ki, ephemeral-storage: "18242267924", pods: 17}
`;

const inspectorOf = (page: Page): Locator => page.getByRole('complementary', { name: 'Inspector' });
const podsOn = (page: Page, node: string): Locator => page.locator(`[data-node="${node}"] [data-pod]`);

test('dragging a reservation moves the waterfall, the cgroup limits and the placements together', async ({ page }) => {
  await openScenario(page, POOL, { node: 'general-0', resource: 'memory' });
  const inspector = inspectorOf(page);
  const chart = inspector.getByRole('figure');
  const kubepods = inspector.getByRole('row', { name: /kubepods/ });
  await expect(chart).toContainText('15.9Gi');
  await expect(kubepods).toContainText('16Gi');
  await expect(podsOn(page, 'general-0')).toHaveCount(3);

  const slider = inspector.getByRole('slider', { name: 'kube-reserved slider' });
  await slider.hover({ position: { x: 6, y: 10 } });
  await page.mouse.down();
  const { width } = (await slider.boundingBox()) ?? { width: 0 };
  await slider.hover({ position: { x: width * 0.4, y: 10 } });
  await expect(kubepods).not.toContainText('16Gi');
  await slider.hover({ position: { x: width * 0.78, y: 10 } });

  // All of this is checked with the button still down.
  await expect(podsOn(page, 'general-0')).toHaveCount(2);
  const reserved = Number.parseInt(await inspector.getByRole('textbox', { name: 'kube-reserved' }).inputValue(), 10);
  await expect(chart).toContainText(`−${reserved}Gi`);
  await expect(chart).toContainText(`${15 - reserved}.9`);
  await expect(kubepods).toContainText(`${16 - reserved}Gi`);
  await page.mouse.up();
  await expect(inspector).toContainText(`memory: ${reserved}Gi`);
  await expectAccessible(page);

  await page.keyboard.press('ControlOrMeta+z');
  await expect(podsOn(page, 'general-0')).toHaveCount(3);
  await expect(kubepods).toContainText('16Gi');
});

test('an impossible value stays at its field, and too large a one stops the kubelet', async ({ page }) => {
  await openScenario(page, POOL, { node: 'general-0' });
  const inspector = inspectorOf(page);
  const box = inspector.getByRole('textbox', { name: 'system-reserved' });
  await box.fill('-1');
  await expect(box).toHaveAccessibleDescription(/negative/);
  await expect(podsOn(page, 'general-0')).toHaveCount(3);
  await box.fill('5');
  await expect(inspector.getByRole('alert')).toContainText('Resource "cpu" has a reservation of 5 but capacity of 4');
  await expect(podsOn(page, 'general-0')).toHaveCount(0);
});

test('an observed allocatable stands until a what-if is asked for', async ({ page }) => {
  await openScenario(page, OBSERVED, { node: 'real' });
  const inspector = inspectorOf(page);
  await expect(inspector).toContainText('Amazon EKS gives it to the byte');
  await expect(inspector.getByRole('slider')).toHaveCount(0);
  await inspector.getByRole('button', { name: 'Try a what-if' }).click();
  await inspector.getByRole('textbox', { name: 'system-reserved' }).fill('500m');
  await expect(inspector.getByRole('figure')).toContainText('1.43');
  await inspector.getByRole('radio', { name: 'Flags' }).check();
  await expect(inspector).toContainText('--system-reserved=cpu=500m');
  await inspector.getByRole('button', { name: 'End the what-if' }).click();
  await expect(inspector.getByRole('figure')).toContainText('1.93');
});

test('stated use brings pressure and an explained eviction', async ({ page }) => {
  await openScenario(page, POOL, { node: 'general-0' });
  const inspector = inspectorOf(page);
  await inspector.getByRole('tab', { name: 'Requests' }).click();
  await expect(inspector.getByRole('row', { name: 'memory 12Gi (75%) 48Gi (301%)' })).toBeVisible();
  await inspector.getByRole('tab', { name: 'Cgroups' }).click();
  await expect(inspector.getByRole('row', { name: /Burstable · oom 750/ })).toHaveCount(3);
  await inspector.getByRole('tab', { name: 'Eviction' }).click();
  await inspector.getByRole('textbox', { name: 'worker' }).fill('6Gi');
  await expect(inspector.getByText('MemoryPressure', { exact: true })).toBeVisible();
  await expect(inspector.getByRole('table', { name: /Ranking when/ }).getByRole('row', { name: /yes/ })).toHaveCount(3);
  await expect(podsOn(page, 'general-0')).toHaveCount(2);
  await expectAccessible(page);
});

test('an instance type is found by its size', async ({ page }) => {
  await openScenario(page, POOL.replace(/capacity: .*/, 'instanceType: m5.large'), {
    node: 'general-0',
    object: 'NodePool general',
  });
  const picker = page.getByRole('combobox', { name: 'Instance type' });
  await picker.click();
  await picker.pressSequentially('8 cpu arm 64gb');
  await page.getByRole('option', { name: /r7g\.2xlarge/ }).click();
  await expect(inspectorOf(page)).toContainText('r7g.2xlarge');
  await expect(podsOn(page, 'general-0')).toHaveCount(3);

  await picker.fill('half a name');
  await picker.press('Tab');
  await expect(picker).toHaveValue('r7g.2xlarge');
  await picker.fill('E2-MEDIUM');
  await picker.press('Enter');
  await expect(picker).toHaveValue('e2-medium');
  await expect(podsOn(page, 'general-0')).toHaveCount(0);
});

test('the summary keeps a resource that reservations take whole', async ({ page }) => {
  await openScenario(page, POOL, { node: 'general-0' });
  await inspectorOf(page).getByRole('textbox', { name: 'system-reserved' }).fill('4');
  await expect(page.getByRole('region', { name: 'Summary' })).toContainText(/CPU 0 \/ 0\s*None/);
});
