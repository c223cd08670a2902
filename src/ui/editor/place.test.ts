import { expect, test } from 'vitest';
import { complete } from '../../worker/commands/yaml.ts';
import type { Context } from '../../worker/host.ts';
import { placeAt } from './place.ts';

/** `|` is the cursor. */
const at = (text: string) => placeAt(text.replace('|', ''), text.indexOf('|'));
const POD = 'kind: Pod\nspec:\n';

test.each([
  [`${POD}  tol|`, 'spec', 'key'],
  [`${POD}  containers:\n    - name: a\n      res|`, 'spec.containers.-', 'key'],
  [`${POD}  containers:\n  - name: a\n  - na|`, 'spec.containers.-', 'item'],
  [`${POD}  containers:\n  - name: a\n\n  # why\n  no|`, 'spec', 'key'],
  [`${POD}  tolerations:\n    - effect: No|`, 'spec.tolerations.-.effect', 'value'],
  [`kind: Node\nspec:\n  taints: []\n---\nsp|\nkind: Pod\n---\nkind: Job`, '', 'key'],
])('%j is at %s and wants a %s', (text, path, wants) => {
  const place = at(text);
  expect([place?.kind, place?.path.join('.'), place?.wants]).toEqual(['Pod', path, wants]);
});

test.each([`${POD}  # tol|`, `${POD}  nodeSelector: {a|`, `${POD}  nodeName: "a|`, `${POD}  nodeName:|`, `${POD}---|`])(
  'nothing is offered at %j',
  (text) => expect(at(text)).toBeUndefined(),
);

test('keys above and below are siblings, and those of other items are not', () => {
  const text = `${POD}  tolerations:\n  - value: a\n  - key: b\n    |\n    effect: c\n  - operator: d`;
  expect(at(text)?.siblings).toEqual(['key', 'effect']);
});

test.each([
  ['Deployment', 'spec.template.spec', 'tolerations'],
  ['Pod', 'spec.containers.-.resources.requests', 'memory'],
  ['Pod', 'spec.tolerations.-.effect', 'NoExecute'],
  ['NodePool', 'spec.unschedulable', 'true'],
  ['Scenario', 'spec.steps.-', 'drain'],
  ['Reservation', 'spec.kubelet', 'evictionHard'],
  ['StatefulSet', 'apiVersion', 'apps/v1'],
  ['Pod', 'kind', 'Deployment'],
])('in a %s, %s offers %s', (kind, path, word) => {
  const { keys, values } = complete({} as Context, { kind, path: path.split('.') });
  expect([...keys.map(({ name }) => name), ...values]).toContain(word);
});
