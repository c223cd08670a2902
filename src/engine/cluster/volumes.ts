import { ANNOTATION, idOf, LABEL } from '../../scenario/names.ts';
import { amountOf } from '../../scenario/quantity.ts';
import { labelOf, meetsAll, requirementsOf } from '../../scenario/selectors.ts';
import type { Annotations, ClaimSpec, CSINode, PersistentVolume, StorageClass } from '../../scenario/types.ts';
import { append, NONE } from '../collections.ts';
import type { Catalog } from './catalog.ts';
import type { Cluster } from './cluster.ts';
import type { NodeInfo } from './node-info.ts';
import type { NodeMatcher } from './node-matcher.ts';
import type { Template } from './template.ts';

export interface Volume {
  source: PersistentVolume;
  /** The nodes that can reach it. */
  nodes: NodeMatcher | undefined;
  /** The id of the claim that has it or has reserved it. */
  claimedBy: string | undefined;
}

export interface Claim {
  id: string;
  name: string;
  spec: ClaimSpec;
  className: string;
  storageClass: StorageClass | undefined;
  /**
   * `delayed`: bound or provisioned when its pod lands. `immediate`: waits for a provisioner that has not acted.
   * `missing`, `lost`: the claim, or its volume, is not there.
   */
  state: 'bound' | 'delayed' | 'immediate' | 'missing' | 'lost';
  terminating: boolean;
  /** Podfit supposes that it gets a volume, as it would in a working cluster. */
  assumed: boolean;
  volume: Volume | undefined;
  /** Set once it has been provisioned in this run. */
  provisioned: { nodes: NodeMatcher | undefined } | undefined;
  /** The node that a provisioner is already working for. */
  selectedNode: string | undefined;
  /** Running pods that use it. */
  users: number;
  /** The same, as it was before any dry run. */
  settledUsers: number;
}

/** Records a change so that it can be undone. */
export type Assign = <Target, Key extends keyof Target>(target: Target, key: Key, value: Target[Key]) => void;

const NO_PROVISIONER = 'kubernetes.io/no-provisioner';
const sizeOf = (quantity: string | undefined): number => amountOf('storage', quantity ?? '0');
const capacityOf = ({ source }: Volume): number => sizeOf(source.spec.capacity?.storage);

/** Claims, volumes and classes, and what binding a claim on a node would take. */
export class Volumes {
  readonly csiNodes: Map<string, CSINode>;
  private readonly cluster: Cluster;
  private readonly classes: Map<string, StorageClass>;
  private readonly defaultClass: string;
  private readonly volumes = new Map<string, Volume>();
  /** Smallest first. */
  private readonly volumesByClass = new Map<string, Volume[]>();
  private readonly claims = new Map<string, Claim>();
  private readonly listsClaims: boolean;
  private readonly allowedNodes = new Map<StorageClass, NodeMatcher>();

  constructor(cluster: Cluster, catalog: Catalog) {
    this.cluster = cluster;
    this.csiNodes = catalog.byName('CSINode');
    this.classes = catalog.byName('StorageClass');
    const isDefault = ({ metadata }: StorageClass): boolean =>
      metadata.annotations?.[ANNOTATION.defaultStorageClass] === 'true';
    this.defaultClass = catalog.all('StorageClass').findLast(isDefault)?.metadata.name ?? '';
    for (const storageClass of this.classes.values()) {
      const terms = storageClass.allowedTopologies?.map(({ matchLabelExpressions }) => ({
        matchExpressions: matchLabelExpressions.map(({ key, values }) => ({ key, operator: 'In' as const, values })),
      }));
      if (terms?.length) this.allowedNodes.set(storageClass, cluster.matcher(undefined, terms));
    }
    for (const source of catalog.all('PersistentVolume')) {
      const { nodeAffinity, claimRef, storageClassName = '' } = source.spec;
      const terms = nodeAffinity?.required?.nodeSelectorTerms;
      const volume = {
        source,
        nodes: terms && cluster.matcher(undefined, terms),
        claimedBy: claimRef && idOf({ metadata: claimRef }),
      };
      this.volumes.set(source.metadata.name, volume);
      append(this.volumesByClass, storageClassName, volume);
    }
    for (const volumes of this.volumesByClass.values()) volumes.sort((a, b) => capacityOf(a) - capacityOf(b));
    for (const listed of catalog.all('PersistentVolumeClaim')) {
      const claim = this.addClaim(idOf(listed), listed.spec, listed.metadata.annotations);
      claim.terminating = listed.metadata.deletionTimestamp !== undefined;
    }
    this.listsClaims = this.claims.size > 0;
  }

  claim(id: string): Claim | undefined {
    return this.claims.get(id);
  }

  /** Makes a claim from a template, unless it is there already. */
  ensureClaim(id: string, spec: ClaimSpec, annotations?: Annotations): Claim {
    const known = this.claims.get(id);
    if (known && known.state !== 'missing') return known;
    const claim = this.addClaim(id, spec, annotations);
    if (claim.state === 'immediate') Object.assign(claim, { state: 'delayed', assumed: true });
    return claim;
  }

