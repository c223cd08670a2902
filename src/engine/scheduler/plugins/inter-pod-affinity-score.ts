import type { PluginArgs } from '../../../scenario/types.ts';
import { type AffinityTerm, formatQuery } from '../../cluster/affinity-terms.ts';
import type { Cluster } from '../../cluster/cluster.ts';
import type { NodeInfo } from '../../cluster/node-info.ts';
import type { Tally } from '../../cluster/pod-set.ts';
import type { Template } from '../../cluster/template.ts';
import { plural } from '../../collections.ts';
import type { Scorer, Working } from '../framework.ts';
import { domainPhrase } from '../wording.ts';

/** Points for each pod of a tally in the node's domain. */
interface Pull {
  tally: Tally;
  weight: number;
  term: AffinityTerm;
  /** Whether the term is the incoming pod's rather than the running pods'. */
  own: boolean;
}

class AffinityScorer implements Scorer {
  readonly uniform = false;
  private readonly pulls: readonly Pull[];
  private readonly max: number;
  private readonly fromZero: boolean;
  private readonly raw: Float64Array;
  private least = 0;
  private most = 0;

  constructor(pulls: readonly Pull[], max: number, fromZero: boolean, raw: Float64Array) {
    this.pulls = pulls;
    this.max = max;
    this.fromZero = fromZero;
    this.raw = raw;
  }

  add(nodes: Int32Array, count: number, weight: number, totals: Float64Array): void {
    const { raw, max } = this;
    raw.fill(0, 0, count);
    for (const { tally, weight: points } of this.pulls) {
      if (tally.total === 0) continue;
      const { counts } = tally;
      const { domainOf } = tally.topology;
      for (let i = 0; i < count; i++) raw[i] += points * counts[domainOf[nodes[i]]];
    }
    let least = this.fromZero ? 0 : raw[0];
    let most = least;
    for (let i = 0; i < count; i++) {
      if (raw[i] < least) least = raw[i];
      if (raw[i] > most) most = raw[i];
    }
    this.least = least;
    this.most = most;
    if (most === least) return;
    for (let i = 0; i < count; i++) totals[i] += weight * ((max * ((raw[i] - least) / (most - least))) | 0);
  }

  working(node: NodeInfo): Working {
    const lines = this.pulls
      .filter(({ own, tally }) => own || tally.on(node.index) > 0)
      .map(({ tally, weight, term, own }) => ({
        label: `${own ? 'its' : 'running pods’'} ${term.anti ? 'anti-affinity to' : 'affinity for'} ${formatQuery(term.query)}`,
        formula: `${weight} × ${plural(tally.on(node.index), 'pod')} ${domainPhrase(node, term.topologyKey)}`,
        value: weight * tally.on(node.index) || 0,
      }));
    const raw = lines.reduce((sum, { value }) => sum + value, 0);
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
  const raw = new Float64Array(cluster.nodes.length);
  const pull = (term: AffinityTerm, own: boolean, weight: number): Pull => ({
    tally: cluster.tally(own ? term.targets : term.holders, cluster.topology(term.topologyKey)),
    weight,
    term,
    own,
  });
  return ({ terms, sets }) => {
    if (terms.length === 0 && sets.length === 0) return undefined;
    const pulls = terms.filter(({ required }) => !required).map((term) => pull(term, true, term.weight));
    if (ignorePreferredTermsOfExistingPods && pulls.length === 0) return undefined;
    for (const set of sets) {
      for (const term of set.terms) {
        const weight = !term.required ? term.weight : term.anti ? 0 : hardPodAffinityWeight;
        if (weight !== 0) pulls.push(pull(term, false, weight));
      }
    }
    return pulls.length ? new AffinityScorer(pulls, cluster.release.maxScore, fromZero, raw) : undefined;
  };
}
