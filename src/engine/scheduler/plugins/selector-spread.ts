import { counted } from '../../../scenario/words.ts';
import type { WorkingLine } from '../../explanation-types.ts';
import type { PluginFactory, Scorer, Working } from '../../framework/plugin.ts';
import { formatQuery } from '../../state/affinity-terms.ts';
import type { NodeInfo } from '../../state/node-info.ts';
import type { PodQuery } from '../../state/pod-index.ts';
import type { Tally } from '../../state/tallies.ts';
import { NO_DOMAIN, type Topology } from '../../state/topology.ts';
import { NodeScorer } from './node-scorer.ts';
import { decimal } from './wording.ts';

const ZONE_WEIGHTING = 2 / 3;
const fewerIsBetter = (pods: number, most: number): number => (most === 0 ? 10 : 10 * ((most - pods) / most));
const blend = (byNode: number, byZone: number): number => byNode * (1 - ZONE_WEIGHTING) + ZONE_WEIGHTING * byZone;

class SelectorSpreadScorer implements Scorer {
  private readonly query: PodQuery;
  private readonly tally: Tally;
  private readonly zones: Topology;
  /** Only the pods on feasible nodes count towards a zone. */
  private readonly inZone: Int32Array;
  private mostOnNode = 0;
  private mostInZone = 0;

  constructor(query: PodQuery, tally: Tally, zones: Topology) {
    this.query = query;
    this.tally = tally;
    this.zones = zones;
    this.inZone = new Int32Array(zones.size);
  }

  preScore(nodes: Int32Array, count: number): void {
    const { tally, inZone } = this;
    const { domainOf } = this.zones;
    inZone.fill(0);
    let most = 0;
    for (let i = 0; i < count; i++) {
      const pods = tally.on(nodes[i]);
      if (pods > most) most = pods;
      inZone[domainOf[nodes[i]]] += pods;
    }
    inZone[NO_DOMAIN] = 0;
    this.mostOnNode = most;
    this.mostInZone = inZone.reduce((a, b) => Math.max(a, b));
  }

  score(node: number): number {
    const byNode = fewerIsBetter(this.tally.on(node), this.mostOnNode);
    const zone = this.zones.domainOf[node];
    return (zone === NO_DOMAIN ? byNode : blend(byNode, fewerIsBetter(this.inZone[zone], this.mostInZone))) | 0;
  }

  working({ index }: NodeInfo): Working {
    const line = (pods: number, most: number, where: string): WorkingLine => ({
      label: `${counted(pods, 'pod')} with ${formatQuery(this.query)} ${where}`,
      formula: most === 0 ? 'none anywhere' : `10 × (${most} − ${pods}) / ${most}`,
      value: decimal(fewerIsBetter(pods, most)),
    });
    const [raw, zone] = [this.tally.on(index), this.zones.domainOf[index]];
    const lines = [line(raw, this.mostOnNode, 'on this node')];
    if (zone === NO_DOMAIN) return { raw, lines, normalising: { label: 'no zone', formula: `⌊${lines[0].value}⌋` } };
    lines.push(line(this.inZone[zone], this.mostInZone, 'in its zone'));
    return {
      raw,
      lines,
      normalising: { label: 'node and zone', formula: `⌊${lines[0].value} × 1/3 + ${lines[1].value} × 2/3⌋` },
    };
  }
}

export const selectorSpreadPriority: PluginFactory = (cluster) => {
  const alone = new NodeScorer(cluster.nodes, {
    uniform: true,
    raw: () => 10,
    lines: () => [{ label: 'siblings', formula: 'no Service or controller selects the pod', value: 10 }],
  });
  return {
    scorer(template) {
      const anyOf = [
        ...cluster.spreadSelectors.ofServices(template),
        ...cluster.spreadSelectors.ofControllers(template),
      ];
      if (anyOf.length === 0) return alone;
      const query = { scopes: [{ names: [template.namespace] }], anyOf, skipTerminating: true };
      return new SelectorSpreadScorer(
        query,
        cluster.tallies.of(cluster.podIndex.select(query), cluster.perNode),
        cluster.zones,
      );
    },
  };
};