  claimsOf(template: Template, podName: string): readonly Claim[] {
    const claims = new Set<Claim>();
    for (const { name, persistentVolumeClaim, ephemeral } of template.spec.volumes ?? NONE) {
      if (ephemeral)
        claims.add(this.ensureClaim(`${template.namespace}/${podName}-${name}`, ephemeral.volumeClaimTemplate.spec));
      if (!persistentVolumeClaim) continue;
      const id = `${template.namespace}/${persistentVolumeClaim.claimName}`;
      const claim = this.claims.get(id);
      if (claim) claims.add(claim);
      else if (this.listsClaims) claims.add(Object.assign(this.addClaim(id, {}), { state: 'missing', assumed: false }));
      else template.note('The scenario lists no claims, so the claims that pods name are not checked.');
    }
    if ([...claims].some(({ assumed }) => assumed)) {
      template.note(
        'A claim with no listed volume is assumed to get one in the zone where its pod first lands, and to stay there.',
      );
    }
    return [...claims];
  }

  /** The nodes that a claim is tied to, once it has a volume. */
  reach(claim: Claim): NodeMatcher | undefined {
    return claim.volume?.nodes ?? claim.provisioned?.nodes;
  }

  isUnbound(claim: Claim): boolean {
    return claim.state === 'delayed' && !claim.volume && !claim.provisioned;
  }

  /** The listed volumes that would satisfy the claim on some node, smallest first. */
  candidates(claim: Claim): Volume[] {
    const { accessModes = [], volumeMode = 'Filesystem', selector, resources } = claim.spec;
    const [size, requirements] = [sizeOf(resources?.requests?.storage), requirementsOf(selector ?? {})];
    const suitable = (this.volumesByClass.get(claim.className) ?? NONE).filter((volume) => {
      const { spec, metadata, status } = volume.source;
      if (capacityOf(volume) < size || (spec.volumeMode ?? 'Filesystem') !== volumeMode || metadata.deletionTimestamp)
        return false;
      if (volume.claimedBy) return volume.claimedBy === claim.id;
      return (
        (status?.phase ?? 'Available') === 'Available' &&
        meetsAll(requirements, metadata.labels) &&
        accessModes.every((mode) => spec.accessModes?.includes(mode))
      );
    });
    const reserved = suitable.find(({ claimedBy }) => claimedBy);
    return reserved ? [reserved] : suitable;
  }

  /** The unbound claims with their candidates, smallest claim first, as `match` takes them. */
  wanted(claims: readonly Claim[]): Map<Claim, Volume[]> {
    const size = ({ spec }: Claim): number => sizeOf(spec.resources?.requests?.storage);
    const unbound = claims.filter((claim) => this.isUnbound(claim)).sort((a, b) => size(a) - size(b));
    return new Map(unbound.map((claim) => [claim, claim.selectedNode ? [] : this.candidates(claim)]));
  }

  /** For each claim a listed volume, `provision`, or undefined if it can have neither on this node. */
  match(wanted: Map<Claim, Volume[]>, node: NodeInfo): (Volume | 'provision' | undefined)[] {
    const chosen: (Volume | 'provision' | undefined)[] = [];
    for (const [claim, candidates] of wanted) {
      const volume = candidates.find((one) => !chosen.includes(one) && (one.nodes?.matches(node) ?? true));
      chosen.push(volume ?? (this.canProvision(claim, node) ? 'provision' : undefined));
    }
    return chosen;
  }

  /** Gives the pod's unbound claims their volumes, now that it is on `node`. */
  bind({ claims }: Template, node: NodeInfo, assign: Assign): void {
    const wanted = this.wanted(claims);
    const chosen = this.match(wanted, node);
    for (const [index, claim] of [...wanted.keys()].entries()) {
      const volume = chosen[index];
      if (typeof volume === 'object') {
        assign(volume, 'claimedBy', claim.id);
        assign(claim, 'volume', volume);
      } else {
        const key = [LABEL.zone, LABEL.betaZone].find((label) => labelOf(node.labels, label) !== undefined);
        assign(claim, 'provisioned', { nodes: key && this.cluster.matcher({ [key]: node.labels[key] }, undefined) });
      }
    }
  }

  private canProvision({ storageClass, selectedNode }: Claim, node: NodeInfo): boolean {
    if (selectedNode && selectedNode !== node.name) return false;
    if (!storageClass) return true;
    return storageClass.provisioner !== NO_PROVISIONER && (this.allowedNodes.get(storageClass)?.matches(node) ?? true);
  }

  private addClaim(id: string, spec: ClaimSpec, annotations?: Annotations): Claim {
    const className = annotations?.[ANNOTATION.betaStorageClass] ?? spec.storageClassName ?? this.defaultClass;
    const storageClass = this.classes.get(className);
    const volume = spec.volumeName ? this.volumes.get(spec.volumeName) : undefined;
    const claim: Claim = {
      id,
      name: id.slice(id.indexOf('/') + 1),
      spec,
      className,
      storageClass,
      volume,
      state: 'delayed',
      terminating: false,
      assumed: false,
      provisioned: undefined,
      selectedNode: undefined,
      users: 0,
      settledUsers: 0,
    };
    if (volume) {
      claim.state = 'bound';
      volume.claimedBy = id;
    } else if (spec.volumeName && this.volumes.size > 0) claim.state = 'lost';
    else if (spec.volumeName || !storageClass) claim.assumed = true;
    else if (storageClass.volumeBindingMode !== 'WaitForFirstConsumer') claim.state = 'immediate';
    else claim.selectedNode = annotations?.[ANNOTATION.selectedNode];
    this.claims.set(id, claim);
    return claim;
  }
}
