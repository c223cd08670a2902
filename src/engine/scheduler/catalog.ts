import type { KubernetesVersion } from '../../scenario/types.ts';

export interface PluginEntry {
  name: string;
  kind: 'filter' | 'score';
  /** Whether it runs with no configuration. */
  enabled: boolean;
  weight: number;
  summary: string;
}

const filter = (name: string, summary: string, enabled = true): PluginEntry => ({
  name,
  kind: 'filter',
  enabled,
  weight: 0,
  summary,
});
const score = (name: string, weight: number, summary: string, enabled = true): PluginEntry => ({
  name,
  kind: 'score',
  enabled,
  weight,
  summary,
});

const TAINTS = 'The pod must tolerate the node’s NoSchedule and NoExecute taints.';
const SELECTOR = 'The node must match the node selector and required node affinity.';
const PORTS = 'The pod’s host ports must be free.';
const FIT = 'The pod’s requests must fit in what is free of allocatable.';
const NAME = 'The node must be the one that the pod names.';
const DISKS = 'No pod on the node may be using the same disk.';
const VOLUME_ZONE = 'The node must be in the zone that a volume is labelled with.';
const POD_AFFINITY = 'Required pod affinity and anti-affinity must hold, that of running pods too.';
const SOFT_TAINTS = 'Prefers nodes with fewer untolerated PreferNoSchedule taints.';
const SOFT_NODE_AFFINITY = 'Prefers nodes that match preferred node affinity.';
const SOFT_POD_AFFINITY = 'Follows preferred pod affinity and anti-affinity, that of running pods too.';
const BALANCE = 'Prefers nodes whose CPU and memory would be equally full.';
const IMAGES = 'Prefers nodes that already hold the pod’s images.';

/** Each version's filters, in the order in which they run, and its scores. Small enough for the page to load. */
export const PLUGINS: Record<KubernetesVersion, readonly PluginEntry[]> = {
  '1.34': [
    filter('NodeUnschedulable', 'The node must not be cordoned.'),
    filter('NodeName', NAME),
    filter('TaintToleration', TAINTS),
    filter('NodeAffinity', SELECTOR),
    filter('NodePorts', PORTS),
    filter('NodeResourcesFit', FIT),
    filter('VolumeRestrictions', `${DISKS} A ReadWriteOncePod claim must be unused.`),
    filter('NodeVolumeLimits', 'The node must be able to attach more volumes.'),
    filter('VolumeBinding', 'The node must reach the pod’s volumes, or be able to get them.'),
    filter('VolumeZone', VOLUME_ZONE),
    filter('PodTopologySpread', 'DoNotSchedule spread constraints must hold.'),
    filter('InterPodAffinity', POD_AFFINITY),
    score('TaintToleration', 3, SOFT_TAINTS),
    score('NodeAffinity', 2, SOFT_NODE_AFFINITY),
    score('NodeResourcesFit', 1, 'Prefers emptier nodes, or fuller ones, as the strategy says.'),
    score('PodTopologySpread', 2, 'Prefers zones and nodes with fewer of the pod’s siblings.'),
    score('InterPodAffinity', 2, SOFT_POD_AFFINITY),
    score('NodeResourcesBalancedAllocation', 1, BALANCE),
    score('ImageLocality', 1, IMAGES),
  ],
  '1.9': [
    filter('CheckNodeCondition', 'The node must be ready and not cordoned. Runs whatever the Policy says.'),
    filter('GeneralPredicates', 'PodFitsResources, HostName, PodFitsHostPorts and MatchNodeSelector together.'),
    filter('PodFitsResources', FIT, false),
    filter('HostName', NAME, false),
    filter('PodFitsHostPorts', PORTS, false),
    filter('MatchNodeSelector', SELECTOR, false),
    filter('PodToleratesNodeTaints', TAINTS),
    filter('CheckNodeMemoryPressure', 'A node under memory pressure takes no BestEffort pod.'),
    filter('CheckNodeDiskPressure', 'A node under disk pressure takes no pod.'),
    filter('NoDiskConflict', DISKS),
    filter('MaxEBSVolumeCount', 'A node attaches at most 39 EBS volumes.'),
    filter('MaxGCEPDVolumeCount', 'A node attaches at most 16 GCE persistent disks.'),
    filter('MaxAzureDiskVolumeCount', 'A node attaches at most 16 Azure disks.'),
    filter('NoVolumeZoneConflict', VOLUME_ZONE),
    filter('MatchInterPodAffinity', POD_AFFINITY),
    score('LeastRequestedPriority', 1, 'Prefers emptier nodes.'),
    score('MostRequestedPriority', 1, 'Prefers fuller nodes.', false),
    score('BalancedResourceAllocation', 1, BALANCE),
    score('TaintTolerationPriority', 1, SOFT_TAINTS),
    score('NodeAffinityPriority', 1, SOFT_NODE_AFFINITY),
    score('InterPodAffinityPriority', 1, SOFT_POD_AFFINITY),
    score('SelectorSpreadPriority', 1, 'Prefers nodes and zones with fewer pods of the same Service or controller.'),
    score('NodePreferAvoidPodsPriority', 10_000, 'Avoids nodes whose annotation names the pod’s controller.'),
    score('ImageLocalityPriority', 1, IMAGES, false),
    score('ResourceLimitsPriority', 1, 'Adds a point where the pod’s CPU or memory limit would fit.', false),
  ],
};
