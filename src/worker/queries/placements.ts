import type { PodState, Run, Task } from '../../engine/types.ts';
import { ANNOTATION, idOf } from '../../scenario/names.ts';
import { remember } from '../../scenario/remember.ts';
import type { Annotations, OwnerReference, Pod, Scenario, ScenarioObject } from '../../scenario/types.ts';

const RUNNING: Pod['status'] = { phase: 'Running' };

/** The listed Pod that this one is, as opposed to one that it was made from as a replacement. */
const listedAs = ({ source, id }: PodState): Pod | undefined =>
  source.kind === 'Pod' && idOf(source) === id ? source : undefined;

/**
 * The scenario with each running pod listed as a Pod on its node. The cluster is taken as it stands before the first
 * step, since the steps will play again on top of it.
 */
export function* keep(run: Run): Task<Scenario> {
  run.seek(run.settled);
  // Equal parts stay shared between the new Pods.
  const admitted = new Map<Annotations | undefined, Annotations>();
  const owners = new Map<OwnerReference, OwnerReference[]>();
  const toPod = ({ name, namespace, labels, annotations, owner, spec }: PodState, nodeName: string): Pod => ({
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: {
      name,
      namespace,
      labels,
      annotations: remember(admitted, annotations, () => ({ ...annotations, [ANNOTATION.admitted]: 'true' })),
      ...(owner && { ownerReferences: remember(owners, owner, () => [owner]) }),
    },
    spec: { ...spec, nodeName },
    status: RUNNING,
  });

  const replaced = new Map<ScenarioObject, Pod[]>();
  const added: Pod[] = [];
  for (const [index, pod] of run.pods.entries()) {
    if (index % 1000 === 0) yield { done: index, total: run.pods.length };
    if (!pod.exists) continue;
    const listed = listedAs(pod);
    const wasPlaced = listed?.spec.nodeName && listed.status?.phase;
    if (!listed) {
      if (pod.node) added.push(toPod(pod, pod.node.name));
    } else if (pod.node && !wasPlaced) replaced.set(listed, [toPod(pod, pod.node.name)]);
    else if (pod.phase === 'Gone' && listed.status?.phase !== 'Succeeded' && listed.status?.phase !== 'Failed') {
      // Preempted or evicted: left in, it would run again beside the pod that took its place.
      replaced.set(listed, []);
    }
  }
  if (added.length + replaced.size === 0) return run.scenario;
  const objects = run.scenario.objects.flatMap<ScenarioObject>((object) => replaced.get(object) ?? object);
  return { spec: run.scenario.spec, objects: objects.concat(added) };
}
