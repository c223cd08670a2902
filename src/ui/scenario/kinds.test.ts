import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { ScenarioObject } from '../../scenario/types.ts';
import { objectsOf } from './kinds.ts';

test('the index agrees with a plain filter through any edits', () => {
  const kind = fc.constantFrom('Pod', 'Policy', 'PriorityClass');
  const splice = fc.tuple(fc.nat(8), fc.nat(2), fc.array(kind, { maxLength: 3 }), kind);
  fc.assert(
    fc.property(fc.array(splice), (splices) => {
      let [objects, made] = [[] as ScenarioObject[], 0];
      for (const [start, removed, added, asked] of splices) {
        objects = objects.toSpliced(start, removed, ...added.map((kind) => ({ kind, id: made++ }) as never));
        expect(objectsOf(objects, asked)).toEqual(objects.filter((object) => object.kind === asked));
      }
    }),
    { seed: 1 },
  );
});
