import { LABEL } from '../../../src/scenario/names.ts';
import type {
  LabelSelector,
  PodAffinity,
  PodAffinityTerm,
  TopologySpreadConstraint,
} from '../../../src/scenario/types.ts';
import { APPS, type DraftPod, type Feature, IMAGE, type World } from '../world.ts';

const NAMESPACES = { blue: { stage: 'live' }, green: { stage: 'trial' } };

export const namespaces: Feature = {
  cluster(world) {
    for (const [name, labels] of Object.entries(NAMESPACES)) world.add('v1', 'Namespace', { name, labels });
  },
  pod(world, { metadata, spec }) {
    // The claims are all in the default namespace.
    if (!spec.volumes && world.odds(0.2)) metadata.namespace = world.oneOf(...Object.keys(NAMESPACES));
  },
};

function selector(world: World, { metadata }: DraftPod): LabelSelector | undefined {
  if (world.odds(0.05)) return world.oneOf({}, undefined);
  const own = { matchLabels: { app: metadata.labels.app } };
  return world.oneOf<LabelSelector>(
    own,
    own,
    own,
    { matchLabels: { app: world.oneOf(...APPS) } },
    { matchExpressions: [{ key: 'app', operator: world.oneOf('In', 'In', 'NotIn'), values: world.few(APPS, 2) }] },
  );
}

function term(world: World, pod: DraftPod, topologyKey: string): PodAffinityTerm {
  const labelSelector = selector(world, pod);
  const classic = {
    labelSelector,
    topologyKey,
    namespaces: world.maybe(0.15, world.few(['default', 'blue', 'green'], 2)),
  };
  if (!world.modern) return classic;
  const namespaceSelector = world.oneOf<LabelSelector>(
    {},
    { matchLabels: { stage: 'live' } },
    { matchLabels: { [LABEL.namespaceName]: 'default' } },
  );
  return {
    ...classic,
    namespaceSelector: world.maybe(0.2, namespaceSelector),
    ...(labelSelector && world.maybe(0.2, { [world.oneOf('matchLabelKeys', 'mismatchLabelKeys')]: ['rev'] })),
  };
}

function terms(world: World, pod: DraftPod, hardKeys: string[]): PodAffinity {
  const required = world.list(1, world.oneOf(1, 1, 2), () => term(world, pod, world.oneOf(...hardKeys)));
  const preferred = world.list(1, 2, () => ({
    weight: world.between(1, 100),
    podAffinityTerm: term(world, pod, world.oneOf(LABEL.hostname, world.zoneKey, 'rack')),
  }));
  return {
    requiredDuringSchedulingIgnoredDuringExecution: world.maybe(0.35, required),
    preferredDuringSchedulingIgnoredDuringExecution: world.maybe(0.65, preferred),
  };
}

export const podAffinity: Feature = {
  pod(world, pod) {
    pod.spec.affinity = {
      ...pod.spec.affinity,
      podAffinity: world.maybe(0.4, terms(world, pod, [LABEL.hostname, world.zoneKey, 'tier'])),
      podAntiAffinity: world.maybe(0.4, terms(world, pod, [LABEL.hostname, LABEL.hostname, LABEL.hostname, 'rack'])),
    };
  },
};

export function anyConstraint(world: World, topologyKey: string): TopologySpreadConstraint {
  const hard = world.odds(0.5);
  return {
    topologyKey,
    maxSkew: world.oneOf(1, 1, 2, 4),
    whenUnsatisfiable: hard ? 'DoNotSchedule' : 'ScheduleAnyway',
    minDomains: hard ? world.maybe(0.2, world.between(1, 5)) : undefined,
    nodeAffinityPolicy: world.maybe(0.3, world.oneOf('Honor', 'Ignore')),
    nodeTaintsPolicy: world.maybe(0.3, world.oneOf('Honor', 'Ignore')),
  };
}

export const spread: Feature = {
  pod(world, pod) {
    if (pod.spec.nodeName || world.odds(0.2)) return;
    pod.spec.topologySpreadConstraints = world.few([LABEL.hostname, world.zoneKey, 'rack'], 2).map((key) => {
      const labelSelector = selector(world, pod);
      return {
        ...anyConstraint(world, key),
        labelSelector,
        matchLabelKeys: labelSelector && world.maybe(0.2, ['rev']),
      };
    });
  },
};

const OWNERS = { ReplicaSet: 'apps/v1', StatefulSet: 'apps/v1', ReplicationController: 'v1' };

/** Services and controllers, which bring default spreading. The controllers want no replicas of their own. */
export const owners: Feature = {
  cluster(world) {
    for (const app of APPS) {
      const [kind, apiVersion] = world.oneOf(...Object.entries(OWNERS));
      const labels = { app };
      const template = { metadata: { labels }, spec: { containers: [{ name: 'main', image: IMAGE }] } };
      const selector = apiVersion === 'v1' ? labels : { matchLabels: labels };
      world.add(apiVersion, kind, { name: app }, { spec: { replicas: 0, selector, template } });
      if (world.odds(0.6)) continue;
      const served = world.oneOf<object>(labels, labels, { ...labels, rev: 'r1' }, { rev: 'r2' });
      world.add(
        'v1',
        'Service',
        { name: app },
        { spec: { clusterIP: 'None', selector: served, ports: [{ port: 80 }] } },
      );
    }
  },
  pod(world, { metadata }) {
    const { app } = metadata.labels;
    const owner = world.others.find(({ kind, metadata }) => kind in OWNERS && metadata?.name === app);
    if (!owner || world.odds(0.25)) return;
    metadata.ownerReferences = [
      { apiVersion: owner.apiVersion, kind: owner.kind, name: app, uid: `${app}-uid`, controller: true },
    ];
  },
};
