import { type DependencyList, useLayoutEffect, useState } from 'react';
import { nextTurn } from '../../scenario/next-turn.ts';
import { advance, inSlices } from '../../worker/slices.ts';

/** Milliseconds. It shares its task with a render. */
const FIRST_SLICE = 2;

/**
 * The result of work that pauses often. A short job is done before the next paint; a long one goes on in slices, and
 * the last result stays meanwhile. Unlike a query, it never waits for a run.
 */
export function useSliced<T>(start: () => Generator<void, T, void> | undefined, inputs: DependencyList): T | undefined {
  const [result, setResult] = useState<T>();
  useLayoutEffect(() => {
    const task = start();
    const first = task && advance(task, FIRST_SLICE);
    if (!task || !first) return;
    if (first.done) return setResult(first.value);
    const controller = new AbortController();
    nextTurn()
      .then(() => inSlices(task, controller.signal))
      .then(
        (value) => controller.signal.aborted || setResult(value),
        (error: unknown) => controller.signal.aborted || reportError(error),
      );
    return () => controller.abort();
  }, inputs);
  return result;
}
