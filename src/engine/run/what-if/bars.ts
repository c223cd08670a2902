import type { Failure } from '../../explanation-types.ts';
import { UNRESOLVABLE } from '../../framework/plugin.ts';
import type { NodeInfo } from '../../state/node-info.ts';
import type { PodInfo } from '../../state/pod-info.ts';
import type { Template } from '../../state/template.ts';
import type { NodeState, PodState, Run } from '../../types.ts';
import { nextTemplate, type Subject } from './subjects.ts';
import { worldOf } from './world-of.ts';

/** What keeps a pod off a node however empty it is: a taint, a selector, a volume, or the node's size. */
export interface Bar extends Pick<Failure, 'cause'> {
  /** Of a node that is too small, the resource. */
  resource?: string;
  /** Working this out takes far longer than finding the bar. */
  detail(): string;
}

export type Bars = (node: NodeState) => Bar | undefined;

function barsOfTemplate(run: Run, template: Template): Bars {
  const { rejection, filters } = worldOf(run).loop.scheduler.planOf(template);
  if (rejection) return () => ({ cause: rejection.cause, detail: () => rejection.detail });
  const local = filters.map(({ filter }) => filter).filter((filter) => filter.local);
  const requests = Object.entries(template.demand.requests);
  // All of one filter's failures have the same cause.
  const causes = new Map<unknown, Failure['cause']>();
  return (given) => {
    const node = given as NodeInfo;
    let small: Bar | undefined;
    for (const filter of local) {
      const code = filter.check(node.index);
      if (code === 0) continue;
      const describe = (): Omit<Failure, 'plugin' | 'reported'> => filter.describe(node, code)[0];
      const cause = causes.get(filter) ?? describe().cause;
      causes.set(filter, cause);
      const detail = (): string => describe().detail;
      if (cause !== 'capacity' && code & UNRESOLVABLE) return { cause, detail };
      const [resource] =
        (cause === 'capacity' && requests.find(([name, amount]) => amount > (node.allocatable[name] ?? 0))) || [];
      if (resource) small = { cause, resource, detail };
    }
    return small;
  };
}

/** For the pod that the workload would make next, which is given too. */
export function barsOfNext(run: Run, subject: Subject): Pick<PodState, 'spec' | 'requests'> & { barOn: Bars } {
  const template = nextTemplate(run, subject);
  return { spec: template.spec, requests: template.demand.requests, barOn: barsOfTemplate(run, template) };
}

/** Valid until the run next changes. */
export const barsOf = (run: Run, pod: PodState): Bars => barsOfTemplate(run, (pod as PodInfo).template);

/** The nodes that would take the pod now if they had the resources free. */
export function nodesLackingOnlyRoom(run: Run, pod: PodState): NodeState[] {
  const failures = run.failures(pod.id);
  return run.nodes.filter((node, place) => node.present && failures[place].every(({ shortfall }) => shortfall));
}
