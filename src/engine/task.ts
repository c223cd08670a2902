import type { Task } from './types.ts';

/** Runs a task to its end without pausing. */
export function finish<Result>(task: Task<Result>): Result {
  for (;;) {
    const next = task.next();
    if (next.done) return next.value;
  }
}
