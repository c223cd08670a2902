import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Pod, Scenario, ScenarioObject } from '../scenario/types.ts';
import { pack, Unpacker } from './pack.ts';
import { applyPatch, diff } from './patch.ts';
import { inSlices } from './slices.ts';

const containers = [{ name: 'main', resources: { requests: { cpu: '1' } } }];
const labels = { app: 'web' };
const pod = (index: number): Pod => ({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name: `pod-${index}`, labels },
  spec: { nodeName: `node-${index}`, containers },
});
const pods = (count: number) => Array.from({ length: count }, (_, index) => pod(index));

function unpack(chunks: Iterable<string>) {
  const unpacker = new Unpacker();
  for (const chunk of chunks) unpacker.add(chunk);
  return unpacker.objects;
}

async function transfer(before: Scenario, after: Scenario) {
  const chunks: string[] = [];
  const patch = await inSlices(diff(before, after, (chunk) => void chunks.push(chunk)));
  const added = unpack(chunks);
  return { added, patch, result: applyPatch(before, patch, added) };
}

test('any JSON survives packing', () => {
  fc.assert(
    fc.property(fc.array(fc.record({ metadata: fc.jsonValue(), spec: fc.jsonValue() })), (values) => {
      const objects = JSON.parse(JSON.stringify(values)) as ScenarioObject[];
      expect(JSON.stringify(unpack(pack(objects)))).toBe(JSON.stringify(objects));
    }),
    { seed: 1 },
  );
});

test('parts stay shared across chunks', () => {
  const chunks = [...pack(pods(5000))];
  const copies = unpack(chunks) as Pod[];
  expect(chunks.length).toBeGreaterThan(2);
  expect(copies).toEqual(pods(5000));
  expect(new Set(copies.map(({ spec }) => spec.containers)).size).toBe(1);
  expect(new Set(copies.map(({ metadata }) => metadata.labels)).size).toBe(1);
});

test('a patch rebuilds any list, and carries only the objects that are new', async () => {
  const all = pods(12);
  await fc.assert(
    fc.asyncProperty(fc.shuffledSubarray(all), fc.shuffledSubarray(all), async (old, next) => {
      const { added, result } = await transfer({ spec: {}, objects: old }, { spec: { seed: 2 }, objects: next });
      expect(result).toEqual({ spec: { seed: 2 }, objects: next });
      expect(added).toEqual(next.filter((object) => !old.includes(object)));
      for (const [index, object] of next.entries()) expect(result.objects[index] === object).toBe(old.includes(object));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('deleting the first of many objects makes a small patch', async () => {
  const before = { spec: {}, objects: pods(20_000) };
  const { added, patch } = await transfer(before, { ...before, objects: before.objects.slice(1) });
  expect(added).toEqual([]);
  expect(JSON.stringify(patch).length).toBeLessThan(100);
});

test('a change of settings keeps the list itself', async () => {
  const before = { spec: {}, objects: pods(3) };
  expect((await transfer(before, { ...before, spec: { seed: 1 } })).result.objects).toBe(before.objects);
});
