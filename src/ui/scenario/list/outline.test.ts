import { expect, test } from 'vitest';
import { finish } from '../../../engine/task.ts';
import { readScenario } from '../../../scenario/read/index.ts';
import type { ScenarioObject } from '../../../scenario/types.ts';
import { outlineOf } from './outline.ts';

const SPEC = '{containers: [{name: main}]}';
const owned = (owner?: string) => (owner ? `ownerReferences: [{kind: ${owner.replace(' ', ', name: ')}}]` : '');
const workload = (kind: string, name: string, owner?: string) =>
  `kind: ${kind}\nmetadata: {name: ${name}, ${owned(owner)}}\nspec: {template: {spec: ${SPEC}}}`;
const pod = (name: string, owner?: string, labels = '') =>
  `kind: Pod\nmetadata: {name: ${name}, labels: {${labels}}, ${owned(owner)}}\nspec: ${SPEC}`;
const read = (...documents: string[]) => readScenario(documents.join('\n---\n')).scenario.objects;

function lines(objects: ScenarioObject[], search = '', ...unfolded: string[]): string[] {
  return finish(outlineOf(objects, { search, unfolded: new Set(unfolded) })).flatMap((row) => {
    if (row.type === 'family') return `${row.family.key}${row.family.head ? '' : '?'} +${row.family.members.length}`;
    if (row.type === 'member') return `  ${row.object.metadata.name}`;
    return row.type === 'more' ? `all ${row.count}` : [];
  });
}

const DUMP = read(
  pod('web-1', 'ReplicaSet web-abc', 'tier: front'),
  workload('ReplicaSet', 'web-abc', 'Deployment web'),
  workload('Deployment', 'web'),
  pod('api-1', 'ReplicaSet api-def', 'pod-template-hash: def'),
  workload('StatefulSet', 'db', 'Postgres main'),
  pod('bare'),
);

test('listed pods fold under their top-most owner, listed or not', () => {
  expect(lines(DUMP)).toEqual([
    'Deployment default/web +2',
    'Deployment default/api? +1',
    'StatefulSet default/db +0',
    'Pod default/bare +0',
  ]);
  expect(lines(DUMP, '', 'Deployment default/web').slice(0, 3)).toEqual([
    'Deployment default/web +2',
    '  web-1',
    '  web-abc',
  ]);
});

test.each([
  ['stateful', ['StatefulSet default/db +0']],
  ['API-1', ['Deployment default/api? +1', '  api-1']],
  ['tier=front', ['Deployment default/web +2', '  web-1']],
  ['deployment nothing', []],
])('a search for %s', (search, expected) => {
  expect(lines(DUMP, search)).toEqual(expected);
});

test('a long section shows its first rows until it is unfolded', () => {
  const objects = read(...Array.from({ length: 30 }, (_, index) => pod(`p${index}`)));
  expect(lines(objects).slice(4)).toEqual(['Pod default/p4 +0', 'all 30']);
  expect(lines(objects, '', 'Workloads')).toHaveLength(31);
});

test('owners in a ring are still listed', () => {
  const rows = lines(
    read(workload('ReplicaSet', 'a', 'ReplicaSet b'), workload('ReplicaSet', 'b', 'ReplicaSet a')),
    'replicaset',
  );
  expect(rows).toHaveLength(2);
});

test('the Nodes heading counts every node of a pool', () => {
  const objects = read(
    'kind: NodePool\nmetadata: {name: general}\nspec: {count: 4, capacity: {cpu: 1, memory: 1Gi}}',
    'kind: Node\nmetadata: {name: lone}\nstatus: {capacity: {cpu: 1}}',
  );
  const [heading] = finish(outlineOf(objects, { search: '', unfolded: new Set() }));
  expect(heading).toEqual({ type: 'section', section: 'Nodes', count: 5 });
});
