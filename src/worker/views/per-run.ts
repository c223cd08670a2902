import type { Run } from '../../engine/types.ts';

/** Keeps `compute`'s last result for as long as the run, its position and the arguments stay the same. */
export function perRun<Args extends unknown[], Result>(
  compute: (run: Run, ...args: Args) => Result,
): (run: Run, ...args: Args) => Result {
  const latest = new WeakMap<Run, { key: string; result: Result }>();
  return (run, ...args) => {
    const key = JSON.stringify([run.position, args]);
    let entry = latest.get(run);
    if (entry?.key !== key) {
      entry = { key, result: compute(run, ...args) };
      latest.set(run, entry);
    }
    return entry.result;
  };
}
