const SCHEDULING = 'concepts/scheduling-eviction';
const RESERVE = 'tasks/administer-cluster/reserve-compute-resources/';
const RESOURCES = 'concepts/configuration/manage-resources-containers/';

/** Terms of art: one sentence each, and a path under kubernetes.io/docs. */
export const GLOSSARY = {
  affinity: [
    'A rule that draws a pod to nodes with certain labels, or towards or away from other pods.',
    `${SCHEDULING}/assign-pod-node/`,
  ],
  allocatable: [
    'What a node offers to pods: its capacity less the reservations and the hard eviction threshold.',
    `${RESERVE}#node-allocatable`,
  ],
  capacity: [
    'All that the machine has, before anything is set aside for the system.',
    'reference/node/node-status/#capacity',
  ],
  cordon: [
    'A mark that keeps new pods off a node and leaves its running pods alone.',
    'concepts/architecture/nodes/#manual-node-administration',
  ],
  DaemonSet: ['A workload that runs one pod on every node that it can.', 'concepts/workloads/controllers/daemonset/'],
  'disruption budget': [
    'A limit on how many of a workload’s pods may be taken down on purpose at once.',
    'concepts/workloads/pods/disruptions/',
  ],
  drain: [
    'Cordoning a node and then evicting its pods, as far as their disruption budgets allow.',
    'tasks/administer-cluster/safely-drain-node/',
  ],
  'eviction threshold': [
    'The margin of memory or disk below which the kubelet starts to evict pods.',
    `${SCHEDULING}/node-pressure-eviction/`,
  ],
  filter: [
    'A rule that a node must pass to be considered for a pod at all.',
    `${SCHEDULING}/kube-scheduler/#kube-scheduler-implementation`,
  ],
  'kube-reserved': [
    'What is set aside on a node for the kubelet and the container runtime.',
    `${RESERVE}#kube-reserved`,
  ],
  limit: [
    'The most that a container may use; it is enforced on the node and plays no part in fitting.',
    `${RESOURCES}#requests-and-limits`,
  ],
  Pending: [
    'The phase of a pod that exists but is not yet running, here because no node has taken it.',
    'concepts/workloads/pods/pod-lifecycle/#pod-phase',
  ],
  preemption: [
    'Removing pods of lower priority from a node so that a Pending pod fits there.',
    `${SCHEDULING}/pod-priority-preemption/#preemption`,
  ],
  pressure: [
    'A condition that a node reports when it runs low on memory, disk or process ids.',
    `${SCHEDULING}/node-pressure-eviction/#node-conditions`,
  ],
  priority: [
    'A number that sets a pod’s place in the queue and which pods it may preempt.',
    `${SCHEDULING}/pod-priority-preemption/`,
  ],
  'QoS class': [
    'Guaranteed, Burstable or BestEffort, according to how a pod’s requests compare with its limits.',
    'concepts/workloads/pods/pod-qos/',
  ],
  request: [
    'What a pod books on its node; the scheduler counts this, never what the pod really uses.',
    `${RESOURCES}#requests-and-limits`,
  ],
  score: [
    'Each plugin marks the nodes that passed the filters, and the highest weighted sum gets the pod.',
    'reference/scheduling/config/#scheduling-plugins',
  ],
  sampling: [
    'In a large cluster the scheduler stops looking once it has found enough nodes that fit.',
    `${SCHEDULING}/scheduler-perf-tuning/`,
  ],
  'system-reserved': [
    'What is set aside on a node for the operating system and its daemons.',
    `${RESERVE}#system-reserved`,
  ],
  taint: [
    'A mark on a node that repels every pod without a matching toleration.',
    `${SCHEDULING}/taint-and-toleration/`,
  ],
  toleration: [
    'A pod’s permission to run on a node despite a taint; it does not draw the pod there.',
    `${SCHEDULING}/taint-and-toleration/`,
  ],
  'topology spread': [
    'A rule that keeps a group of pods even across zones, nodes or other domains.',
    `${SCHEDULING}/topology-spread-constraints/`,
  ],
} as const satisfies Record<string, readonly [sentence: string, path: string]>;

export type TermName = keyof typeof GLOSSARY;
