// What `kubelet/` makes of a Node or a pool. The types are here because the cluster's state holds them.
import type { Provider } from '../scenario/kubelet-settings.ts';
import type { Amounts } from '../scenario/quantity.ts';
import type {
  Annotations,
  KubeletSettings,
  KubernetesVersion,
  Labels,
  Node,
  NodeCondition,
  NodeImage,
  NodePool,
  Reservation,
  Taint,
} from '../scenario/types.ts';
import type { WorkingLine } from './explanation-types.ts';

export type Cloud = 'aws' | 'google' | 'azure';

export interface InstanceType {
  name: string;
  cloud: Cloud;
  cpus: number;
  /** As sold. A node reports less. */
  memoryGiB: number;
  /** NVIDIA's. */
  gpus: number;
  /** Other makers' GPUs and accelerators, by resource name. */
  devices?: Amounts;
  /** Where it differs from the cloud's usual boot disk. */
  diskGiB?: number;
  arch: 'amd64' | 'arm64';
  /** On AWS, the most pods that its network interfaces have addresses for. */
  eniMaxPods?: number;
  sharedCore?: boolean;
}

export interface Preset {
  settings: KubeletSettings;
  /** Each reservation's formula, with the numbers filled in. */
  working: WorkingLine[];
  /** What `maxPods` would be capped at in an EKS managed node group. Unset if the scenario states `maxPods`. */
  managedMaxPods?: number;
}

/** Why a kubelet would not start, in its own words. */
export interface Refusal {
  /** The setting to change. */
  field: keyof KubeletSettings;
  message: string;
}

/** A machine and its kubelet. Equal nodes share one. */
export interface Kubelet {
  version: KubernetesVersion;
  /**
   * Where allocatable comes from. `observed`: the Node's status. `capacity`: a Node that lists none.
   * `reservation`. `preset`: the cloud of a pool's instance type. `defaults`: the kubelet's own.
   * `karpenter`: its estimate for a node that it launched, from the EC2NodeClass.
   */
  origin: 'observed' | 'capacity' | 'reservation' | 'preset' | 'defaults' | 'karpenter';
  /** The last one that selects the node. On an observed node it only explains the gap. */
  reservation: Reservation | undefined;
  provider: Provider | undefined;
  type: InstanceType | undefined;
  /** The preset with the Reservation's fields over it; the kubelet's defaults are not filled in. */
  settings: KubeletSettings;
  /** What the provider would set on this machine, and its formulas. */
  preset: Preset | undefined;
  capacity: Amounts;
  allocatable: Amounts;
  /** Why it would not start. If there are any, nothing is allocatable. */
  refusals: readonly Refusal[];
}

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
  /** The way from capacity to allocatable; see `breakdownOf`. */
  kubelet: Kubelet;
}
