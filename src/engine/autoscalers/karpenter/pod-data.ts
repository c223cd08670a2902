// What Karpenter's scheduler needs to know of a pod, compiled once for each template and each step of relaxation.

import { LABEL } from '../../../scenario/names.ts';
import { remember } from '../../../scenario/remember.ts';
import { isTolerated, requirementsOf } from '../../../scenario/selectors.ts';
import type { NodeSelectorTerm, PodSpec, Taint, Toleration } from '../../../scenario/types.ts';
import { NONE } from '../../collections.ts';
import { type AffinityTerm, fromOwnLabels } from '../../state/affinity-terms.ts';
import type { Cluster } from '../../state/cluster.ts';
import type { PodSet } from '../../state/pod-set.ts';
import type { Template } from '../../state/template.ts';
import { normalised } from './labels.ts';
import { type Requirement, Requirements } from './requirements.ts';
import { type Usage, usageOf } from './usage.ts';

type Spread = NonNullable<PodSpec['topologySpreadConstraints']>[number];

/** The nodes whose pods count towards a spread constraint. */
export interface NodeFilter {
  /** A node must meet one of them. */
  anyOf: readonly Requirements[];
  /** Set if a node's taints must be tolerated. */
  tolerations: readonly Toleration[] | undefined;
}

/** A spread constraint or affinity term. Pods that state the same one share it. */
export interface TopologyRule {
  /** Its place in the order of compiling. */
  ordinal: number;
  type: 'topology spread' | 'pod affinity' | 'pod anti-affinity';
  key: string;
  /** The pods that it counts. */
  counted: PodSet;
  /** Seen from the other side: `counted` are the pods whose anti-affinity keeps this pod away. */
  inverse: boolean;
  maxSkew: number;
  minDomains: number;
  filter: NodeFilter | undefined;
  /**
   * Upstream keeps a spread's counts apart for each set of node terms and tolerations, even where the policies ignore
   * them. So a pod that has relaxed either starts new counts, without the pods placed earlier in the batch.
   */
  variant: string;
}

/** The parts of a pod that relaxing takes away, each in the order in which it does. */
interface Preferences {
  requiredTerms: readonly NodeSelectorTerm[];
  affinity: readonly AffinityTerm[];
  antiAffinity: readonly AffinityTerm[];
  preferredTerms: readonly NodeSelectorTerm[];
  spreads: readonly Spread[];
  tolerations: readonly Toleration[];
}

export interface PodData {
  template: Template;
  usage: Usage;
  /** With its heaviest preference, which Karpenter treats as required until it fails. Neither has the hostname. */
  requirements: Requirements;
  strictRequirements: Requirements;
  hostname: Requirement | undefined;
  tolerations: readonly Toleration[];
  rules: readonly TopologyRule[];
  preferences: Preferences;
  /** The next step of relaxation, once it has been asked for; null if there is none. */
  relaxed: PodData | null | undefined;
}

const PREFER_NO_SCHEDULE: Toleration = { operator: 'Exists', effect: 'PreferNoSchedule' };
const isPreferNoSchedule = ({ key, effect }: Toleration): boolean => !key && effect === 'PreferNoSchedule';

/** Unlike the kube-scheduler, Karpenter is stopped by a PreferNoSchedule taint. */
export const untolerated = (taints: readonly Taint[], tolerations: readonly Toleration[]): Taint | undefined =>
  taints.length ? taints.find((taint) => !isTolerated(taint, tolerations)) : undefined;

export const requiredTermsOf = ({ affinity }: PodSpec): readonly NodeSelectorTerm[] =>
  affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms ?? NONE;

function preferencesOf({ spec, terms }: Template): Preferences {
  const preferred = (anti: boolean): AffinityTerm[] =>
    terms
      .filter((term) => !term.required && term.anti === anti)
      .sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight));
  const nodeTerms = spec.affinity?.nodeAffinity?.preferredDuringSchedulingIgnoredDuringExecution ?? NONE;
  return {
    requiredTerms: requiredTermsOf(spec),
    affinity: preferred(false),
    antiAffinity: preferred(true),
    preferredTerms: nodeTerms.toSorted((a, b) => b.weight - a.weight).map(({ preference }) => preference),
    spreads: spec.topologySpreadConstraints ?? NONE,
    tolerations: spec.tolerations ?? NONE,
  };
}

/** Upstream's Relax, but for its last step, which depends on the NodePools. */
function relax(from: Preferences): Preferences | undefined {
  if (from.requiredTerms.length > 1) return { ...from, requiredTerms: from.requiredTerms.slice(1) };
  for (const list of ['affinity', 'antiAffinity', 'preferredTerms'] as const) {
    if (from[list].length > 0) return { ...from, [list]: from[list].slice(1) };
  }
  const soft = from.spreads.findIndex(({ whenUnsatisfiable }) => whenUnsatisfiable === 'ScheduleAnyway');
  if (soft < 0) return undefined;
  const spreads = from.spreads.with(soft, from.spreads[from.spreads.length - 1]).slice(0, -1);
  return { ...from, spreads };
}

