import type { Cluster } from '../../cluster/cluster.ts';
import type { NodeInfo } from '../../cluster/node-info.ts';
import type { Template } from '../../cluster/template.ts';
import type { Claim } from '../../cluster/volumes.ts';
import type { PluginFactory, PreFilterResult } from '../framework.ts';
import { NodeFilter, type NodeRule } from '../node-filter.ts';

/** Rejects the pod for its first claim in the given state. */
export function rejectClaim(
  { claims }: Template,
  state: Claim['state'],
  reason: (claim: Claim) => string,
  problem: string,
): PreFilterResult | undefined {
  const claim = claims.length ? claims.find((one) => one.state === state) : undefined;
  return claim && { rejection: { reason: reason(claim), cause: 'volume', detail: `claim ${claim.name} ${problem}` } };
}

const notFound = ({ name }: Claim): string => `persistentvolumeclaim "${name}" not found`;
const beingDeleted = ({ name }: Claim): string => `persistentvolumeclaim "${name}" is being deleted`;
const unbound = (): string => 'pod has unbound immediate PersistentVolumeClaims';

export const missingClaim = (template: Template): PreFilterResult | undefined =>
  rejectClaim(template, 'missing', notFound, 'is not in the scenario');

export const deletedClaim = (template: Template): PreFilterResult | undefined =>
  rejectClaim(template, 'deleted', beingDeleted, 'is being deleted');

/** Fails nodes that cannot reach one of the claims' volumes. */
export function reachRule({ volumes }: Cluster, claims: readonly Claim[], reason: string): NodeRule {
  const unreachable = (node: NodeInfo): Claim | undefined =>
    claims.find((claim) => volumes.reach(claim)?.matches(node) === false);
  return {
    reason,
    cause: 'volume',
    // Another pod landing elsewhere may bind a shared claim.
    local: claims.every(({ state }) => state === 'bound'),
    fails: (node) => unreachable(node) !== undefined,
    detail(node) {
      const claim = unreachable(node);
      return claim ? `the volume of ${claim.name} ${volumes.reach(claim)?.mismatches(node).join(' and ')}` : '';
    },
  };
}

function bindRule(cluster: Cluster, claims: readonly Claim[]): NodeRule {
  const { volumes } = cluster;
  let [generation, wanted] = [cluster.generation, volumes.wanted(claims)];
  const unmatched = (node: NodeInfo): number => {
    if (generation !== cluster.generation) [generation, wanted] = [cluster.generation, volumes.wanted(claims)];
    return wanted.size ? volumes.match(wanted, node).indexOf(undefined) : -1;
  };
  return {
    reason: "node(s) didn't find available persistent volumes to bind",
    cause: 'volume',
    local: false,
    fails: (node) => unmatched(node) >= 0,
    detail(node) {
      const index = unmatched(node);
      return `no volume can be bound or provisioned here for claim ${[...wanted.keys()][index].name}`;
    },
  };
}

export const volumeBinding: PluginFactory = (cluster) => ({
  preFilter: (template) =>
    missingClaim(template) ??
    deletedClaim(template) ??
    rejectClaim(template, 'immediate', unbound, 'is not bound, and its StorageClass does not wait for a pod'),
  filters({ claims }) {
    if (claims.length === 0) return undefined;
    const rules = [reachRule(cluster, claims, "node(s) didn't match PersistentVolume's node affinity")];
    if (claims.some(({ state }) => state === 'delayed')) rules.push(bindRule(cluster, claims));
    return [new NodeFilter(cluster.nodes, ...rules)];
  },
});
