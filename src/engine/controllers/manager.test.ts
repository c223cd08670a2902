import { readdirSync, readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { readScenario } from '../../scenario/read/index.ts';
import { simulate } from '../run/simulate.ts';
import { Manager } from './manager.ts';

const folder = new URL('../../examples/', import.meta.url);
const examples = readdirSync(folder).filter((name) => name.endsWith('.yaml'));

function eventsOf(scenario) {
  const { run } = simulate(scenario);
  return run.events(0, run.length);
}

test.each(examples)('%s plays the same if every reconciler hears of every change', (name) => {
  const { scenario } = readScenario(readFileSync(new URL(name, folder), 'utf8'));
  const hinted = eventsOf(scenario);
  const { start } = Manager.prototype;
  const spy = vi.spyOn(Manager.prototype, 'start').mockImplementation(function () {
    for (const reconciler of this.reconcilers) delete reconciler.watches;
    start.call(this);
  });
  const unhinted = eventsOf(scenario);
  expect(spy).toHaveBeenCalled();
  spy.mockRestore();
  expect(unhinted).toEqual(hinted);
});
