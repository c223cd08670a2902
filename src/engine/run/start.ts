import { Cron } from 'croner';
import { RE2JS } from 're2js';
import { versionOf } from '../../scenario/objects.ts';
import type { Scenario } from '../../scenario/types.ts';
import { podless } from '../../scenario/without-pods.ts';
import { type NodeAutoscalerClass, startAutoscalers } from '../autoscalers/autoscaling.ts';
import { ClusterAutoscaler } from '../autoscalers/cluster-autoscaler/cluster-autoscaler.ts';
import { Karpenter } from '../autoscalers/karpenter/karpenter.ts';
import { hasClusterAutoscaler, hasKarpenter } from '../autoscalers/needed.ts';
import { releaseOf } from '../releases/index.ts';
// For its effect: the engine then knows every instance type. The page loads that only for scenarios that need it.
import '../kubelet/catalogue/index.ts';
import type { Task } from '../types.ts';
import type { FinishedRun } from './finished-run.ts';
import { type Parts, type RunCache, runWith } from './run-with.ts';
import { playStep } from './steps/play.ts';

/** Plays a scenario from the start. Throws, with a message for the user, if it passes a limit. */
export function startRun(scenario: Scenario, cache?: RunCache): Task<FinishedRun> {
  const classes: NodeAutoscalerClass[] = [];
  const outline = podless(scenario);
  if (hasKarpenter(outline)) classes.push(Karpenter);
  if (hasClusterAutoscaler(outline)) classes.push(ClusterAutoscaler);
  const autoscalers: Parts['autoscalers'] = classes.length
    ? (world) => startAutoscalers(world, scenario, classes, { Cron, RE2JS })
    : undefined;
  return runWith({ release: releaseOf(versionOf(outline)), playStep, autoscalers }, scenario, cache);
}
