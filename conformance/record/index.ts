import type { ControlPlane } from '../real/control-plane.ts';
import type { Case, Recording } from '../recording.ts';
import { recordDecisions } from './decisions.ts';
import { recordKubectl } from './kubectl.ts';
import { recordWorkloads } from './workloads.ts';

/** Puts a case to the real binaries. */
export async function record(plane: ControlPlane, given: Case): Promise<Recording> {
  if (given.theme === 'workloads') return { ...given, made: await recordWorkloads(plane, given) };
  if (given.theme === 'kubectl') return { ...given, kubectl: await recordKubectl(plane, given) };
  return { ...given, steps: await recordDecisions(plane, given) };
}
