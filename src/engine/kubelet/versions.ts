import { ENFORCEMENTS, type Enforcement } from '../../scenario/kubelet-settings.ts';
import { LABEL } from '../../scenario/names.ts';
import type { KubeletSettings, KubernetesVersion } from '../../scenario/types.ts';

/** Everything in which the two kubelets differ. */
export interface KubeletProfile {
  /** Labels that it sets beside their modern twins. */
  betaLabels: Readonly<Record<string, string>>;
  defaultEvictionHard: Readonly<Record<string, string>>;
  /** Threshold values that turn a signal off. */
  disabling: readonly string[];
  missingSettings: readonly (keyof KubeletSettings)[];
  enforcements: readonly Enforcement[];
  maxShares: number;
  cgroupV2: boolean;
  /** Whether init containers and pod-level resources count towards the QoS class and the pod's cgroup. */
  wholePod: boolean;
  hugePagesInQos: boolean;
  guaranteedOomScore: number;
  /** Whether priority ranks victims, spares critical pods and lowers their oom_score_adj. */
  priority: boolean;
  /** Whether a pod is evicted for passing its own ephemeral-storage limit. */
  storageLimits: boolean;
  /** Whether admission under memory pressure looks at other conditions and at tolerations. */
  strictAdmission: boolean;
  /** Whether an eviction's message names the threshold and the container. */
  detailedEvictions: boolean;
  rejection(conditions: string): string;
}

const PLATFORM_LABELS = { [LABEL.os]: 'beta.kubernetes.io/os', [LABEL.arch]: 'beta.kubernetes.io/arch' };
const EVICTION_HARD = {
  'memory.available': '100Mi',
  'nodefs.available': '10%',
  'nodefs.inodesFree': '5%',
  'imagefs.available': '15%',
};

export const KUBELETS: Record<KubernetesVersion, KubeletProfile> = {
  '1.34': {
    betaLabels: PLATFORM_LABELS,
    defaultEvictionHard: { ...EVICTION_HARD, 'imagefs.inodesFree': '5%' },
    disabling: ['0%', '100%'],
    missingSettings: [],
    enforcements: ENFORCEMENTS,
    maxShares: 262_144,
    cgroupV2: true,
    wholePod: true,
    hugePagesInQos: false,
    guaranteedOomScore: -997,
    priority: true,
    storageLimits: true,
    strictAdmission: true,
    detailedEvictions: true,
    rejection: (conditions) => `The node had condition: [${conditions}]. `,
  },
  '1.9': {
    betaLabels: {
      ...PLATFORM_LABELS,
      [LABEL.zone]: LABEL.betaZone,
      [LABEL.region]: LABEL.betaRegion,
      [LABEL.instanceType]: 'beta.kubernetes.io/instance-type',
    },
    defaultEvictionHard: EVICTION_HARD,
    disabling: [],
    missingSettings: ['reservedSystemCPUs', 'mergeDefaultEvictionSettings'],
    enforcements: ['pods', 'system-reserved', 'kube-reserved'],
    maxShares: Number.POSITIVE_INFINITY,
    cgroupV2: false,
    wholePod: false,
    hugePagesInQos: true,
    guaranteedOomScore: -998,
    priority: false,
    storageLimits: false,
    strictAdmission: false,
    detailedEvictions: false,
    rejection: (conditions) => `The node was low on resource: [${conditions}].`,
  },
};
