// --balance-similar-node-groups: a scale-up is shared among groups whose nodes differ only in their zone.

import { LABEL } from '../../../scenario/names.ts';
import type { Amounts } from '../../../scenario/quantity.ts';
import type { Group } from './node-groups.ts';
import { type NodeTemplate, podsOn } from './node-template.ts';

const MAX_MEMORY_DIFFERENCE = 0.015;
const MAX_ALLOCATABLE_DIFFERENCE = 0.05;

/** Those that upstream ignores on any cloud, or on the cloud that sets them. */
const IGNORED_LABELS = new Set<string>([
  LABEL.hostname,
  LABEL.zone,
  LABEL.region,
  LABEL.betaZone,
  LABEL.betaRegion,
  LABEL.pool,
  'beta.kubernetes.io/fluentd-ds-ready',
  'kops.k8s.io/instancegroup',
  'alpha.eksctl.io/instance-id',
  'alpha.eksctl.io/nodegroup-name',
  'eks.amazonaws.com/nodegroup',
  'k8s.amazonaws.com/eniConfig',
  'lifecycle',
  'topology.ebs.csi.aws.com/zone',
  'topology.k8s.aws/zone-id',
  'topology.gke.io/zone',
  'topology.disk.csi.azure.com/zone',
  'agentpool',
  'kubernetes.azure.com/agentpool',
]);

const keysOf = (a: object, b: object): string[] => Object.keys({ ...a, ...b });

const within = (a: Amounts, b: Amounts, ratio: (resource: string) => number): boolean =>
  keysOf(a, b).every((name) => Math.abs(a[name] - b[name]) <= Math.max(a[name], b[name]) * ratio(name));

function freeOn(template: NodeTemplate): Amounts {
  const free = (name: string): number =>
    podsOn(template).reduce(
      (left, { demand }) => left - (demand.requests[name] ?? 0),
      template.node.allocatable[name] ?? 0,
    );
  return { cpu: free('cpu'), memory: free('memory') };
}

export const areSimilar = (a: NodeTemplate, b: NodeTemplate): boolean =>
  within(a.node.capacity, b.node.capacity, (name) => (name === 'memory' ? MAX_MEMORY_DIFFERENCE : 0)) &&
  within(a.node.allocatable, b.node.allocatable, () => MAX_ALLOCATABLE_DIFFERENCE) &&
  within(freeOn(a), freeOn(b), () => MAX_ALLOCATABLE_DIFFERENCE) &&
  keysOf(a.node.labels, b.node.labels).every(
    (key) => IGNORED_LABELS.has(key) || a.node.labels[key] === b.node.labels[key],
  );

export const roomIn = ({ max, nodes }: Group): number => Math.max(0, max - nodes.length);

/** The group of each new node: always the smallest that has room. */
export function balance(groups: readonly Group[], count: number): Group[] {
  const sizes = groups.map((group) => ({ group, size: group.nodes.length })).sort((a, b) => a.size - b.size);
  const dealt: Group[] = [];
  while (dealt.length < count) {
    const open = sizes.filter(({ group, size }) => size < group.max);
    if (open.length === 0) break;
    const smallest = open.reduce((best, one) => (one.size < best.size ? one : best));
    smallest.size++;
    dealt.push(smallest.group);
  }
  return dealt;
}
