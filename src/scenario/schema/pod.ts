import * as z from 'zod';
import {
  bytes,
  head,
  labelSelector,
  labels,
  metadata,
  nodeSelector,
  nodeSelectorTerm,
  resourceList,
  templateMetadata,
} from './common.ts';
import { claimSpec } from './storage.ts';

export const taintEffect = z.enum(['NoSchedule', 'PreferNoSchedule', 'NoExecute']);
export const preemptionPolicy = z.enum(['PreemptLowerPriority', 'Never']);

export const toleration = z.object({
  key: z.string().optional(),
  operator: z.enum(['Equal', 'Exists', '']).optional(),
  value: z.string().optional(),
  effect: z.enum([...taintEffect.options, '']).optional(),
  tolerationSeconds: z.int().optional(),
});
export type Toleration = z.output<typeof toleration>;

const resources = z.object({ requests: resourceList.optional(), limits: resourceList.optional() });
export type Resources = z.output<typeof resources>;

const port = z.int().min(0).max(65535);
const container = z.object({
  name: z.string().default('main'),
  image: z.string().optional(),
  resources: resources.optional(),
  ports: z
    .array(
      z.object({
        containerPort: port.optional(),
        hostPort: port.optional(),
        hostIP: z.string().optional(),
        protocol: z.enum(['TCP', 'UDP', 'SCTP']).optional(),
      }),
    )
    .optional(),
  /** `Always` on an init container makes it a sidecar. */
  restartPolicy: z.string().optional(),
});
export type Container = z.output<typeof container>;

const weight = z.int().min(1).max(100);
export const nodeAffinity = z.object({
  requiredDuringSchedulingIgnoredDuringExecution: nodeSelector.optional(),
  preferredDuringSchedulingIgnoredDuringExecution: z
    .array(z.object({ weight, preference: nodeSelectorTerm }))
    .optional(),
});
export type NodeAffinity = z.output<typeof nodeAffinity>;

const podAffinityTerm = z.object({
  labelSelector: labelSelector.optional(),
  topologyKey: z.string(),
  namespaces: z.array(z.string()).optional(),
  namespaceSelector: labelSelector.optional(),
  matchLabelKeys: z.array(z.string()).optional(),
  mismatchLabelKeys: z.array(z.string()).optional(),
});
export type PodAffinityTerm = z.output<typeof podAffinityTerm>;

const podAffinity = z.object({
  requiredDuringSchedulingIgnoredDuringExecution: z.array(podAffinityTerm).optional(),
  preferredDuringSchedulingIgnoredDuringExecution: z.array(z.object({ weight, podAffinityTerm })).optional(),
});
export type PodAffinity = z.output<typeof podAffinity>;

export const affinity = z.object({
  nodeAffinity: nodeAffinity.optional(),
  podAffinity: podAffinity.optional(),
  podAntiAffinity: podAffinity.optional(),
});
export type Affinity = z.output<typeof affinity>;

const inclusionPolicy = z.enum(['Honor', 'Ignore']);
export const topologySpreadConstraint = z.object({
  maxSkew: z.int().min(1),
  topologyKey: z.string().min(1),
  whenUnsatisfiable: z.enum(['DoNotSchedule', 'ScheduleAnyway']),
  labelSelector: labelSelector.optional(),
  minDomains: z.int().min(1).optional(),
  nodeAffinityPolicy: inclusionPolicy.optional(),
  nodeTaintsPolicy: inclusionPolicy.optional(),
  matchLabelKeys: z.array(z.string()).optional(),
});
export type TopologySpreadConstraint = z.output<typeof topologySpreadConstraint>;

const readOnly = z.boolean().optional();
const volume = z.object({
  name: z.string(),
  persistentVolumeClaim: z.object({ claimName: z.string() }).optional(),
  ephemeral: z.object({ volumeClaimTemplate: z.object({ spec: claimSpec }) }).optional(),
  emptyDir: z.object({ medium: z.string().optional(), sizeLimit: bytes.optional() }).optional(),
  gcePersistentDisk: z.object({ pdName: z.string(), readOnly }).optional(),
  awsElasticBlockStore: z.object({ volumeID: z.string(), readOnly }).optional(),
  iscsi: z.object({ iqn: z.string(), readOnly }).optional(),
  rbd: z.object({ monitors: z.array(z.string()), pool: z.string().optional(), image: z.string(), readOnly }).optional(),
});
export type Volume = z.output<typeof volume>;

export const podSpec = z.object({
  nodeName: z.string().optional(),
  schedulerName: z.string().optional(),
  priorityClassName: z.string().optional(),
  priority: z.int().optional(),
  preemptionPolicy: preemptionPolicy.optional(),
  runtimeClassName: z.string().optional(),
  hostNetwork: z.boolean().optional(),
  initContainers: z.array(container).optional(),
  containers: z.array(container).min(1),
  resources: resources.optional(),
  overhead: resourceList.optional(),
  nodeSelector: labels.optional(),
  tolerations: z.array(toleration).optional(),
  affinity: affinity.optional(),
  topologySpreadConstraints: z.array(topologySpreadConstraint).optional(),
  volumes: z.array(volume).optional(),
  schedulingGates: z.array(z.object({ name: z.string() })).optional(),
  /** Not modelled; kept so that the pod can be flagged. */
  resourceClaims: z.array(z.object({ name: z.string() })).optional(),
});
export type PodSpec = z.output<typeof podSpec>;

export const podTemplate = z.object({ metadata: templateMetadata.optional(), spec: podSpec });
export type PodTemplate = z.output<typeof podTemplate>;

export const pod = z.object({
  ...head('v1', 'Pod'),
  metadata,
  spec: podSpec,
  status: z
    .object({
      phase: z.enum(['Pending', 'Running', 'Succeeded', 'Failed', 'Unknown']).optional(),
      startTime: z.string().optional(),
      nominatedNodeName: z.string().optional(),
    })
    .optional(),
});
export type Pod = z.output<typeof pod>;
