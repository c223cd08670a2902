import type { NodeInfo } from '../../cluster/node-info.ts';
import type { Tally } from '../../cluster/pod-set.ts';
import { NO_DOMAIN } from '../../cluster/topology.ts';
import { type Filter, type Finding, type PluginFactory, UNRESOLVABLE } from '../framework.ts';
import { domainPhrase } from '../wording.ts';
import { spreadScorer } from './pod-topology-spread-score.ts';
import { type Constraint, SpreadConstraints } from './spread-constraints.ts';

const REASON = "node(s) didn't match pod topology spread constraints";

class SkewFilter implements Filter {
  readonly local = false;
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

  mark(nodes: Int32Array, count: number, codes: Int32Array): boolean {
    const { source, matchesItself } = this.constraint;
    const { counts } = this.tally;
    const { domainOf } = this.tally.topology;
    const most = this.min + source.maxSkew - Number(matchesItself);
    let seen = 0;
    for (let i = 0; i < count; i++) {
      const domain = domainOf[nodes[i]];
      // 1 where the count is above `most`, without a branch.
      codes[i] = domain === NO_DOMAIN ? UNRESOLVABLE : (most - counts[domain]) >>> 31;
      seen |= codes[i];
    }
    return seen !== 0;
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
          new SkewFilter(one, cluster.tally(one.pods, one.topology, constraints.eligibility(template, one, required))),
      );
    },
    scorer: spreadScorer(cluster, constraints),
  };
};
