import { expect, test } from 'vitest';
import { LIMITS } from '../limits.ts';
import { readScenario } from './index.ts';

const namespace = (name: string, more = {}) => ({ kind: 'Namespace', metadata: { name }, ...more });
const [a, b, c] = ['a', 'b', 'c'].map((name) => namespace(name));
const line = (value: unknown) => JSON.stringify(value);

test.each([
  ['indented', JSON.stringify([a, b, c], null, 4)],
  ['indented, with CRLF', JSON.stringify([a, b, c], null, 2).replaceAll('\n', '\r\n')],
  ['indented with tabs', JSON.stringify([a, b, c], null, '\t')],
  ['an item to a line', `[\n${[a, b, c].map(line).join(',\n')}\n]`],
  ['two items on a line', `[\n${line(a)},${line(b)},\n${line(c)}]`],
  [
    'an inner brace at the margin',
    `[\n{\n "kind": "Namespace", "metadata": {\n "name": "a"\n}\n},\n${line(b)},\n${line(c)}\n]`,
  ],
])('the layout of a JSON list does not change its items: %s', (_, text) => {
  const { scenario, problems } = readScenario(text);
  expect(problems).toEqual([]);
  expect(scenario.objects).toMatchObject([a, b, c]);
});

test.each([
  [LIMITS.nesting, []],
  [LIMITS.nesting + 1, [expect.stringContaining('levels deep')]],
])('an indented item %i levels deep', (levels, messages) => {
  const extra = JSON.parse('['.repeat(levels - 1) + ']'.repeat(levels - 1));
  const { problems } = readScenario(JSON.stringify([a, namespace('b', { extra })], null, 1));
  expect(problems.map(({ message }) => message)).toEqual(messages);
});
