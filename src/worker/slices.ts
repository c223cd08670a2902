import { nextTurn } from '../scenario/next-turn.ts';

/** How long a thread works before it looks at its messages, in milliseconds. */
const SLICE = 8;

/** Advances a generator for one slice of time, and returns its last step. */
export function advance<Step, Result>(
  task: Generator<Step, Result, void>,
  slice = SLICE,
): IteratorResult<Step, Result> {
  const end = performance.now() + slice;
  let step = task.next();
  while (!step.done && performance.now() < end) step = task.next();
  return step;
}

/** Runs a generator to its end in slices. The first slice runs at once. */
export async function inSlices<Result>(task: Generator<unknown, Result, void>, signal?: AbortSignal): Promise<Result> {
  for (;;) {
    const step = advance(task);
    if (step.done) return step.value;
    await nextTurn();
    signal?.throwIfAborted();
  }
}
