import { append } from '../engine/collections.ts';
import { findInstanceType } from '../engine/kubelet/instance-types.ts';
import { relabelled } from '../engine/kubelet/machine-labels.ts';
import { type ResolvedNode, templateNode } from '../engine/kubelet/nodes.ts';
import { isTransientTaint } from '../engine/kubelet/replacement.ts';
import { managedCapOf } from '../engine/run/managed-node-group.ts';
import { isNodeBound, reachesNewNodes, subjectOf } from '../engine/run/what-if/subjects.ts';
import type { NodeInfo } from '../engine/state/node-info.ts';
import type { NodeState, Run } from '../engine/types.ts';
import { LABEL } from '../scenario/names.ts';
import { type Amounts, listOfAmounts } from '../scenario/quantity.ts';
import type { Labels, Node, NodePool, NodeSize, Pod } from '../scenario/types.ts';
import { type NodeGroup, zoneOf } from './pools.ts';
import { sizeLabel } from './prices.ts';

/** A node to add, with copies of the DaemonSet and static pods that nothing else would make for it. */
export interface NewNode {
  node: Node;
  pods: Pod[];
}

/** Why a size cannot be tried, if it cannot. */
export function sizeProblem({ instanceType, capacity }: NodeSize): string | undefined {
  if (findInstanceType(instanceType) || (capacity?.cpu && capacity.memory)) return undefined;
  return instanceType
    ? `Podfit does not know ${instanceType}. Give its CPU and memory.`
    : 'Give an instance type, or CPU and memory.';
}

/** The pool with machines of another size. A size given by hand keeps the disk, the devices and the pod limit. */
export function resizedPool(pool: NodePool, size: NodeSize): NodePool {
  const { instanceType, capacity, price } = size;
  const { instanceType: _type, capacity: old, price: _price, ...kept } = pool.spec;
  const merged = findInstanceType(instanceType) ? capacity : { ...old, ...capacity };
  const spec = {
    ...kept,
    ...(kept.labels && { labels: relabelled(kept.labels, size) }),
    ...(instanceType && { instanceType }),
    ...(merged && { capacity: merged }),
    ...(price !== undefined && { price }),
  };
  return { ...pool, spec };
}

/** One node of the commonest size for each zone, as the autoscaler takes its template from a running node. */
function samplesOf({ nodes }: NodeGroup): NodeState[] {
  const bySize = new Map<string, NodeState[]>();
  for (const node of nodes) {
    const { cpu, memory = 0 } = node.resolved.capacity;
    append(bySize, `${cpu} ${Math.round(memory / 2 ** 30)}`, node);
  }
  const [commonest = []] = [...bySize.values()].sort((a, b) => b.length - a.length);
  const byZone = new Map<string | undefined, NodeState[]>();
  for (const node of commonest) append(byZone, zoneOf(node), node);
  const isWell = (node: NodeState): boolean => node.present && !node.taints.some(isTransientTaint);
  return [...byZone.values()].sort((a, b) => a.length - b.length).map((zone) => zone.find(isWell) ?? zone[0]);
}

/** Makes further nodes for a pool, at its own size or another, dealing them to its zones in turn. */
export class NodeMaker {
  /** Nodes whose numbers are this far apart are in the same zone. */
  readonly zones: number;
  /** For each zone, a running node that the new ones are like, if there is one. */
  readonly samples: (NodeInfo | undefined)[];
  private readonly models: { resolved: ResolvedNode; status: Node['status']; daemons: Daemon[] }[];
  private readonly taken: (name: string) => boolean;
  private readonly prefix: string;
  private readonly sizeLabel: Labels | undefined;
  private ordinal = 0;
  private made = 0;

  constructor(run: Run, pool: NodeGroup, size?: NodeSize, suffix = '') {
    const { scenario, version } = run;
    const { source } = pool;
    const reservations = scenario.objects.filter(({ kind }) => kind === 'Reservation');
    const samples = samplesOf(pool);
    const resolve = (one: NodePool, ordinal: number): ResolvedNode =>
      templateNode(size ? resizedPool(one, size) : one, reservations, version, ordinal);
    const models = source
      ? Array.from({ length: source.spec.zones?.length || 1 }, (_, zone) =>
          resolve(source, Math.max(source.spec.count, pool.nodes.length) + zone),
        )
      : samples.map(({ resolved }) => (size ? resizedNode(resolved, resolve(poolLike(resolved), 0), size) : resolved));
    this.samples = models.map((_, zone) => (samples[zone] ?? samples[0]) as NodeInfo);
    this.models = models.map(withManagedCap).map((resolved, zone) => ({
      resolved,
      status: { capacity: listOfAmounts(resolved.capacity), allocatable: listOfAmounts(resolved.allocatable) },
      daemons: unlistedDaemons(run, this.samples[zone]),
    }));
    this.zones = models.length;
    this.sizeLabel = size && sizeLabel(size);
    // Not a NodePool's next name, which it would want for itself if its count were raised.
    this.prefix = `${pool.name.replace(/[^\w.-]+/g, '-')}-new${suffix}`;
    this.taken = (name) => run.node(name) !== undefined;
  }

