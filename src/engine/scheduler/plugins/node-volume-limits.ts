import type { Cluster } from '../../cluster/cluster.ts';
import type { NodeInfo } from '../../cluster/node-info.ts';
import type { Template } from '../../cluster/template.ts';
import type { Claim } from '../../cluster/volumes.ts';
import { NONE, plural } from '../../collections.ts';
import type { Filter, PluginFactory } from '../framework.ts';
import { NodeFilter } from '../node-filter.ts';

export const DRIVER = { ebs: 'ebs.csi.aws.com', gce: 'pd.csi.storage.gke.io', azure: 'disk.csi.azure.com' } as const;

const MIGRATED = new Map<string, string>([
  ['kubernetes.io/aws-ebs', DRIVER.ebs],
  ['kubernetes.io/gce-pd', DRIVER.gce],
  ['kubernetes.io/azure-disk', DRIVER.azure],
]);

function driverOf({ volume, storageClass }: Claim): string | undefined {
  if (!volume) return storageClass && (MIGRATED.get(storageClass.provisioner) ?? storageClass.provisioner);
  const { csi, awsElasticBlockStore, gcePersistentDisk, azureDisk } = volume.source.spec;
  return (
    csi?.driver ??
    (awsElasticBlockStore && DRIVER.ebs) ??
    (gcePersistentDisk && DRIVER.gce) ??
    (azureDisk && DRIVER.azure)
  );
}

/** Calls `visit` with the driver and the id of each volume that such a pod attaches. */
function forEachAttachment({ claims, spec }: Template, visit: (driver: string, id: string) => void): void {
  for (const claim of claims) {
    const driver = driverOf(claim);
    if (driver) visit(driver, claim.id);
  }
  for (const { awsElasticBlockStore, gcePersistentDisk } of spec.volumes ?? NONE) {
    if (awsElasticBlockStore) visit(DRIVER.ebs, awsElasticBlockStore.volumeID);
    if (gcePersistentDisk) visit(DRIVER.gce, gcePersistentDisk.pdName);
  }
}

type Limit = (node: NodeInfo, driver: string) => number | undefined;

function limitFilters({ nodes }: Cluster, template: Template, reason: string, limitOf: Limit): Filter[] {
  const drivers = new Set<string>();
  forEachAttachment(template, (driver) => drivers.add(driver));
  const ids = new Set<string>();
  return [...drivers].map((driver) => {
    const collect = (its: string, id: string): void => {
      if (its === driver) ids.add(id);
    };
    const attached = ({ pods }: NodeInfo): number => {
      ids.clear();
      for (const pod of pods) if (pod.spec.volumes) forEachAttachment(pod.template, collect);
      return ids.size;
    };
    return new NodeFilter(nodes, {
      reason,
      cause: 'capacity',
      resolvable: true,
      fails(node) {
        const limit = limitOf(node, driver);
        if (limit === undefined) return false;
        const before = attached(node);
        forEachAttachment(template, collect);
        return ids.size > before && ids.size > limit;
      },
      detail: (node) =>
        `${plural(attached(node), 'volume')} of ${driver} attached, of at most ${limitOf(node, driver)}`,
    });
  });
}

export const nodeVolumeLimits: PluginFactory = (cluster) => {
  const { csiNodes } = cluster.volumes;
  const limitOf: Limit = (node, driver) =>
    csiNodes.get(node.name)?.spec.drivers.find(({ name }) => name === driver)?.allocatable?.count;
  return {
    filters: (template) =>
      template.spec.volumes && csiNodes.size
        ? limitFilters(cluster, template, 'node(s) exceed max volume count', limitOf)
        : undefined,
  };
};

/** 1.9 has one fixed limit for each cloud's disks. */
export const maxVolumeCount =
  (driver: string, limit: number): PluginFactory =>
  (cluster) => ({
    filters: (template) =>
      template.spec.volumes &&
      limitFilters(cluster, template, 'MaxVolumeCount', (_, its) => (its === driver ? limit : undefined)),
  });
