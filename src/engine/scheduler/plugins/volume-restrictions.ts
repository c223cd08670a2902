import type { Volume } from '../../../scenario/types.ts';
import type { NodeInfo } from '../../cluster/node-info.ts';
import type { Template } from '../../cluster/template.ts';
import { NONE } from '../../collections.ts';
import type { Filter, PluginFactory } from '../framework.ts';
import { NodeFilter } from '../node-filter.ts';
import { missingClaim } from './volume-binding.ts';

const bothReadOnly = (a: { readOnly?: boolean }, b: { readOnly?: boolean }): boolean =>
  Boolean(a.readOnly && b.readOnly);

function conflicts({ gcePersistentDisk: gce, awsElasticBlockStore: ebs, iscsi, rbd }: Volume, other: Volume): boolean {
  if (gce) return gce.pdName === other.gcePersistentDisk?.pdName && !bothReadOnly(gce, other.gcePersistentDisk);
  if (ebs) return ebs.volumeID === other.awsElasticBlockStore?.volumeID;
  if (iscsi) return iscsi.iqn === other.iscsi?.iqn && !bothReadOnly(iscsi, other.iscsi);
  if (!rbd || rbd.image !== other.rbd?.image || (rbd.pool ?? 'rbd') !== (other.rbd.pool ?? 'rbd')) return false;
  return rbd.monitors.some((monitor) => other.rbd?.monitors.includes(monitor)) && !bothReadOnly(rbd, other.rbd);
}

const diskFilters = (nodes: readonly NodeInfo[], { spec }: Template, reason: string): Filter[] =>
  (spec.volumes ?? NONE)
    .filter((volume) => volume.gcePersistentDisk || volume.awsElasticBlockStore || volume.iscsi || volume.rbd)
    .map(
      (volume) =>
        new NodeFilter(nodes, {
          reason,
          cause: 'volume',
          resolvable: true,
          fails: ({ pods }) => pods.some((pod) => pod.spec.volumes?.some((other) => conflicts(volume, other))),
          detail: () => `another pod here uses the disk of volume ${volume.name}`,
        }),
    );

const exclusiveClaimFilters = (nodes: readonly NodeInfo[], { claims }: Template): Filter[] =>
  claims
    .filter(({ spec }) => spec.accessModes?.includes('ReadWriteOncePod'))
    .map(
      (claim) =>
        new NodeFilter(nodes, {
          reason:
            'node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode already in-use by another pod',
          cause: 'volume',
          resolvable: true,
          local: false,
          fails: () => claim.users > 0,
          detail: () => `claim ${claim.name} is ReadWriteOncePod and in use`,
        }),
    );

export const volumeRestrictions: PluginFactory = ({ nodes }) => ({
  preFilter: missingClaim,
  filters: (template) =>
    template.spec.volumes && [
      ...diskFilters(nodes, template, 'node(s) had no available disk'),
      ...exclusiveClaimFilters(nodes, template),
    ],
});

export const noDiskConflict: PluginFactory = ({ nodes }) => ({
  filters: (template) => template.spec.volumes && diskFilters(nodes, template, 'NoDiskConflict'),
});
