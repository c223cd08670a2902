import * as z from 'zod';
import { count, head, labelSelector, metadata, nodeSelector, resourceList } from './common.ts';

const accessModes = z.array(z.enum(['ReadWriteOnce', 'ReadOnlyMany', 'ReadWriteMany', 'ReadWriteOncePod'])).optional();
const volumeMode = z.enum(['Filesystem', 'Block']).optional();

export const claimSpec = z.object({
  accessModes,
  storageClassName: z.string().optional(),
  volumeName: z.string().optional(),
  volumeMode,
  selector: labelSelector.optional(),
  resources: z.object({ requests: resourceList.optional() }).optional(),
});
export type ClaimSpec = z.output<typeof claimSpec>;

export const persistentVolumeClaim = z.object({ ...head('v1', 'PersistentVolumeClaim'), metadata, spec: claimSpec });
export type PersistentVolumeClaim = z.output<typeof persistentVolumeClaim>;

export const persistentVolume = z.object({
  ...head('v1', 'PersistentVolume'),
  metadata,
  spec: z.object({
    accessModes,
    storageClassName: z.string().optional(),
    volumeMode,
    capacity: resourceList.optional(),
    claimRef: z.object({ namespace: z.string().optional(), name: z.string() }).optional(),
    nodeAffinity: z.object({ required: nodeSelector.optional() }).optional(),
    csi: z.object({ driver: z.string() }).optional(),
    // In-tree disks count against the attach limit of the CSI driver that replaced them.
    awsElasticBlockStore: z.object({}).optional(),
    gcePersistentDisk: z.object({}).optional(),
    azureDisk: z.object({}).optional(),
  }),
  status: z.object({ phase: z.string().optional() }).optional(),
});
export type PersistentVolume = z.output<typeof persistentVolume>;

export const storageClass = z.object({
  ...head('storage.k8s.io/v1', 'StorageClass'),
  metadata,
  provisioner: z.string(),
  volumeBindingMode: z.enum(['Immediate', 'WaitForFirstConsumer']).optional(),
  allowedTopologies: z
    .array(z.object({ matchLabelExpressions: z.array(z.object({ key: z.string(), values: z.array(z.string()) })) }))
    .optional(),
});
export type StorageClass = z.output<typeof storageClass>;

export const csiNode = z.object({
  ...head('storage.k8s.io/v1', 'CSINode'),
  metadata,
  spec: z.object({
    drivers: z
      .array(z.object({ name: z.string(), allocatable: z.object({ count: count.optional() }).optional() }))
      .default([]),
  }),
});
export type CSINode = z.output<typeof csiNode>;
