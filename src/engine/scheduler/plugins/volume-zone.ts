import { LABEL } from '../../../scenario/names.ts';
import { labelOf } from '../../../scenario/selectors.ts';
import type { Cluster } from '../../cluster/cluster.ts';
import type { NodeInfo } from '../../cluster/node-info.ts';
import type { Template } from '../../cluster/template.ts';
import type { Claim } from '../../cluster/volumes.ts';
import type { Filter, PluginFactory } from '../framework.ts';
import { NodeFilter } from '../node-filter.ts';
import { deletedClaim, missingClaim, reachRule, rejectClaim } from './volume-binding.ts';

/** A volume's label, and the node labels that can answer it. */
type ZoneLabels = readonly (readonly [onVolume: string, ...onNode: string[]])[];

const MODERN: ZoneLabels = [
  [LABEL.betaZone, LABEL.zone],
  [LABEL.betaRegion, LABEL.region],
  [LABEL.zone],
  [LABEL.region],
];
const CLASSIC: ZoneLabels = [[LABEL.betaZone], [LABEL.betaRegion]];

function zoneFilters({ nodes }: Cluster, { claims }: Template, zoneLabels: ZoneLabels, reason: string): Filter[] {
  // A node with no zone labels at all is taken to be in a cluster of one zone.
  const isZoned = ({ labels }: NodeInfo): boolean => zoneLabels.some(([key]) => labelOf(labels, key) !== undefined);
  return claims.flatMap(({ name, volume, state }) =>
    zoneLabels.flatMap((keys) => {
      const values = state === 'bound' ? labelOf(volume?.source.metadata.labels, keys[0])?.split('__') : undefined;
      if (!values) return [];
      const zoneOf = ({ labels }: NodeInfo): string => labelOf(labels, keys[0]) ?? labelOf(labels, keys[1]) ?? '';
      return new NodeFilter(nodes, {
        reason,
        cause: 'volume',
        fails: (node) => !values.includes(zoneOf(node)) && isZoned(node),
        detail: () => `the volume of ${name} is in ${values.join(' or ')}`,
      });
    }),
  );
}

const volumeNotFound = ({ spec }: Claim): string => `persistentvolume "${spec.volumeName}" not found`;
const LOST = 'is bound to a volume that is not in the scenario';

export const volumeZone: PluginFactory = (cluster) => ({
  preFilter: (template) => missingClaim(template) ?? rejectClaim(template, 'lost', volumeNotFound, LOST),
  filters: (template) =>
    template.claims.length ? zoneFilters(cluster, template, MODERN, 'node(s) had no available volume zone') : undefined,
});

/** On 1.9 a claim with no volume is an error rather than a failed predicate, and nothing waits for a first consumer. */
export const noVolumeZoneConflict: PluginFactory = (cluster) => ({
  preFilter: (template) =>
    missingClaim(template) ??
    deletedClaim(template) ??
    rejectClaim(template, 'lost', volumeNotFound, LOST) ??
    rejectClaim(template, 'immediate', ({ name }) => `PersistentVolumeClaim is not bound: "${name}"`, 'is not bound'),
  filters(template) {
    if (template.claims.length === 0) return undefined;
    const provisioned = template.claims.filter(({ state }) => state === 'delayed');
    return [
      ...zoneFilters(cluster, template, CLASSIC, 'NoVolumeZoneConflict'),
      new NodeFilter(cluster.nodes, reachRule(cluster, provisioned, 'NoVolumeZoneConflict')),
    ];
  },
});
