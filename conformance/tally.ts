import type { Verdict } from './compare/verdict.ts';
import type { Recording } from './recording.ts';
import { table } from './table.ts';

const UNITS: Verdict['unit'][] = ['decisions', 'whole runs', 'workloads', 'nodes'];

/** Counts matches by version and theme. */
export class Tally {
  readonly #groups = new Map<string, Verdict[]>();

  add({ version, theme }: Recording, verdicts: Verdict[]): void {
    const group = `${version} ${theme}`;
    this.#groups.set(group, [...(this.#groups.get(group) ?? []), ...verdicts]);
  }

  get passed(): boolean {
    const all = [...this.#groups.values()].flat();
    return all.length > 0 && all.every(({ faults }) => faults.length === 0);
  }

  toString(): string {
    const cells = (verdicts: Verdict[]): string[] =>
      UNITS.map((unit) => {
        const all = verdicts.filter((verdict) => verdict.unit === unit);
        return all.length ? `${all.filter(({ faults }) => faults.length === 0).length}/${all.length}` : '';
      });
    const groups = [...this.#groups].sort(([a], [b]) => a.localeCompare(b));
    const rows = groups.map(([group, verdicts]) => [group, ...cells(verdicts)]);
    return table(['matching', ...UNITS], [...rows, ['all', ...cells(groups.flatMap(([, verdicts]) => verdicts))]]);
  }
}
