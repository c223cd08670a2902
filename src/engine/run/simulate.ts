import type { Scenario } from '../../scenario/types.ts';
import type { PodInfo, PodStatus } from '../state/pod-info.ts';
import { finish } from '../task.ts';
import type { PodResult, Simulation } from '../types.ts';
import type { FinishedRun } from './finished-run.ts';
import { startRun } from './start.ts';

/** The state that last put the pod on a node, if an event did. */
function placementOf({ latest }: PodInfo): PodStatus | undefined {
  let status = latest;
  while (status && !status.node) status = status.previous;
  status = status?.placement;
  return status?.position ? status : undefined;
}

function resultOf(pod: PodInfo, placement: PodStatus | undefined): PodResult {
  const { phase, node, ready, reason, template } = pod.status as PodStatus;
  const { notes } = template;
  const result: PodResult = { id: pod.id, phase, node: node ? node.name : null };
  if (node && !ready) result.ready = false;
  if (template.terminating && pod.terminating) result.terminating = true;
  if (reason) result.reason = reason;
  const { message } = pod;
  if (message) result.message = message;
  if (placement?.victims) result.preempted = placement.victims.map((victim) => victim.id);
  if (notes.length) result.notes = notes;
  return result;
}

/** Listed pods, then those placed in the order of their placing, then the rest. */
function podResults({ pods, length }: FinishedRun): PodResult[] {
  const results: PodResult[] = [];
  const unplaced: PodResult[] = [];
  /** By the position of the placement. */
  const placed = new Array<PodResult | undefined>(length + 1);
  pods.forEach((pod) => {
    if (!pod.exists) return;
    const placement = placementOf(pod);
    const result = resultOf(pod, placement);
    if (placement) placed[placement.position] = result;
    else (result.phase === 'Pending' ? unplaced : results).push(result);
  });
  return results.concat(placed.filter(Boolean) as PodResult[], unplaced);
}

/** The plain-data form of a run that is at its end. */
export function simulationOf(run: FinishedRun): Simulation {
  const { verdict, reasons, steps, checks, problems } = run;
  const nodes = run.nodes
    .filter(({ present }) => present)
    .map(({ name, resolved, allocatable, requested }) => ({
      name,
      capacity: resolved.capacity,
      allocatable,
      requested,
    }));
  const simulation = {
    verdict,
    reasons,
    nodes,
    pods: podResults(run),
    scaling: [...(run.autoscaling?.actions ?? [])],
    steps,
    checks,
    problems,
    explain: (id: string) => run.explain(id),
    run,
  };
  // The run is a graph of live objects; hiding it lets the result be printed or serialised.
  return Object.defineProperty(simulation, 'run', { enumerable: false });
}

/** Plays a scenario to its end. */
export const simulate = (scenario: Scenario): Simulation => simulationOf(finish(startRun(scenario)));
