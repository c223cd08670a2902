import type { PluginArgs } from '../../../scenario/types.ts';
import { counted } from '../../../scenario/words.ts';
import type { Tier } from '../../framework/hints.ts';
import type { Scorer, Working } from '../../framework/plugin.ts';
import { type AffinityTerm, formatQuery } from '../../state/affinity-terms.ts';
import type { Cluster } from '../../state/cluster.ts';
import type { NodeInfo } from '../../state/node-info.ts';
import type { Tally } from '../../state/tallies.ts';
import type { Template } from '../../state/template.ts';
import { FEW_DOMAINS, type Topology } from '../../state/topology.ts';
import { domainPhrase } from './wording.ts';

/** Points for each pod of a tally in the node's domain. */
interface Pull {
  tally: Tally;
  weight: number;
  term: AffinityTerm;
  /** Whether the term is the incoming pod's rather than the running pods'. */
  own: boolean;
}

/** Some of a topology's few domains. */
class DomainTier implements Tier {
  readonly drop: number;
  private readonly topology: Topology;
  /** A bit for each. */
  private readonly domains: number;

  constructor(topology: Topology, domains: number, drop: number) {
    this.topology = topology;
    this.domains = domains;
    this.drop = drop;
  }

  check(node: number): number {
    return ~(this.domains >> this.topology.domainOf[node]) & 1;
  }

  verdicts(): object {
    return this.topology.subset(this.domains);
  }
}

class AffinityScorer implements Scorer {
  private readonly pulls: readonly Pull[];
  private readonly max: number;
  private readonly fromZero: boolean;
  /** The topology of all the terms, if they share one. All nodes of a domain then score the same. */
  private readonly topology: Topology | undefined;
  private least = 0;
  private most = 0;

  constructor(pulls: readonly Pull[], max: number, fromZero: boolean) {
    this.pulls = pulls;
    this.max = max;
    this.fromZero = fromZero;
    const { topology } = pulls[0].tally;
    this.topology = pulls.every(({ tally }) => tally.topology === topology) ? topology : undefined;
  }

  preScore(nodes: Int32Array, count: number): void {
    const sample = this.topology?.oneEach(nodes, count) ?? nodes.subarray(0, count);
    let least = this.fromZero ? 0 : this.raw(sample[0]);
    let most = least;
    for (let i = 0; i < sample.length; i++) {
      const raw = this.raw(sample[i]);
      if (raw < least) least = raw;
      if (raw > most) most = raw;
    }
    this.least = least;
    this.most = most;
  }

  score(node: number): number {
    return this.normalised(this.raw(node));
  }

  topTier(): Tier | undefined {
    const { topology, pulls, max } = this;
    if (!topology || topology.size > FEW_DOMAINS || this.least === this.most) return undefined;
    let domains = 0;
    let runnerUp = 0;
    for (let domain = 0; domain < topology.size; domain++) {
      let raw = 0;
      for (let index = 0; index < pulls.length; index++) raw += pulls[index].weight * pulls[index].tally.counts[domain];
      if (raw >= this.most) domains |= 1 << domain;
      else runnerUp = Math.max(runnerUp, this.normalised(Math.max(raw, this.least)));
    }
    return new DomainTier(topology, domains, max - runnerUp);
  }

  private normalised(raw: number): number {
    const { least, most } = this;
    // Where all nodes are equal this divides by zero, which `| 0` turns into upstream's 0.
    return (this.max * ((raw - least) / (most - least))) | 0;
  }

  private raw(node: number): number {
    let raw = 0;
    for (let index = 0; index < this.pulls.length; index++)
      raw += this.pulls[index].weight * this.pulls[index].tally.on(node);
    return raw;
  }

  working(node: NodeInfo): Working {
    const lines = this.pulls
      .filter(({ own, tally }) => own || tally.on(node.index) > 0)
      .map(({ tally, weight, term, own }) => ({
        label: `${own ? 'its' : 'running pods’'} ${term.anti ? 'anti-affinity to' : 'affinity for'} ${formatQuery(term.query)}`,
        formula: `${weight} × ${counted(tally.on(node.index), 'pod')} ${domainPhrase(node, term.topologyKey)}`,
        value: weight * tally.on(node.index) || 0,
      }));
    const raw = this.raw(node.index);
    const [least, most] = [this.least < 0 ? `(${this.least})` : this.least, this.most];
    const formula =
      this.least === most ? 'all nodes are equal' : `⌊${this.max} × (${raw} − ${least}) / (${most} − ${least})⌋`;
    return { raw, lines, normalising: { label: 'between lowest and highest', formula } };
  }
}

/** `fromZero`: the range of raw scores always takes in 0, as on 1.9. */
export function affinityScorer(
  cluster: Cluster,
  args: PluginArgs,
  fromZero: boolean,
): (template: Template) => Scorer | undefined {
  const { hardPodAffinityWeight = 1, ignorePreferredTermsOfExistingPods } = args;
  const pull = (term: AffinityTerm, own: boolean, weight: number): Pull => ({
    tally: cluster.tallies.of(own ? term.targets : term.holders, cluster.topology(term.topologyKey)),
    weight,
    term,
    own,
  });
  return ({ terms, sets }) => {
    const pulls = terms.filter(({ required }) => !required).map((term) => pull(term, true, term.weight));
    if (ignorePreferredTermsOfExistingPods && pulls.length === 0) return undefined;
    for (const set of sets) {
      for (const term of set.terms) {
        const weight = !term.required ? term.weight : term.anti ? 0 : hardPodAffinityWeight;
        if (weight !== 0) pulls.push(pull(term, false, weight));
      }
    }
    return pulls.length ? new AffinityScorer(pulls, cluster.release.scheduler.maxScore, fromZero) : undefined;
  };
}
