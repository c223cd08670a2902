import type { WorkingLine } from '../../explanation-types.ts';
import type { Scorer, Working } from '../../framework/plugin.ts';
import type { NodeInfo } from '../../state/node-info.ts';
import type { Topology } from '../../state/topology.ts';

const UNKNOWN = -1;

export interface NodeScore {
  /** Zero or more, and the same for as long as the scorer is used. */
  raw(node: NodeInfo): number;
  lines(node: NodeInfo): WorkingLine[];
  /** Upstream's DefaultNormalizeScore, onto 0 to `max`. Without it the raw score stands. */
  normalise?: {
    max: number;
    reverse: boolean;
    /** No raw score is higher, so the search for the highest can stop on meeting it. */
    ceiling: number;
    /** Every raw score is 0 or the ceiling, so the highest among the feasible nodes changes no score. */
    allOrNothing: boolean;
  };
  uniform?: boolean;
  /** Groups nodes that get the same raw score. */
  alike?: Pick<Topology, 'domainOf' | 'size'>;
}

/** A scorer for what placing pods cannot change. Each raw score is worked out once. */
export class NodeScorer implements Scorer {
  readonly dependsOn: 'nothing' | 'node';
  readonly fixedScale: boolean;
  private readonly nodes: readonly NodeInfo[];
  private readonly rule: NodeScore;
  private readonly groupOf: Int32Array | undefined;
  /** By group, or else by node index. */
  private known: Int32Array | undefined;
  private most = 0;

  constructor(nodes: readonly NodeInfo[], rule: NodeScore) {
    this.nodes = nodes;
    this.rule = rule;
    this.groupOf = rule.alike?.domainOf;
    this.known = undefined;
    this.dependsOn = rule.uniform ? 'nothing' : 'node';
    this.fixedScale = rule.normalise?.allOrNothing ?? true;
  }

  preScore(nodes: Int32Array, count: number): void {
    const ceiling = this.rule.normalise?.ceiling ?? 0;
    const known = this.column();
    const { groupOf } = this;
    let most = 0;
    for (let i = 0; i < count && most < ceiling; i++) {
      const raw = known[groupOf ? groupOf[nodes[i]] : nodes[i]];
      if (raw > most || raw === UNKNOWN) most = Math.max(most, this.raw(nodes[i]));
    }
    this.most = most;
  }

  get scale(): number | undefined {
    // Where all raw scores are 0 they normalise alike on every scale, so the usual one will do.
    return this.most || this.rule.normalise?.ceiling;
  }

  score(node: number): number {
    const raw = this.raw(node);
    const { normalise } = this.rule;
    if (!normalise) return raw;
    const share = raw === 0 ? 0 : ((normalise.max * raw) / (this.most || normalise.ceiling)) | 0;
    return normalise.reverse ? normalise.max - share : share;
  }

  addScores(nodes: Int32Array, count: number, weight: number, base: Int32Array, totals: Int32Array): void {
    const { groupOf } = this;
    const byGroup = groupOf && this.column().length < count ? this.column().slice().fill(UNKNOWN) : undefined;
    for (let i = 0; i < count; i++) {
      const node = nodes[i];
      const group = groupOf ? groupOf[node] : node;
      if (byGroup?.[group] === UNKNOWN) byGroup[group] = this.score(node);
      totals[node] = base[node] + weight * (byGroup ? byGroup[group] : this.score(node));
    }
  }

  private column(): Int32Array {
    this.known ??= new Int32Array(this.rule.alike?.size ?? this.nodes.length).fill(UNKNOWN);
    return this.known;
  }

  private raw(node: number): number {
    // Such a scorer may outlive the epoch, and with it the number of nodes.
    if (this.rule.uniform) return this.rule.raw(this.nodes[node]);
    const known = this.column();
    const group = this.groupOf ? this.groupOf[node] : node;
    if (known[group] === UNKNOWN) known[group] = this.rule.raw(this.nodes[node]);
    return known[group];
  }

  working(node: NodeInfo): Working {
    const [raw, lines] = [this.rule.raw(node), this.rule.lines(node)];
    if (!this.rule.normalise) return { raw, lines };
    const { max, reverse } = this.rule.normalise;
    const [label, share] = this.most
      ? ['against the highest', `⌊${max} × ${raw} / ${this.most}⌋`]
      : ['no node has any', '0'];
    return { raw, lines, normalising: { label, formula: reverse ? `${max} − ${share}` : share } };
  }
}
