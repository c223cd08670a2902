import { ANNOTATION, LABEL } from '../../../src/scenario/names.ts';
import type { ClaimSpec, Volume } from '../../../src/scenario/types.ts';
import { BIND_COMPLETED } from '../../real/storage.ts';
import { startTime } from '../../recording.ts';
import { type DraftPod, type Feature, type World, ZONES } from '../world.ts';

const DRIVER = 'block.csi.test';
const EBS = 'ebs.csi.aws.com';

const pinnedTo = (key: string, values: string[]): object => ({
  required: { nodeSelectorTerms: [{ matchExpressions: [{ key, operator: 'In', values }] }] },
});

export function addClass(world: World, name: string, provisioner: string, fields: object = {}): void {
  world.add(
    'storage.k8s.io/v1',
    'StorageClass',
    { name },
    { provisioner, volumeBindingMode: 'WaitForFirstConsumer', ...fields },
  );
}

function addClaim(world: World, name: string, spec: ClaimSpec): void {
  const bound = spec.volumeName !== undefined;
  const metadata = { name, namespace: 'default', ...(bound && { annotations: BIND_COMPLETED as object }) };
  world.add('v1', 'PersistentVolumeClaim', metadata, { spec, ...(bound && { status: { phase: 'Bound' } }) });
}

function mount(pod: DraftPod, source: Omit<Volume, 'name'>): void {
  pod.spec.volumes ??= [];
  pod.spec.volumes.push({ name: `v${pod.spec.volumes.length}`, ...source });
}

function zoneLabels(world: World): Record<string, string> {
  const key = world.modern ? world.oneOf(LABEL.zone, LABEL.betaZone) : LABEL.betaZone;
  return { [key]: world.few(ZONES, 2).join('__') };
}

/** Claims that are bound already, or that wait for a provisioner, or that do not exist. */
export const boundVolumes: Feature = {
  cluster(world) {
    addClass(world, 'ready', DRIVER, { volumeBindingMode: world.modern ? 'Immediate' : undefined });
    for (let index = 0; index < 12; index++) {
      const [name, volumeName] = [`kept-${index}`, `disk-${index}`];
      const accessModes = [
        world.modern && world.odds(0.25) ? 'ReadWriteOncePod' : 'ReadWriteOnce',
      ] satisfies ClaimSpec['accessModes'];
      const shared = { accessModes, storageClassName: 'ready' };
      const bound = world.odds(0.92);
      addClaim(world, name, { ...shared, resources: { requests: { storage: '1Gi' } }, ...(bound && { volumeName }) });
      if (!bound) continue;
      const source = world.modern
        ? world.odds(0.8) && { csi: { driver: DRIVER, volumeHandle: volumeName } }
        : world.odds(0.5) && { gcePersistentDisk: { pdName: volumeName } };
      const nodeAffinity = world.oneOf(
        pinnedTo(world.zoneKey, world.few(ZONES, 2)),
        pinnedTo(LABEL.hostname, [world.anyNode()]),
      );
      const spec = {
        ...shared,
        ...(source || { awsElasticBlockStore: { volumeID: `vol-${index}` } }),
        capacity: { storage: '1Gi' },
        claimRef: { namespace: 'default', name },
        nodeAffinity: world.modern ? world.maybe(0.35, nodeAffinity) : undefined,
      };
      const labels = world.maybe(world.modern ? 0.3 : 0.7, zoneLabels(world));
      world.add('v1', 'PersistentVolume', { name: volumeName, labels }, { spec, status: { phase: 'Bound' } });
    }
  },
  pod(world, pod) {
    if (pod.metadata.namespace !== 'default' || world.odds(pod.spec.nodeName ? 0.7 : 0.3)) return;
    const claims = Array.from({ length: pod.spec.nodeName ? 12 : 13 }, (_, index) => `kept-${index}`);
    for (const claimName of world.few(claims, world.oneOf(1, 1, 2)))
      mount(pod, { persistentVolumeClaim: { claimName } });
  },
};

/** Goes with `boundVolumes`: one claim is being deleted, and another has lost its volume. */
export const brokenClaims: Feature = {
  cluster(world) {
    const [deleted, lost] = world.shuffled(world.all('PersistentVolumeClaim'));
    Object.assign(deleted.metadata ?? {}, {
      finalizers: ['kubernetes.io/pvc-protection'],
      deletionTimestamp: startTime(6, 0),
    });
    Object.assign(lost.metadata ?? {}, { annotations: BIND_COMPLETED });
    Object.assign(lost.spec ?? {}, { volumeName: 'absent' });
  },
};

/** For 1.9, which allows a node 16 GCE disks. */
export const manyDisks: Feature = {
  pod(world, pod) {
    const names = Array.from({ length: 40 }, (_, index) => `pd-many-${index}`);
    for (const pdName of world.few(names, 9)) mount(pod, { gcePersistentDisk: { pdName, readOnly: true } });
  },
};

