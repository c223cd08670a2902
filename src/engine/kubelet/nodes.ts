import type { Amounts } from '../../scenario/quantity.ts';
import type { Annotations, Labels, Node, NodeCondition, NodeImage, NodePool, Taint } from '../../scenario/types.ts';

/** A Node, or one node of a pool, as its kubelet would report it. */
export interface ResolvedNode {
  name: string;
  source: Node | NodePool;
  /** Its index in its pool; 0 for a Node. */
  ordinal: number;
  labels: Labels;
  annotations: Annotations | undefined;
  /** As written: those that conditions and a cordon bring are added later. */
  taints: readonly Taint[];
  conditions: readonly NodeCondition[];
  unschedulable: boolean;
  images: readonly NodeImage[];
  capacity: Amounts;
  allocatable: Amounts;
}