export class PodCompiler {
  private readonly cluster: Cluster;
  private readonly toleratePreferNoSchedule: boolean;
  private readonly compiled = new Map<Template, PodData>();
  private readonly requirements = new Map<string, Requirements>();
  private readonly filters = new Map<string, NodeFilter>();
  private readonly rules = new Map<PodSet, TopologyRule[]>();
  private readonly domains = new Map<string, Map<string, Requirements>>();
  private ruleCount = 0;

  constructor(cluster: Cluster, toleratePreferNoSchedule: boolean) {
    this.cluster = cluster;
    this.toleratePreferNoSchedule = toleratePreferNoSchedule;
  }

  of(template: Template): PodData {
    return (
      this.compiled.get(template) ??
      remember(this.compiled, template, () => this.compile(template, preferencesOf(template)))
    );
  }

  /** The same pod with one preference fewer. */
  relaxed(pod: PodData): PodData | null {
    if (pod.relaxed !== undefined) return pod.relaxed;
    const { preferences, tolerations } = pod;
    const tolerant = this.toleratePreferNoSchedule && !tolerations.some(isPreferNoSchedule);
    const next =
      relax(preferences) ?? (tolerant && { ...preferences, tolerations: [...tolerations, PREFER_NO_SCHEDULE] });
    pod.relaxed = next ? this.compile(pod.template, next) : null;
    return pod.relaxed;
  }

  /** One object for equal requirements, so that what is remembered for one serves all. */
  shared(requirements: Requirements): Requirements {
    return remember(this.requirements, requirements.id, () => requirements);
  }

  /** The requirement that a label have one of these values. */
  oneOf(key: string, values: readonly string[]): Requirements {
    const known = remember(this.domains, key, () => new Map());
    const id = values.length === 1 ? values[0] : values.join();
    return known.get(id) ?? remember(known, id, () => this.shared(Requirements.of([{ key, operator: 'In', values }])));
  }

  inverseRule({ holders, topologyKey }: AffinityTerm): TopologyRule {
    return this.rule('pod anti-affinity', topologyKey, holders, { inverse: true });
  }

  private compile(template: Template, preferences: Preferences): PodData {
    const { requiredTerms, preferredTerms, affinity, antiAffinity, spreads, tolerations } = preferences;
    const strict = Requirements.of(requiredTerms[0]?.matchExpressions ?? NONE, template.spec.nodeSelector);
    const all = strict.and(Requirements.of(preferredTerms[0]?.matchExpressions ?? NONE));
    const terms = [...template.terms.filter(({ required }) => required), ...affinity, ...antiAffinity];
    return {
      template,
      usage: usageOf(template.demand.requests),
      requirements: this.shared(all.without(LABEL.hostname)),
      strictRequirements: strict,
      hostname: all.get(LABEL.hostname),
      tolerations,
      rules: [
        ...spreads.map((spread) => this.spreadRule(template, spread, preferences)),
        ...terms.map((term) =>
          this.rule(term.anti ? 'pod anti-affinity' : 'pod affinity', term.topologyKey, term.targets),
        ),
      ],
      preferences,
      relaxed: undefined,
    };
  }

  private spreadRule({ namespace, labels, spec }: Template, spread: Spread, from: Preferences): TopologyRule {
    const { labelSelector, matchLabelKeys, topologyKey, maxSkew, minDomains = 0 } = spread;
    const anyOf = labelSelector
      ? [[...requirementsOf(labelSelector), ...fromOwnLabels(labels, matchLabelKeys, 'In')]]
      : [];
    const counted = this.cluster.podIndex.select({ scopes: [{ names: [namespace] }], anyOf, skipTerminating: true });
    const terms = (from.requiredTerms.length ? from.requiredTerms : [{}]).map(
      ({ matchExpressions = [] }: NodeSelectorTerm) => Requirements.of(matchExpressions, spec.nodeSelector),
    );
    const filter: NodeFilter = {
      anyOf: spread.nodeAffinityPolicy === 'Ignore' ? [Requirements.NONE] : terms,
      tolerations: spread.nodeTaintsPolicy === 'Honor' ? from.tolerations : undefined,
    };
    const key = JSON.stringify([filter.anyOf.map(({ id }) => id), filter.tolerations]);
    const passesAll = !filter.tolerations && filter.anyOf.includes(Requirements.NONE);
    return this.rule('topology spread', topologyKey, counted, {
      maxSkew,
      minDomains,
      filter: passesAll ? undefined : remember(this.filters, key, () => filter),
      variant: JSON.stringify([terms.map(({ id }) => id), from.tolerations]),
    });
  }

  private rule(
    type: TopologyRule['type'],
    written: string,
    counted: PodSet,
    { inverse = false, maxSkew = 0, minDomains = 0, filter, variant = '' }: Partial<TopologyRule> = {},
  ): TopologyRule {
    const key = normalised(written);
    const rules = remember(this.rules, counted, () => []);
    let rule = rules.find(
      (one) =>
        one.type === type &&
        one.key === key &&
        one.maxSkew === maxSkew &&
        one.minDomains === minDomains &&
        one.filter === filter &&
        one.variant === variant,
    );
    if (!rule) {
      rule = { ordinal: this.ruleCount++, type, key, counted, inverse, maxSkew, minDomains, filter, variant };
      rules.push(rule);
    }
    return rule;
  }
}