  get allocatable(): Amounts {
    return this.models[0].resolved.allocatable;
  }

  /** Why the kubelet of such a node would not start, if it would not. */
  get refusal(): string | undefined {
    return this.models[0].resolved.kubelet.refusals.length ? 'Its kubelet would not start.' : undefined;
  }

  /** For a step. */
  make(count: number): NewNode[] {
    return Array.from({ length: count }, () => this.next(false));
  }

  /** For the scenario's own list. A DaemonSet that is known only by its pods is gone if their nodes are. */
  makeListed(count: number): NewNode[] {
    return Array.from({ length: count }, () => this.next(true));
  }

  private next(listed: boolean): NewNode {
    const { resolved, status, daemons } = this.models[this.made++ % this.zones];
    let name: string;
    do name = `${this.prefix}-${this.ordinal++}`;
    while (this.taken(name));
    const { [LABEL.node]: _, ...labels } = resolved.labels;
    const taints = resolved.taints.filter((taint) => !isTransientTaint(taint));
    const metadata = { name, labels: { ...labels, ...this.sizeLabel, [LABEL.hostname]: name } };
    return {
      node: { apiVersion: 'v1', kind: 'Node', metadata, ...(taints.length > 0 && { spec: { taints } }), status },
      pods: daemons
        .filter(({ isMade }) => listed || !isMade)
        .map(({ pod }) => ({
          ...pod,
          metadata: { ...pod.metadata, name: `${pod.metadata.name}-${name}` },
          spec: { ...pod.spec, nodeName: name },
        })),
    };
  }
}

/** A Node states its limit on pods, and so raises no doubt later. Where EKS might cap that, it takes the lower one. */
function withManagedCap(node: ResolvedNode): ResolvedNode {
  const pods = managedCapOf(node);
  if (node.allocatable.pods <= pods) return node;
  return { ...node, capacity: { ...node.capacity, pods }, allocatable: { ...node.allocatable, pods } };
}

interface Daemon {
  /** Named for its DaemonSet, and with no node yet. */
  pod: Pod;
  /** Whether its DaemonSet would make one for a node that a step adds. */
  isMade: boolean;
}

function unlistedDaemons(run: Run, sample: NodeState | undefined): Daemon[] {
  return (sample?.pods ?? []).flatMap((pod) => {
    const { source } = pod;
    if (!isNodeBound(pod) || source.kind !== 'Pod' || subjectOf(run, pod.id)?.source.kind !== 'Pod') return [];
    const name =
      pod.workloadKind === 'DaemonSet'
        ? pod.workload.slice(pod.namespace.length + 1)
        : pod.name.replace(`-${sample?.name}`, '');
    const { affinity: _, ...spec } = source.spec;
    const copy: Pod = { ...source, metadata: { ...source.metadata, name }, spec, status: { phase: 'Running' } };
    return { pod: copy, isMade: reachesNewNodes(pod) };
  });
}

/** A pool that the same Reservations select as the Node. */
const poolLike = ({ labels, capacity }: ResolvedNode): NodePool => ({
  apiVersion: 'podfit/v1',
  kind: 'NodePool',
  metadata: { name: labels[LABEL.pool] ?? 'new' },
  spec: { count: 0, labels, capacity: listOfAmounts(capacity) },
});

const resizedNode = (node: ResolvedNode, machine: ResolvedNode, size: NodeSize): ResolvedNode => ({
  ...machine,
  labels: {
    ...(size.instanceType && { [LABEL.instanceType]: size.instanceType, [LABEL.arch]: machine.labels[LABEL.arch] }),
    ...relabelled(node.labels, size),
  },
  taints: node.taints,
});

export const objectsOf = (nodes: readonly NewNode[]): (Node | Pod)[] =>
  nodes.flatMap(({ node, pods }) => [node, ...pods]);
