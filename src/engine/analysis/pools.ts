import { LABEL } from '../../scenario/names.ts';
import { formatLabels, hasLabels, labelOf } from '../../scenario/selectors.ts';
import type { Labels, NodePool, Review } from '../../scenario/types.ts';
import type { NodeInfo } from '../cluster/node-info.ts';
import { remember } from '../collections.ts';
import type { FinishedRun } from '../finished-run.ts';

const CONTROL_PLANE = 'node-role.kubernetes.io/control-plane';

/** The first of these that a Node has names its pool. */
const POOL_LABELS = [
  CONTROL_PLANE,
  LABEL.pool,
  'eks.amazonaws.com/nodegroup',
  'alpha.eksctl.io/nodegroup-name',
  'karpenter.sh/nodepool',
  'cloud.google.com/gke-nodepool',
  'kubernetes.azure.com/agentpool',
  'agentpool',
  'kops.k8s.io/instancegroup',
  'doks.digitalocean.com/node-pool',
  'nodepool',
  'pool',
  LABEL.instanceType,
];

/** A NodePool, or Nodes that their labels show to be one pool. */
export interface Pool {
  name: string;
  /** The labels that make a node one of them; none for the Nodes that are in no pool. */
  selector: Labels;
  source: NodePool | undefined;
  /** With those that have failed. */
  nodes: NodeInfo[];
}

function selectorOf(labels: Labels): Labels {
  const key = POOL_LABELS.find((one) => labelOf(labels, one) !== undefined);
  return key ? { [key]: labels[key] } : {};
}

/** NodePools in document order, empty ones too, then the pools of Nodes. */
export function poolsOf({ scenario, nodes }: FinishedRun): Pool[] {
  const pools = new Map<string, Pool>();
  const names = new Set<string>();
  function poolFor(selector: Labels, source?: NodePool): Pool {
    return remember(pools, formatLabels(selector), (key) => {
      const plain = CONTROL_PLANE in selector ? 'control-plane' : Object.values(selector)[0] || 'nodes';
      const name = names.has(plain) ? key || 'other nodes' : plain;
      names.add(name);
      return { name, selector, source, nodes: [] };
    });
  }
  const declared = (pool: NodePool): Pool => poolFor({ [LABEL.pool]: pool.metadata.name }, pool);
  for (const object of scenario.objects) if (object.kind === 'NodePool') declared(object);
  for (const node of nodes) {
    const { source } = node.resolved;
    (source.kind === 'NodePool' ? declared(source) : poolFor(selectorOf(node.labels))).nodes.push(node);
  }
  return [...pools.values()];
}

export const isControlPlane = ({ selector }: Pool): boolean => CONTROL_PLANE in selector;

/** The pool that the review's settings name, or else the largest. */
export function chosenPool(pools: readonly Pool[], { nodes }: Review = {}): Pool | undefined {
  const named = nodes && pools.find(({ selector }) => formatLabels(selector) === formatLabels(nodes));
  const size = (pool: Pool): number => (isControlPlane(pool) ? -1 : pool.nodes.length);
  return named ?? pools.toSorted((a, b) => size(b) - size(a))[0];
}

export const zoneLabelOf = ({ labels }: { labels: Labels }): Labels | undefined => {
  const key = [LABEL.zone, LABEL.betaZone].find((one) => labelOf(labels, one) !== undefined);
  return key ? { [key]: labels[key] } : undefined;
};

export const zoneOf = (node: { labels: Labels }): string | undefined => Object.values(zoneLabelOf(node) ?? {})[0];

export function priceOf({ labels, resolved: { source } }: NodeInfo, { prices = [] }: Review = {}): number | undefined {
  if (source.kind === 'NodePool' && source.spec.price !== undefined) return source.spec.price;
  const breadth = ({ nodes }: { nodes: Labels }): number => Object.keys(nodes).length;
  return prices.filter(({ nodes }) => hasLabels(labels, nodes)).sort((a, b) => breadth(b) - breadth(a))[0]?.price;
}

/** Undefined unless every node has a price: a part of the bill would pass for the whole. */
export function costOf(nodes: readonly NodeInfo[], review: Review | undefined): number | undefined {
  const prices = nodes.map((node) => priceOf(node, review));
  const known = prices.filter((price) => price !== undefined);
  return known.length === prices.length ? known.reduce((sum, price) => sum + price, 0) : undefined;
}
