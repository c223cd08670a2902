import { passed } from '../../framework/hints.ts';
import { type Filter, type Finding, type PluginFactory, UNRESOLVABLE } from '../../framework/plugin.ts';
import type { NodeInfo } from '../../state/node-info.ts';
import type { Tally } from '../../state/tallies.ts';
import { FEW_DOMAINS, NO_DOMAIN } from '../../state/topology.ts';
import { spreadScorer } from './pod-topology-spread-score.ts';
import { type Constraint, SpreadConstraints } from './spread-constraints.ts';
import { domainPhrase } from './wording.ts';

const REASON = "node(s) didn't match pod topology spread constraints";

const skewCode = (counts: Int32Array, most: number, domain: number): number =>
  domain === NO_DOMAIN ? UNRESOLVABLE : (most - counts[domain]) >>> 31;

class SkewFilter implements Filter {
  readonly survivesEviction = true;
  private readonly constraint: Constraint;
  private readonly tally: Tally;

  constructor(constraint: Constraint, tally: Tally) {
    this.constraint = constraint;
    this.tally = tally;
  }

  private get tooFewDomains(): boolean {
    return (this.tally.eligibility?.domains ?? 0) < (this.constraint.source.minDomains ?? 1);
  }

  private get min(): number {
    return this.tooFewDomains ? 0 : this.tally.min;
  }

  /** The most pods that a domain may already hold. */
  private get most(): number {
    return this.min + this.constraint.source.maxSkew - (this.constraint.matchesItself ? 1 : 0);
  }

  check(node: number): number {
    return skewCode(this.tally.counts, this.most, this.tally.topology.domainOf[node]);
  }

  retain(nodes: Int32Array, count: number): number {
    const most = this.most | 0;
    const { counts } = this.tally;
    const { domainOf } = this.tally.topology;
    let kept = 0;
    for (let i = 0; i < count; i++) {
      const node = nodes[i];
      nodes[kept] = node;
      kept += passed(skewCode(counts, most, domainOf[node]));
    }
    return kept;
  }

  verdicts(): object | undefined {
    const { most } = this;
    const { counts, topology } = this.tally;
    if (topology.size > FEW_DOMAINS) return undefined;
    let open = 0;
    for (let domain = 1; domain < topology.size; domain++) open |= passed(skewCode(counts, most, domain)) << domain;
    return topology.subset(open);
  }

  reasons(code: number): string[] {
    return [code === UNRESOLVABLE ? `${REASON} (missing required label)` : REASON];
  }

  describe(node: NodeInfo, code: number): Finding[] {
    const { topologyKey, maxSkew, minDomains } = this.constraint.source;
    const after = this.tally.on(node.index) + Number(this.constraint.matchesItself);
    const least = this.tooFewDomains ? `0 (fewer than ${minDomains ?? 1} domains)` : `${this.min} in the emptiest`;
    const detail =
      code === UNRESOLVABLE
        ? `has no ${topologyKey} label to spread over`
        : `skew would be ${after - this.min}, over ${maxSkew}: ${after} ${domainPhrase(node, topologyKey)} against ${least}`;
    return [{ reason: this.reasons(code)[0], cause: 'rule', detail }];
  }
}

export const podTopologySpread: PluginFactory = (cluster, args) => {
  const constraints = new SpreadConstraints(cluster, args);
  return {
    filters(template) {
      const hard = constraints.of(template, 'DoNotSchedule');
      if (hard.length === 0) return undefined;
      const required = hard.map(({ topology }) => topology);
      return hard.map(
        (one) =>
          new SkewFilter(
            one,
            cluster.tallies.of(one.pods, one.topology, constraints.eligibility(template, one, required)),
          ),
      );
    },
    scorer: spreadScorer(cluster, constraints),
  };
};
