import { LABEL } from '../../../scenario/names.ts';
import { meetsAll, requirementsOf } from '../../../scenario/selectors.ts';
import type { PluginArgs, Requirement, TopologySpreadConstraint } from '../../../scenario/types.ts';
import { NONE } from '../../collections.ts';
import { fromOwnLabels } from '../../state/affinity-terms.ts';
import type { Cluster } from '../../state/cluster.ts';
import { PodSet } from '../../state/pod-set.ts';
import type { Eligibility } from '../../state/tallies.ts';
import type { Template } from '../../state/template.ts';
import { NO_DOMAIN, type Topology } from '../../state/topology.ts';
import { blockingTaints } from './taint-toleration.ts';

export interface Constraint {
  source: TopologySpreadConstraint;
  topology: Topology;
  /** Undefined selects nothing. */
  selector: readonly Requirement[] | undefined;
  pods: PodSet;
  /** Whether the incoming pod counts towards it. */
  matchesItself: boolean;
}

/** A template's constraints, and what they were worked out from. */
interface Compiled {
  all: readonly Constraint[];
  owner: readonly Requirement[];
  objectsChangedAt: number;
}

const SYSTEM_DEFAULTS: TopologySpreadConstraint[] = [
  { topologyKey: LABEL.hostname, maxSkew: 3, whenUnsatisfiable: 'ScheduleAnyway' },
  { topologyKey: LABEL.zone, maxSkew: 5, whenUnsatisfiable: 'ScheduleAnyway' },
];

/** Works out a pod's spread constraints, its own or the defaults, and the nodes that count towards each. */
export class SpreadConstraints {
  private readonly cluster: Cluster;
  private readonly defaults: readonly TopologySpreadConstraint[];
  private readonly nobody = new PodSet();
  /** Unlike a plan, these outlast changes to nodes. */
  private readonly compiled = new WeakMap<Template, Compiled>();

  constructor(cluster: Cluster, { defaultingType, defaultConstraints = [] }: PluginArgs) {
    this.cluster = cluster;
    this.defaults = defaultingType === 'List' ? defaultConstraints : SYSTEM_DEFAULTS;
  }

  /** The built-in defaults must not shut out nodes that have no zone. */
  requiresAllKeys({ spec }: Template): boolean {
    return Boolean(spec.topologySpreadConstraints?.length) || this.defaults !== SYSTEM_DEFAULTS;
  }

  of(template: Template, action: TopologySpreadConstraint['whenUnsatisfiable']): readonly Constraint[] {
    const { spreadSelectors, objectsChangedAt } = this.cluster;
    if (!template.spec.topologySpreadConstraints && !spreadSelectors.maySelect(template)) return NONE;
    const owner = spreadSelectors.ofOwner(template) ?? NONE;
    const shared = template.pods.length > 1;
    let known = shared ? this.compiled.get(template) : undefined;
    if (known?.owner !== owner || known.objectsChangedAt !== objectsChangedAt) {
      const all = this.compile(template, owner);
      if (all.length === 0) return NONE;
      known = { all, owner, objectsChangedAt };
      if (shared) this.compiled.set(template, known);
    }
    return known.all.filter(({ source }) => source.whenUnsatisfiable === action);
  }

  private compile(template: Template, owner: readonly Requirement[]): readonly Constraint[] {
    const own = template.spec.topologySpreadConstraints;
    const fallback = own?.length ? undefined : this.defaultSelector(template, owner);
    if (fallback?.length === 0) return NONE;
    return (own?.length ? own : this.defaults).map((source) => {
      const { labelSelector, matchLabelKeys, topologyKey } = source;
      const selector =
        fallback ??
        (labelSelector && [...requirementsOf(labelSelector), ...fromOwnLabels(template.labels, matchLabelKeys, 'In')]);
      return {
        source,
        selector,
        topology: this.cluster.topology(topologyKey),
        // Upstream counts no running pod for an empty selector, though the incoming one matches it.
        pods: selector?.length ? this.cluster.podIndex.inNamespace(template.namespace, selector, true) : this.nobody,
        matchesItself: selector !== undefined && meetsAll(selector, template.labels),
      };
    });
  }

  /** The nodes whose pods count towards the constraint. They must have a domain in each of `required`. */
  eligibility({ spec }: Template, { source, topology }: Constraint, required: readonly Topology[]): Eligibility {
    const { cluster } = this;
    const matcher = source.nodeAffinityPolicy === 'Ignore' ? undefined : cluster.requiredNodes(spec);
    const repels =
      source.nodeTaintsPolicy === 'Honor'
        ? cluster.taintSets.map((taints) => blockingTaints(taints, spec.tolerations).length > 0)
        : [];
    const partial = required.filter(({ complete }) => !complete);
    const key = `${topology.key} ${partial.map(({ key }) => key)} ${matcher?.id} ${repels.includes(true) && repels.map(Number)}`;
    const admits = (node: number): boolean =>
      !matcher?.mismatch(node) && !repels[cluster.taintSetOf[node]] && !lacksDomain(partial, node);
    return cluster.tallies.eligibility(key, topology, admits);
  }

  /** Upstream's DefaultSelector: what the pod's Services and its controller select. */
  private defaultSelector(template: Template, owner: readonly Requirement[]): readonly Requirement[] {
    const services = this.cluster.spreadSelectors.ofServices(template);
    return services.length ? [...services.flat(), ...owner] : owner;
  }
}

export function lacksDomain(topologies: readonly Topology[], node: number): boolean {
  for (let index = 0; index < topologies.length; index++)
    if (topologies[index].domainOf[node] === NO_DOMAIN) return true;
  return false;
}
