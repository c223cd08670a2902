import { LABEL } from '../../../scenario/names.ts';
import { formatRequirements } from '../../../scenario/selectors.ts';
import type { Cluster } from '../../cluster/cluster.ts';
import type { NodeInfo } from '../../cluster/node-info.ts';
import type { Tally } from '../../cluster/pod-set.ts';
import type { Template } from '../../cluster/template.ts';
import { NO_DOMAIN, type Topology } from '../../cluster/topology.ts';
import { plural } from '../../collections.ts';
import type { Scorer, Working } from '../framework.ts';
import { decimal, domainPhrase } from '../wording.ts';
import { type Constraint, lacksDomain, type SpreadConstraints } from './spread-constraints.ts';

/** The raw score of a node that lacks one of the constraints' labels: it stays negative whatever is added. */
const IGNORED = -1e18;

interface SoftConstraint extends Constraint {
  tally: Tally;
  /** How many domains the nodes last scored are in. */
  domains: number;
}

interface Scratch {
  raw: Float64Array;
  seen: Uint8Array;
}

const isPerNode = ({ source }: Constraint): boolean => source.topologyKey === LABEL.hostname;
const penalty = (pods: number, weight: number, maxSkew: number): number => pods * weight + (maxSkew - 1);

class SpreadScorer implements Scorer {
  readonly uniform = false;
  private readonly constraints: readonly SoftConstraint[];
  /** Nodes that have no domain in one of these are ignored. */
  private readonly partial: readonly Topology[];
  private readonly scratch: Scratch;
  private least = 0;
  private most = 0;

  constructor(constraints: readonly SoftConstraint[], partial: readonly Topology[], scratch: Scratch) {
    this.constraints = constraints;
    this.partial = partial;
    this.scratch = scratch;
  }

  add(nodes: Int32Array, count: number, weight: number, totals: Float64Array): void {
    const { raw } = this.scratch;
    raw.fill(0, 0, count);
    let scored = count;
    for (let i = 0; i < count && this.partial.length > 0; i++) {
      if (!lacksDomain(this.partial, nodes[i])) continue;
      raw[i] = IGNORED;
      scored--;
    }
    for (const constraint of this.constraints) {
      constraint.domains = isPerNode(constraint) ? scored : this.countDomains(constraint.topology, nodes, count);
      this.penalise(constraint, nodes, count);
    }
    let [lowest, highest] = [Number.POSITIVE_INFINITY, 0];
    for (let i = 0; i < count; i++) {
      if (raw[i] > highest) highest = raw[i];
      if (raw[i] < lowest && raw[i] >= 0) lowest = raw[i];
    }
    const [least, most] = [Math.round(lowest) | 0, Math.round(highest) | 0];
    this.least = least;
    this.most = most;
    for (let i = 0; i < count; i++) {
      if (raw[i] < 0) continue;
      totals[i] += weight * (most === 0 ? 100 : ((100 * (most + least - ((raw[i] + 0.5) | 0))) / most) | 0);
    }
  }

  private penalise({ tally, topology, domains, source }: SoftConstraint, nodes: Int32Array, count: number): void {
    const { raw } = this.scratch;
    const { counts } = tally;
    const [countedIn, { domainOf }, weight, { maxSkew }] = [
      tally.topology.domainOf,
      topology,
      Math.log(domains + 2),
      source,
    ];
    for (let i = 0; i < count; i++) {
      const node = nodes[i];
      if (domainOf[node] !== NO_DOMAIN) raw[i] += penalty(counts[countedIn[node]], weight, maxSkew);
    }
  }

  /** Where nodes without the label are not ignored, upstream counts them as one more domain. */
  private countDomains({ domainOf, size, complete }: Topology, nodes: Int32Array, count: number): number {
    const { raw, seen } = this.scratch;
    const all = complete ? size - 1 : size;
    seen.fill(0, 0, size);
    let domains = 0;
    for (let i = 0; i < count && domains < all; i++) {
      const domain = domainOf[nodes[i]];
      if (raw[i] < 0 || seen[domain]) continue;
      seen[domain] = 1;
      domains++;
    }
    return domains;
  }

  working(node: NodeInfo): Working {
    if (lacksDomain(this.partial, node.index)) {
      return {
        raw: 0,
        lines: [{ label: 'ignored', formula: 'the node lacks a label that a constraint names', value: 0 }],
      };
    }
    let sum = 0;
    const lines = this.constraints
      .filter(({ topology }) => topology.domainOf[node.index] !== NO_DOMAIN)
      .map(({ tally, domains, source: { topologyKey, maxSkew }, selector }) => {
        const pods = tally.on(node.index);
        const value = penalty(pods, Math.log(domains + 2), maxSkew);
        sum += value;
        const label = `${plural(pods, 'pod')} with ${formatRequirements(selector ?? []) || 'no selector'} ${domainPhrase(node, topologyKey)}`;
        return { label, formula: `${pods} × ln(${domains} + 2) + ${maxSkew} − 1`, value: decimal(value) };
      });
    const raw = Math.round(sum);
    const formula =
      this.most === 0 ? 'no node has any' : `⌊100 × (${this.most} + ${this.least} − ${raw}) / ${this.most}⌋`;
    return {
      raw,
      lines: [...lines, { label: 'sum', formula: `round(${decimal(sum)})`, value: raw }],
      normalising: { label: 'fewer is better', formula },
    };
  }
}

export function spreadScorer(
  cluster: Cluster,
  constraints: SpreadConstraints,
): (template: Template) => Scorer | undefined {
  const scratch = { raw: new Float64Array(cluster.nodes.length), seen: new Uint8Array(cluster.nodes.length + 1) };
  return (template) => {
    const soft = constraints.of(template, 'ScheduleAnyway');
    if (soft.length === 0) return undefined;
    const required = constraints.requiresAllKeys(template) ? soft.map(({ topology }) => topology) : [];
    const compiled = soft.map((one): SoftConstraint => {
      const { source, topology, selector, pods, matchesItself } = one;
      const tally = isPerNode(one)
        ? cluster.tally(pods, cluster.perNode)
        : cluster.tally(pods, topology, constraints.eligibility(template, one, required));
      return { source, topology, selector, pods, matchesItself, tally, domains: 0 };
    });
    return new SpreadScorer(
      compiled,
      required.filter(({ complete }) => !complete),
      scratch,
    );
  };
}
