import type { Recording } from '../recording.ts';
import { compareDecisions } from './decisions.ts';
import { compareKubectl } from './kubectl.ts';
import type { Verdict } from './verdict.ts';
import { compareWorkloads } from './workloads.ts';

/** Holds the engine to everything in a recording. */
export function* compare(recording: Recording): Generator<Verdict> {
  const { steps, made, kubectl } = recording;
  try {
    if (steps) yield* compareDecisions(recording, steps);
    if (made) yield* compareWorkloads(recording, made);
    if (kubectl) yield* compareKubectl(recording, kubectl);
  } catch (error) {
    yield { unit: 'whole runs', subject: 'crash', faults: [String((error as Error).stack)] };
  }
}