export const attachLimits: Feature = {
  cluster(world) {
    for (const { metadata } of world.subset(world.nodes, 0.8)) {
      const drivers = world.subset([DRIVER, EBS], 0.85).map((name) => ({
        name,
        nodeID: metadata.name,
        allocatable: world.maybe(0.9, { count: world.between(0, 4) }),
      }));
      world.add('storage.k8s.io/v1', 'CSINode', { name: metadata.name }, { spec: { drivers } });
    }
  },
};

function waitingClaim(world: World): ClaimSpec {
  const storageClassName = world.oneOf('local', 'local', 'zonal', 'zonal', 'anywhere', undefined);
  return {
    storageClassName,
    accessModes: [world.odds(0.85) ? 'ReadWriteOnce' : world.oneOf('ReadWriteMany', 'ReadWriteOncePod')],
    resources: { requests: { storage: `${world.between(1, 12)}Gi` } },
    volumeMode: world.maybe(0.07, 'Block'),
    selector: storageClassName === 'local' ? world.maybe(0.2, { matchLabels: { speed: 'fast' } }) : undefined,
  };
}

/** WaitForFirstConsumer: static volumes to choose from, provisioning within allowedTopologies, and ephemeral claims. */
export const waitingVolumes: Feature = {
  cluster(world) {
    const allowedTopologies = world.list(1, 2, () => ({
      matchLabelExpressions: [{ key: world.zoneKey, values: world.few(ZONES, 2) }],
    }));
    if (allowedTopologies[1]) allowedTopologies[1].matchLabelExpressions.push({ key: 'tier', values: ['gold'] });
    addClass(world, 'local', 'kubernetes.io/no-provisioner');
    addClass(world, 'zonal', DRIVER, { allowedTopologies });
    const annotations = { [ANNOTATION.defaultStorageClass]: 'true' };
    addClass(world, 'anywhere', EBS, { metadata: { name: 'anywhere', annotations } });
    // No two sizes are equal: among equals the scheduler takes whichever its cache lists first.
    for (const size of world.subset(
      Array.from({ length: 20 }, (_, index) => index + 1),
      0.6,
    )) {
      const [name, local] = [`spare-${size}`, world.odds(0.8)];
      const spec = {
        storageClassName: local ? 'local' : 'zonal',
        accessModes: ['ReadWriteOnce', ...world.subset(['ReadWriteMany'], 0.3)],
        volumeMode: world.maybe(0.1, 'Block'),
        capacity: { storage: `${size}Gi` },
        ...(local ? { local: { path: `/disks/${name}` } } : { csi: { driver: DRIVER, volumeHandle: name } }),
        nodeAffinity: local
          ? pinnedTo(LABEL.hostname, [world.anyNode()])
          : pinnedTo(world.zoneKey, world.few(ZONES, 1)),
      };
      const status = { phase: world.odds(0.92) ? 'Available' : 'Released' };
      world.add('v1', 'PersistentVolume', { name, labels: { speed: world.oneOf('fast', 'slow') } }, { spec, status });
    }
    for (let index = 0; index < 8; index++) addClaim(world, `late-${index}`, waitingClaim(world));
    const [reserved] = world.shuffled(world.all('PersistentVolume').filter(({ metadata }) => metadata?.labels?.speed));
    if (reserved && world.odds(0.5))
      Object.assign(reserved.spec ?? {}, { claimRef: { namespace: 'default', name: 'late-0' } });
  },
  pod(world, pod) {
    if (pod.spec.nodeName || pod.metadata.namespace !== 'default' || world.odds(0.2)) return;
    if (world.odds(0.2)) return mount(pod, { ephemeral: { volumeClaimTemplate: { spec: waitingClaim(world) } } });
    const first = world.between(0, 7);
    for (const index of world.odds(0.25) ? [first, (first + 1) % 8] : [first]) {
      mount(pod, { persistentVolumeClaim: { claimName: `late-${index}` } });
    }
  },
};

/** Disks named in the pod itself, which two pods on a node cannot both write to. */
export const inlineDisks: Feature = {
  pod(world, pod) {
    if (world.odds(0.35)) return;
    const [id, readOnly] = [world.between(1, 2), world.maybe(0.5, true)];
    const monitors = world.few(['192.0.2.1:6789', '192.0.2.2:6789', '192.0.2.3:6789'], 2);
    const disk = world.oneOf<object>(
      { gcePersistentDisk: { pdName: `pd-${id}`, readOnly } },
      { awsElasticBlockStore: { volumeID: `vol-inline-${id}`, readOnly } },
      {
        iscsi: {
          targetPortal: '192.0.2.9:3260',
          iqn: `iqn.2020-01.test.disks:d${id}`,
          lun: world.between(0, 1),
          readOnly,
        },
      },
      { rbd: { monitors, pool: world.oneOf('rbd', 'other', undefined), image: `image-${id}`, readOnly } },
    );
    mount(pod, disk);
  },
};
