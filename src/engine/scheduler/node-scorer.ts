import type { NodeInfo } from '../cluster/node-info.ts';
import type { WorkingLine } from '../types.ts';
import type { Scorer, Working } from './framework.ts';

const UNKNOWN = -1;

export interface NodeScore {
  /** Zero or more, and the same for as long as the scorer is used. */
  raw(node: NodeInfo): number;
  lines(node: NodeInfo): WorkingLine[];
  /** Upstream's DefaultNormalizeScore, onto 0 to `max`. Without it the raw score stands. */
  normalise?: { max: number; reverse: boolean };
  uniform?: boolean;
}

/** A scorer for what placing pods cannot change. Each node's raw score is worked out once. */
export class NodeScorer implements Scorer {
  readonly uniform: boolean;
  private readonly nodes: readonly NodeInfo[];
  private readonly score: NodeScore;
  private known: Int32Array | undefined;
  private most = 0;

  constructor(nodes: readonly NodeInfo[], score: NodeScore) {
    this.nodes = nodes;
    this.score = score;
    this.uniform = score.uniform ?? false;
  }

  add(nodes: Int32Array, count: number, weight: number, totals: Float64Array): void {
    this.known ??= new Int32Array(this.nodes.length).fill(UNKNOWN);
    const { known } = this;
    let most = 0;
    for (let i = 0; i < count; i++) {
      const node = nodes[i];
      if (known[node] === UNKNOWN) known[node] = this.score.raw(this.nodes[node]);
      if (known[node] > most) most = known[node];
    }
    this.most = most;
    const { normalise } = this.score;
    // Unnormalised scores take the same loop, scaled by one.
    const [max, divisor] = normalise ? [normalise.max, most || 1] : [1, 1];
    const [base, step] = normalise?.reverse ? [weight * max, -weight] : [0, weight];
    for (let i = 0; i < count; i++) totals[i] += base + step * (((max * known[nodes[i]]) / divisor) | 0);
  }

  working(node: NodeInfo): Working {
    const [raw, lines] = [this.score.raw(node), this.score.lines(node)];
    if (!this.score.normalise) return { raw, lines };
    const { max, reverse } = this.score.normalise;
    const [label, share] = this.most
      ? ['against the highest', `⌊${max} × ${raw} / ${this.most}⌋`]
      : ['no node has any', '0'];
    return { raw, lines, normalising: { label, formula: reverse ? `${max} − ${share}` : share } };
  }
}
