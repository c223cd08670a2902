import { LABEL } from '../../../scenario/names.ts';
import { formatRequirements } from '../../../scenario/selectors.ts';
import { counted } from '../../../scenario/words.ts';
import type { Scorer, Working } from '../../framework/plugin.ts';
import type { Cluster } from '../../state/cluster.ts';
import type { NodeInfo } from '../../state/node-info.ts';
import type { Tally } from '../../state/tallies.ts';
import type { Template } from '../../state/template.ts';
import { NO_DOMAIN, type Topology } from '../../state/topology.ts';
import { type Constraint, lacksDomain, type SpreadConstraints } from './spread-constraints.ts';
import { decimal, domainPhrase } from './wording.ts';

interface SoftConstraint extends Constraint {
  tally: Tally;
  /** How many domains the feasible nodes are in, and the weight that follows from it. */
  domains: number;
  weight: number;
}

const isPerNode = ({ source }: Constraint): boolean => source.topologyKey === LABEL.hostname;
const penalty = (pods: number, { weight, source }: SoftConstraint): number => pods * weight + (source.maxSkew - 1);
const rounded = (sum: number): number => (sum + 0.5) | 0;

/** The node with the fewest pods and the one with the most, by a tally over single nodes. */
function extremes({ counts, highest }: Tally, nodes: Int32Array, count: number): number[] {
  let emptiest = nodes[0] | 0;
  let fullest = emptiest;
  let least = counts[emptiest + 1] | 0;
  let most = least;
  for (let i = 1; i < count && most - least < highest; i++) {
    const node = nodes[i];
    const pods = counts[node + 1];
    if (pods < least) {
      least = pods;
      emptiest = node;
    }
    if (pods > most) {
      most = pods;
      fullest = node;
    }
  }
  return [emptiest, fullest];
}

class SpreadScorer implements Scorer {
  private readonly constraints: readonly SoftConstraint[];
  /** Nodes that have no domain in one of these are ignored. */
  private readonly partial: readonly Topology[];
  private readonly scratch: Int32Array;
  private least = 0;
  private most = 0;

  constructor(constraints: readonly SoftConstraint[], partial: readonly Topology[], scratch: Int32Array) {
    this.constraints = constraints;
    this.partial = partial;
    this.scratch = scratch;
  }

  preScore(feasible: Int32Array, found: number): void {
    const { partial } = this;
    const nodes = partial.length ? feasible.subarray(0, found).filter((node) => !lacksDomain(partial, node)) : feasible;
    const count = partial.length ? nodes.length : found;
    for (let index = 0; index < this.constraints.length; index++) {
      const constraint = this.constraints[index];
      // Where nodes without the label are not ignored, upstream counts them as one more domain.
      constraint.domains = isPerNode(constraint) ? count : constraint.topology.oneEach(nodes, count).length;
      constraint.weight = Math.log(constraint.domains + 2);
    }
    const extreme = this.extremeNodes(nodes, count);
    let least = Number.MAX_VALUE;
    let most = 0;
    for (let i = 0; i < extreme.length; i++) {
      const sum = this.sum(extreme[i]);
      if (sum < least) least = sum;
      if (sum > most) most = sum;
    }
    this.least = rounded(least);
    this.most = rounded(most);
  }

  /**
   * Nodes among which the lowest and the highest sum must be. In the usual case, one constraint over nodes and at most
   * one over zones, those are each zone's node with the fewest pods and its node with the most.
   */
  private extremeNodes(nodes: Int32Array, count: number): ArrayLike<number> {
    const { constraints } = this;
    const perNode = constraints.find(isPerNode);
    const wide = constraints.find((constraint) => constraint !== perNode)?.topology;
    const usual = constraints.length === Number(Boolean(perNode)) + Number(Boolean(wide));
    if (!usual || perNode?.topology.complete === false || (wide?.size ?? 1) > count) return nodes.subarray(0, count);
    if (!perNode) return (wide as Topology).oneEach(nodes, count);
    if (!wide) return extremes(perNode.tally, nodes, count);
    const { counts } = perNode.tally;
    const zoneOf = wide.domainOf;
    // For each zone: the fewest pods and the most, and a node with each.
    const ends = this.scratch.fill(-1, 0, 4 * wide.size);
    for (let i = 0; i < count; i++) {
      const node = nodes[i];
      const pods = counts[node + 1];
      const at = 4 * zoneOf[node];
      if (pods < ends[at] || ends[at] < 0) {
        ends[at] = pods;
        ends[at + 1] = node;
      }
      if (pods > ends[at + 2]) {
        ends[at + 2] = pods;
        ends[at + 3] = node;
      }
    }
    const found: number[] = [];
    for (let at = 0; at < 4 * wide.size; at += 4) if (ends[at] >= 0) found.push(ends[at + 1], ends[at + 3]);
    return found;
  }

  score(node: number): number {
    const { least, most } = this;
    if (lacksDomain(this.partial, node)) return 0;
    const share = ((100 * (most + least - rounded(this.sum(node)))) / most) | 0;
    return most === 0 ? 100 : share;
  }

  private sum(node: number): number {
    let sum = 0;
    for (let index = 0; index < this.constraints.length; index++) {
      const constraint = this.constraints[index];
      const { topology, tally } = constraint;
      if (topology.complete || topology.domainOf[node] !== NO_DOMAIN) sum += penalty(tally.on(node), constraint);
    }
    return sum;
  }

  working(node: NodeInfo): Working {
    if (lacksDomain(this.partial, node.index)) {
      return {
        raw: 0,
        lines: [{ label: 'ignored', formula: 'the node lacks a label that a constraint names', value: 0 }],
      };
    }
    const sum = this.sum(node.index);
    const lines = this.constraints
      .filter(({ topology }) => topology.domainOf[node.index] !== NO_DOMAIN)
      .map((constraint) => {
        const { tally, domains, selector } = constraint;
        const { topologyKey, maxSkew } = constraint.source;
        const pods = tally.on(node.index);
        const value = penalty(pods, constraint);
        const label = `${counted(pods, 'pod')} with ${formatRequirements(selector ?? []) || 'no selector'} ${domainPhrase(node, topologyKey)}`;
        return { label, formula: `${pods} × ln(${domains} + 2) + ${maxSkew} − 1`, value: decimal(value) };
      });
    const raw = rounded(sum);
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
  let scratch: Int32Array;
  cluster.sizeWithNodes((capacity) => {
    scratch = new Int32Array(4 * (capacity + 1));
  });
  return (template) => {
    const soft = constraints.of(template, 'ScheduleAnyway');
    if (soft.length === 0) return undefined;
    const required = constraints.requiresAllKeys(template) ? soft.map(({ topology }) => topology) : [];
    const compiled = soft.map((one): SoftConstraint => {
      const { source, topology, selector, pods, matchesItself } = one;
      const tally = isPerNode(one)
        ? cluster.tallies.of(pods, cluster.perNode)
        : cluster.tallies.of(pods, topology, constraints.eligibility(template, one, required));
      return { source, topology, selector, pods, matchesItself, tally, domains: 0, weight: Math.log(2) };
    });
    return new SpreadScorer(
      compiled,
      required.filter(({ complete }) => !complete),
      scratch,
    );
  };
}
