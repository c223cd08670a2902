import type { PodState, Run } from '../../engine/types.ts';
import { ANNOTATION, idOf } from '../../scenario/names.ts';
import { isWorkload } from '../../scenario/objects.ts';
import type { Pod } from '../../scenario/types.ts';
import { judge } from './verdicts.ts';

/** A change to a scenario's objects, as the arguments of `splice`. */
export type Splice = [start: number, removed: number, ...added: Pod[]];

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

/** The scenario's own object for this very pod, if it has one. */
const listingOf = ({ id, source }: PodState): Pod | undefined =>
  source.kind === 'Pod' && idOf(source) === id ? source : undefined;

/** Lists a pod as running on `node` from the start. */
export function pin(run: Run, { id, node }: { id: string; node: string }): Splice {
  const [pod, { objects }] = [run.pod(id), run.scenario];
  const nodeSource = run.node(node)?.resolved.source;
  if (!pod || !nodeSource) throw new Error(`${pod ? node : id} is no longer in the scenario.`);
  const late = !objects.includes(nodeSource) ? node : !objects.includes(pod.source) ? pod.name : undefined;
  if (late) throw new Error(`A pin holds from the start of the run, and ${late} comes only with a later step.`);
  const listed = listingOf(pod);
  const object = listed ?? objectOf(pod);
  const running: Pod = { ...object, spec: { ...object.spec, nodeName: node }, status: { phase: 'Running' } };
  return listed ? [objects.indexOf(listed), 1, running] : [objects.length, 0, running];
}

/** Hands a listed pod back to the scheduler. One that its workload would make anyway is simply removed. */
export function unpin(run: Run, { id }: { id: string }): Splice {
  const [pod, { objects }] = [run.pod(id), run.scenario];
  const listed = pod && listingOf(pod);
  const index = listed ? objects.indexOf(listed) : -1;
  if (!pod || !listed || index === -1) throw new Error(`${id} is not listed in the scenario.`);
  const isReplica =
    id.replace(/-\d+$/, '') === pod.workload &&
    objects.some((object) => isWorkload(object) && object.kind === pod.workloadKind && idOf(object) === pod.workload);
  if (isReplica) return [index, 1];
  const { status: _status, ...object } = listed;
  const { nodeName: _node, ...spec } = listed.spec;
  return [index, 1, { ...object, spec }];
}
