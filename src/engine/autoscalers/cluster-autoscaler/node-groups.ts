// Which nodes belong to which group, and what a new node of a group would be.

import { belongsTo, type GroupSpec } from '../../../scenario/node-groups.ts';
import type { Taint } from '../../../scenario/types.ts';
import type { ResolvedNode } from '../../kubelet/nodes.ts';
import { freshCopy } from '../../kubelet/replacement.ts';
import type { NodeInfo } from '../../state/node-info.ts';
import { isReady, zoneOf } from '../nodes.ts';
import { MAX_UNREADY_SHARE, OK_UNREADY_COUNT } from './settings.ts';

export { type GroupSpec, groupSpecs, type Priorities, prioritiesOf } from '../../../scenario/node-groups.ts';

export const TO_BE_DELETED: Taint = { key: 'ToBeDeletedByClusterAutoscaler', effect: 'NoSchedule' };
export const DELETION_CANDIDATE: Taint = { key: 'DeletionCandidateOfClusterAutoscaler', effect: 'PreferNoSchedule' };

export interface Group extends GroupSpec {
  /** Those that are present. */
  nodes: NodeInfo[];
  /** Whether it has ever had one. Upstream remembers what the last was like. */
  hadNodes: boolean;
  /** A fresh node for each of its zones; none if nothing shows what its nodes are like. */
  models: ResolvedNode[];
}

/** `poolNodes` are the nodes that the scenario's NodePools would gain next, one for each pool and zone. */
export function groupsOf(
  specs: readonly GroupSpec[],
  nodes: readonly NodeInfo[],
  poolNodes: readonly ResolvedNode[],
): Group[] {
  const members = specs.map((): NodeInfo[] => []);
  for (const node of nodes) members[specs.findIndex((spec) => belongsTo(spec, node))]?.push(node);
  return specs.map((spec, at) => {
    const present = members[at].filter((node) => node.present);
    const sound = present.filter((node) => isReady(node) && !node.unschedulable);
    const fromPools = poolNodes.filter((node) => specs.find((one) => belongsTo(one, node)) === spec);
    const byZone = new Map<string | undefined, ResolvedNode>();
    for (const node of [...fromPools, ...[...sound, ...members[at]].map(({ resolved }) => resolved)]) {
      if (!byZone.has(zoneOf(node)))
        byZone.set(zoneOf(node), { ...freshCopy(node, 'template'), annotations: undefined });
    }
    return { ...spec, nodes: present, hadNodes: members[at].length > 0, models: [...byZone.values()] };
  });
}

/** The autoscaler does nothing for a group, or at all, while too many of these nodes are not Ready. */
export function isHealthy(nodes: readonly NodeInfo[]): boolean {
  const unready = nodes.filter((node) => !isReady(node)).length;
  return unready <= OK_UNREADY_COUNT || unready <= MAX_UNREADY_SHARE * nodes.length;
}
