import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anonymise } from './anonymise.ts';
import { readScenario } from './read/index.ts';
import { summarise } from './summary.ts';
import type { Scenario, ScenarioObject } from './types.ts';
import { writeScenario } from './write.ts';

const { scenario, problems } = readScenario(
  readFileSync(new URL('fixtures/private-names.yaml', import.meta.url), 'utf8'),
);

test('nothing that the user named is left, and the result is a valid scenario', () => {
  expect(problems).toEqual([]);
  const text = writeScenario(anonymise(scenario));
  expect(text).not.toContain('acme');
  expect(readScenario(text)).toEqual({ scenario: anonymise(scenario), problems: [] });
});

test('the summary lists what a scenario reveals', () => {
  const { kinds, details } = summarise(scenario);
  expect(kinds).toContainEqual({ kind: 'NodePool', count: 2 });
  expect(details).toContainEqual({
    label: 'Images',
    count: 3,
    examples: ['acme/web:latest', 'acme/web', 'acme/web:0.9'],
  });
  expect(details).toContainEqual({ label: 'Taints', count: 1, examples: ['acme-only=acme-ml'] });
  expect(JSON.stringify(summarise(anonymise(scenario)))).not.toContain('acme');
});

const name = fc
  .array(fc.constantFrom('a', 'b', '1', '10', '2', '-', '-1', '.'), { maxLength: 4 })
  .map((rest) => `a${rest.join('')}`);

test('nodes keep their order by name, however pools and nodes interleave', () => {
  const namesOf = ({ objects }: Scenario) =>
    objects.flatMap((object) => {
      if (object.kind === 'Node') return object.metadata.name;
      return object.kind === 'NodePool'
        ? Array.from({ length: 12 }, (_, index) => `${object.metadata.name}-${index}`)
        : [];
    });
  const ranks = (names: string[]) => names.map((one) => names.filter((other) => other < one).length);
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.constantFrom('Node', 'NodePool'), name), { maxLength: 8 }), (list) => {
      const objects = list.map(([kind, name]) => ({ kind, metadata: { name }, spec: {} }) as ScenarioObject);
      expect(ranks(namesOf(anonymise({ spec: {}, objects })))).toEqual(ranks(namesOf({ spec: {}, objects })));
    }),
    { seed: 1, numRuns: 2000 },
  );
});
