import { LABEL } from '../../../scenario/names.ts';
import { type Amounts, amountsOf } from '../../../scenario/quantity.ts';
import { remember } from '../../../scenario/remember.ts';
import { labelOf } from '../../../scenario/selectors.ts';
import type { EC2NodeClass, KarpenterNodePool, Labels, Taint } from '../../../scenario/types.ts';
import { bytewise, NONE } from '../../collections.ts';
import { secondsOf } from '../time.ts';
import type { InstanceType, InstanceTypes, Offering } from './instance-types.ts';
import { Requirements } from './requirements.ts';
import { TypeOptions } from './type-options.ts';

/** A NodePool with its defaults filled in: upstream's NodeClaimTemplate. */
export class Pool {
  readonly name: string;
  readonly source: KarpenterNodePool;
  readonly nodeClass: EC2NodeClass | undefined;
  readonly catalogue: InstanceTypes;
  /** What its nodes carry, whatever their type. */
  readonly labels: Labels;
  readonly taints: readonly Taint[];
  /** As written, without its labels. */
  readonly requirements: Requirements;
  /** What a new NodeClaim starts with. */
  readonly options: TypeOptions;
  /** Whether any type meets its requirements, and enough of them for `minValues`. */
  readonly offersTypes: boolean;
  readonly limits: Amounts | undefined;
  /** In seconds; infinite for `Never`. */
  readonly consolidateAfter: number;
  readonly onlyWhenEmpty: boolean;
  private readonly domains = new Map<string, string[]>();

  constructor(
    source: KarpenterNodePool,
    nodeClass: EC2NodeClass | undefined,
    catalogue: InstanceTypes,
    isAvailable: (type: InstanceType, offering: Offering) => boolean,
  ) {
    const { template, disruption, limits } = source.spec;
    const { nodeClassRef: ref, requirements = NONE, taints = NONE } = template.spec;
    this.name = source.metadata.name;
    this.source = source;
    this.nodeClass = nodeClass;
    this.catalogue = catalogue;
    this.labels = { ...template.metadata?.labels, [LABEL.karpenterPool]: this.name };
    if (ref?.group && ref.kind) this.labels[`${ref.group}/${ref.kind.toLowerCase()}`] = ref.name;
    this.taints = taints;
    this.requirements = Requirements.of(requirements);
    const available = catalogue.all.map((type) => ({
      type,
      offerings: type.offerings.filter((offering) => isAvailable(type, offering)),
    }));
    this.options = new TypeOptions(catalogue, Requirements.of(requirements, this.labels), available);
    this.offersTypes = this.options.choices.length > 0 && this.options.meetsMinValues(this.options.choices);
    this.limits = limits && amountsOf(limits);
    this.consolidateAfter = secondsOf(disruption?.consolidateAfter ?? '0s');
    this.onlyWhenEmpty = disruption?.consolidationPolicy === 'WhenEmpty';
  }

  /** The values of a topology key that Karpenter takes the pool to offer. Requirements on other keys do not narrow them. */
  domainsOf(key: string): readonly string[] {
    return remember(this.domains, key, () => {
      const requirement = key === LABEL.karpenterPool ? undefined : this.options.requirements.get(key);
      const values = new Set(requirement?.operator === 'In' ? requirement.values : NONE);
      const offer = (value: string | undefined): void => {
        if (value !== undefined && (requirement?.has(value) ?? true)) values.add(value);
      };
      for (const { labels, offerings } of this.catalogue.all) {
        if (key === LABEL.zone) for (const { zone } of offerings) offer(zone);
        else if (key === LABEL.capacityType) for (const { capacityType } of offerings) offer(capacityType);
        else offer(labelOf(labels, key));
      }
      return [...values];
    });
  }
}

/** The order in which pools are tried: the heaviest first, and among equals the last name first. */
export const byWeight = (a: Pool, b: Pool): number =>
  (b.source.spec.weight ?? 0) - (a.source.spec.weight ?? 0) || bytewise(b.name, a.name);
