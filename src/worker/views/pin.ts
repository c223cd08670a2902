import type { PodState, Run } from '../../engine/types.ts';
import { ANNOTATION, idOf } from '../../scenario/names.ts';
import type { Pod } from '../../scenario/types.ts';
import { judge } from './verdicts.ts';

/** How many nodes would take the pod as they stand. */
export function openNodes(run: Run, { id }: { id: string }): number {
  const verdictOf = judge(run, { pod: id, carried: true });
  return run.nodes.filter(({ name, present }) => present && verdictOf(name)?.kind === 'open').length;
}

/** The Pod that the API server would hold for a replica. */
function objectOf({ name, namespace, labels, annotations, owner, spec }: PodState): Pod {
  const metadata = { name, namespace, labels, annotations: { ...annotations, [ANNOTATION.admitted]: 'true' } };
  return {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: owner ? { ...metadata, ownerReferences: [owner] } : metadata,
    spec,
  };
}

/** The object that lists a pod as running on `node`, and the index of the one that it replaces, or -1. */
export function pinned(run: Run, { id, node }: { id: string; node: string }): { object: Pod; replaces: number } {
  const pod = run.pod(id);
  if (!pod) throw new Error(`${id} is no longer in the scenario.`);
  const { source } = pod;
  const listed = source.kind === 'Pod' && idOf(source) === id ? source : undefined;
  const object = listed ?? objectOf(pod);
  return {
    object: { ...object, spec: { ...object.spec, nodeName: node }, status: { phase: 'Running' } },
    replaces: listed ? run.scenario.objects.indexOf(listed) : -1,
  };
}
