// What Podfit does not model and that can change an answer: whole kinds, and parts of the kinds that it does model.
import { groupOf, type Kind, kindOf } from './kinds.ts';
import type { Unmodelled } from './types.ts';

/** How a kind that Podfit does not model could change an answer. */
export type Influence = 'pods' | 'admission' | 'devices' | 'scheduling' | 'nodes' | 'values';

/** Each completes "PyTorchJob default/train …". */
export const INFLUENCES: Readonly<Record<Influence, string>> = {
  pods: 'makes pods that Podfit cannot work out',
  admission: 'can change or refuse new pods',
  devices: 'asks for devices through dynamic resource allocation',
  scheduling: 'can hold back, group or move pods',
  nodes: 'can add or remove nodes',
  values: 'has a rule that is newer than Podfit, which was left out',
};

/** The kinds, by influence and then by API group. */
const TABLE: Record<Exclude<Influence, 'values'>, Record<string, string>> = {
  pods: {
    'apps.kruise.io': 'CloneSet StatefulSet DaemonSet UnitedDeployment BroadcastJob AdvancedCronJob',
    'apps.openshift.io': 'DeploymentConfig',
    'argoproj.io': 'Workflow CronWorkflow Application ApplicationSet',
    'batch.volcano.sh': 'Job',
    'elasticsearch.k8s.elastic.co': 'Elasticsearch',
    'flink.apache.org': 'FlinkDeployment',
    'helm.cattle.io': 'HelmChart',
    'helm.toolkit.fluxcd.io': 'HelmRelease',
    'jobset.x-k8s.io': 'JobSet',
    'kafka.strimzi.io': 'Kafka KafkaNodePool KafkaConnect',
    'keda.sh': 'ScaledJob',
    'kubeflow.org': 'PyTorchJob TFJob MPIJob XGBoostJob PaddleJob JAXJob Notebook',
    'kubevirt.io': 'VirtualMachine VirtualMachineInstance',
    'kustomize.toolkit.fluxcd.io': 'Kustomization',
    'leaderworkerset.x-k8s.io': 'LeaderWorkerSet',
    'monitoring.coreos.com': 'Prometheus PrometheusAgent Alertmanager ThanosRuler',
    'postgresql.cnpg.io': 'Cluster Pooler',
    'ray.io': 'RayCluster RayJob RayService',
    'serving.knative.dev': 'Service',
    'serving.kserve.io': 'InferenceService',
    'sparkoperator.k8s.io': 'SparkApplication ScheduledSparkApplication',
    'tekton.dev': 'PipelineRun TaskRun',
    'trainer.kubeflow.org': 'TrainJob',
  },
  admission: {
    'admissionregistration.k8s.io': 'MutatingWebhookConfiguration MutatingAdmissionPolicy',
    'apps.kruise.io': 'SidecarSet',
    'kyverno.io': 'ClusterPolicy Policy',
    'mutations.gatekeeper.sh': 'Assign ModifySet',
    'quota.openshift.io': 'ClusterResourceQuota',
  },
  devices: { 'resource.k8s.io': 'ResourceClaim ResourceClaimTemplate' },
  scheduling: {
    descheduler: 'DeschedulerPolicy',
    'kueue.x-k8s.io': 'Workload',
    'scheduling.k8s.io': 'Workload PodGroup',
    'scheduling.volcano.sh': 'PodGroup',
    'scheduling.x-k8s.io': 'PodGroup ElasticQuota',
    'storage.k8s.io': 'CSIStorageCapacity',
  },
  nodes: {
    'autoscaling.openshift.io': 'MachineAutoscaler',
    'autoscaling.x-k8s.io': 'ProvisioningRequest',
    'cloud.google.com': 'ComputeClass',
    // A NodePool is here for the API versions before v1.
    'karpenter.sh': 'Provisioner NodePool NodeOverlay',
  },
};

/** The parts, under the names that `spec.ignore` accepts. The engine raises each one where a run depends on it. */
export const FEATURES = {
  Kueue: 'a Job or pod that Kueue holds back',
  Extender: 'a scheduler extender',
  MaxUnavailableStatefulSet: 'a StatefulSet’s maxUnavailable, which depends on a feature gate',
  podFailurePolicy: 'a Job’s rules that go by exit codes',
  backoffLimitPerIndex: 'a Job’s failures, counted for each index',
  ManagedNodeGroup: 'the cap on pods that an EKS node has only in a managed node group',
  NodeGroup: 'a group of the cluster autoscaler’s with no node to copy',
  PriceExpander: 'the cluster autoscaler’s price expander',
  PriorityExpander: 'a pattern of its priority expander that is not valid',
  NodeClass: 'a Karpenter node class other than AWS’s',
  StaticCapacity: 'a Karpenter NodePool with replicas',
  ReservedCapacity: 'capacity reservations',
  'topology.k8s.aws/zone-id': 'which zone has which ID',
  startTime: 'a disruption budget’s schedule, when the time of day is not given',
  NeverSettles: 'an autoscaler that keeps adding and removing nodes',
  NodeLimit: 'nodes past Podfit’s limit',
} as const;

/** The name of a doubt. A kind's own name stands for what is missing or left out of an object of that kind. */
export type DoubtName = keyof typeof FEATURES | Kind;

const KNOWN: ReadonlyMap<string, Influence> = new Map(
  Object.entries(TABLE).flatMap(([influence, groups]) =>
    Object.entries(groups).flatMap(([group, kinds]) =>
      kinds.split(' ').map((kind): [string, Influence] => [`${group}/${kind}`, influence as Influence]),
    ),
  ),
);

export const LISTED_GROUPS: readonly string[] = Object.values(TABLE).flatMap(Object.keys);
export const LISTED_KINDS: readonly string[] = Array.from(KNOWN.keys(), (key) => key.split('/')[1]);

export const listedInfluence = ({ apiVersion, kind }: Unmodelled['of']): Influence | undefined =>
  KNOWN.get(`${groupOf(apiVersion)}/${kind}`);

/** Outside the table, a stub stands for a modelled object that lost a rule, or for what seems to be an operator's workload. */
export const influenceOf = ({ of }: Unmodelled): Influence =>
  listedInfluence(of) ?? (kindOf(of.apiVersion, of.kind) ? 'values' : 'pods');

/** As the user knows it: `PyTorchJob default/train`. */
export const unmodelledName = ({ of, metadata: { name, namespace } }: Unmodelled): string =>
  `${of.kind} ${namespace ? `${namespace}/` : ''}${name}`;
