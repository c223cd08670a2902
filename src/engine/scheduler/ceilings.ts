import { LIMITS } from '../../scenario/limits.ts';
import type { Cluster } from '../cluster/cluster.ts';
import type { ResourceColumn } from '../cluster/resources.ts';
import type { Lead } from './lead.ts';
import { pairDeviation, scoreOf, shareOf } from './plugins/node-resources-balanced-allocation.ts';
import { ASKED, loadAmounts, type ResourcePair } from './score-sum.ts';
import { FEASIBLE } from './search.ts';

/** Far above the error of a share found by multiplying, and far below a point. */
const MARGIN = 1e-9;
/** For each node and each of two resources: the share of one unit, the share that scores count, the share held. */
const ROWS = new Float64Array(6 * LIMITS.nodes);
/** Stands for the cluster that `ROWS` describes. All clusters share it, for the same reason as `FEASIBLE`. */
let described: symbol | undefined;

/**
 * Upper bounds on nodes' totals, for a pod like no other. They come from the scores' own formulas, given shares that
 * are found without dividing and nudged in the node's favour, so they are nearly always the totals themselves.
 */
export class Ceilings {
  private readonly cluster: Cluster;
  private readonly token = Symbol();
  private readonly changed: Int32Array;
  /** The first pair of resources that is asked about; none if some node lacks one of them. */
  private columns: readonly ResourceColumn[] | undefined = undefined;
  private generation = 0;

  constructor(cluster: Cluster) {
    this.cluster = cluster;
    this.changed = new Int32Array(cluster.nodes.length);
  }

  /** Readies `nextByCeiling` for a pod, if its scores have ceilings. */
  prepare(pair: ResourcePair): boolean {
    const { cluster, changed } = this;
    const { resources, strategy } = pair.fit;
    const a = resources[0].column;
    const b = resources[1].column;
    this.columns ??= a.allocatable.includes(0) || b.allocatable.includes(0) ? [] : [a, b];
    if (!strategy.trend || this.columns[0] !== a || this.columns[1] !== b) return false;
    const count = cluster.changedSince(described === this.token ? this.generation : -1, changed);
    writeRows(a, 0, changed, count);
    writeRows(b, 3, changed, count);
    described = this.token;
    this.generation = cluster.generation;
    loadAmounts(pair);
    return true;
  }
}

function writeRows(column: ResourceColumn, offset: number, nodes: Int32Array, count: number): void {
  const { allocatable, nonZeroRequested, requested } = column;
  for (let i = 0; i < count; i++) {
    const node = nodes[i];
    const row = 6 * node + offset;
    const unit = 1 / allocatable[node];
    ROWS[row] = unit;
    ROWS[row + 1] = nonZeroRequested[node] * unit;
    ROWS[row + 2] = requested[node] * unit;
  }
}

/** The next place among the feasible nodes whose ceiling could take the lead. */
export function nextByCeiling(lead: Lead, pair: ResourcePair, base: Int32Array, from: number, count: number): number {
  const { score, trend = 0 } = pair.fit.strategy;
  const nudge = trend * MARGIN;
  const scoredA = ASKED[0];
  const scoredB = ASKED[1];
  const askedA = ASKED[2];
  const askedB = ASKED[3];
  const max = pair.fit.max | 0;
  const fitWeight = pair.fitWeight | 0;
  const balanceWeight = pair.balanceWeight | 0;
  const bar = lead.bar | 0;
  const end = count | 0;
  for (let i = from | 0; i < end; i++) {
    const node = FEASIBLE[i];
    const row = Math.imul(6, node);
    const unitA = ROWS[row];
    const unitB = ROWS[row + 3];
    const fit =
      (score(ROWS[row + 1] + scoredA * unitA + nudge, 1, max) +
        score(ROWS[row + 4] + scoredB * unitB + nudge, 1, max)) >>
      1;
    const balance = scoreOf(
      pairDeviation(shareOf(ROWS[row + 2] + askedA * unitA, 1), shareOf(ROWS[row + 5] + askedB * unitB, 1)) - MARGIN,
    );
    const ceiling = (base[node] + Math.imul(fitWeight, fit) + Math.imul(balanceWeight, balance)) | 0;
    if (ceiling >= bar && ceiling >= bar + lead.handicap(node)) return i;
  }
  return count;
}
