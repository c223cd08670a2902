import type { Locator, Page } from '@playwright/test';
import { expect, settled } from './test.ts';

export const button = (within: Page | Locator, name: string | RegExp): Locator =>
  within.getByRole('button', { name, exact: true });

/** Checks the summary, as in `2 nodes, 3 pods running, 0 pending`. */
export async function expectResult(page: Page, text: string): Promise<void> {
  await expect(page.getByRole('status', { name: 'Result' })).toContainText(text);
}

/** Where each pod on screen is: a node's name, or `Pending`. */
export async function placements(page: Page): Promise<Record<string, string>> {
  await settled(page);
  const pairs = await page
    .locator('[data-place] [data-pod]')
    .evaluateAll((pods) =>
      pods.map((pod) => [pod.dataset.pod, pod.closest<HTMLElement>('[data-place]')?.dataset.place]),
    );
  return Object.fromEntries(pairs);
}

/** Pastes on the page itself, outside any field. */
export async function paste(page: Page, text: string): Promise<void> {
  await page.evaluate((text) => {
    const event = new ClipboardEvent('paste', { clipboardData: new DataTransfer(), bubbles: true });
    event.clipboardData?.setData('text/plain', text);
    document.body.dispatchEvent(event);
  }, text);
}

/** Drops files on the page, given as their names and contents. */
export async function drop(page: Page, files: Record<string, string>): Promise<void> {
  await page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  }, files);
}

export async function openShare(page: Page): Promise<Locator> {
  await button(page, 'Share').click();
  return page.getByRole('dialog', { name: 'Share' });
}

export async function openRecent(page: Page): Promise<Locator> {
  await page.getByTitle('Recent scenarios').click();
  return page.getByRole('dialog', { name: 'Scenarios' });
}

/** A pool and a Deployment whose pods each ask for one CPU. A node holds three of them. */
export const smallScenario = (title: string, nodes = 2, replicas = 4): string => `
apiVersion: podfit/v1
kind: Scenario
spec: {title: ${title}}
---
apiVersion: podfit/v1
kind: NodePool
metadata: {name: general}
spec: {count: ${nodes}, capacity: {cpu: 3, memory: 8Gi}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: ${replicas}
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: web, resources: {requests: {cpu: 1, memory: 2Gi}}}]}
`;
