import type { Bound, Leader } from '../../framework/hints.ts';
import type { Cluster } from '../../state/cluster.ts';
import type { AllocationScorer } from './resource-allocation.ts';

/** Far above the error of a share found by multiplying, and far below a point. */
const MARGIN = 1e-7;

// A node's row. For each of the two resources: its score before rounding, plus one, and what a unit more adds to that.
const SCORE_A = 0;
const SLOPE_A = 1;
const SCORE_B = 2;
const SLOPE_B = 3;
/** The part of the two scores' difference that comes from stand-ins for missing requests, which balance does not count. */
const STAND_INS = 4;
/** The balance score of a pod that would leave the node perfectly even. */
const BEST_BALANCE = 5;
const ROW_LENGTH = 6;

// The incoming pod's amounts.
const ASKED_A = 0;
const ASKED_B = 1;

/** A balance score as `⌊(balance + offset(node)) × scale⌋`. */
export interface BalanceForm {
  offset(node: number): number;
  scale: number;
}

/**
 * An upper bound on the weighted sum of NodeResourcesFit and BalancedAllocation. Before they are rounded down, both are
 * straight lines in what the pod asks for, so they take no division. Rounded, the lines nearly always give the exact sum.
 */
export class ResourceBound implements Bound {
  private readonly cluster: Cluster;
  private readonly form: BalanceForm;
  private readonly asked = new Float64Array(2);
  /** A plain array of floats, which V8 reads with fewer checks than a typed one. */
  private rows = [Number.NaN];
  private changed = new Int32Array(0);
  /** The cluster's generation when the rows were last written. */
  private generation = -1;
  /** A resource's score when none is requested, and what requesting all of it adds. */
  private empty = 0;
  private rise = 0;
  private fitWeight = 0;
  private balanceWeight = 0;

  constructor(cluster: Cluster, form: BalanceForm) {
    this.cluster = cluster;
    this.form = form;
  }

  /** Readies the bound for a pod. `fit` must be linear, and have the same strategy and resources on every call. */
  prepare(fit: AllocationScorer, fitWeight: number, balanceWeight: number): this {
    const { cluster } = this;
    if (this.changed.length < cluster.capacity) {
      this.rows = new Array(ROW_LENGTH * cluster.capacity).fill(Number.NaN);
      this.changed = new Int32Array(cluster.capacity);
      this.generation = -1;
      this.empty = fit.strategy.score(0, 1, 100);
      this.rise = fit.strategy.score(1, 1, 100) - this.empty;
    }
    const count = cluster.changedSince(this.generation, this.changed);
    for (let i = 0; i < count; i++) this.writeRow(fit, this.changed[i]);
    this.generation = cluster.generation;
    this.asked[ASKED_A] = fit.askedA;
    this.asked[ASKED_B] = fit.askedB;
    this.fitWeight = fitWeight;
    this.balanceWeight = balanceWeight;
    return this;
  }

  // This is the scheduler's hottest loop for pods that are all different. Each `| 0` spares it an overflow check.
  next(nodes: Int32Array, from: number, count: number, base: Int32Array, leader: Leader): number {
    const { rows } = this;
    const askedA = this.asked[ASKED_A];
    const askedB = this.asked[ASKED_B];
    const fitWeight = this.fitWeight | 0;
    const balanceWeight = this.balanceWeight | 0;
    const perDifference = 0.5 * this.form.scale;
    const least = leader.total | 0;
    const end = count | 0;
    for (let i = from | 0; i < end; i++) {
      const node = nodes[i];
      const row = Math.imul(ROW_LENGTH, node);
      const a = rows[row] + askedA * rows[(row + SLOPE_A) | 0];
      const b = rows[(row + SCORE_B) | 0] + askedB * rows[(row + SLOPE_B) | 0];
      let fitA = ((a | 0) - 1) | 0;
      let fitB = ((b | 0) - 1) | 0;
      let balance =
        (rows[(row + BEST_BALANCE) | 0] - Math.abs(a - b - rows[(row + STAND_INS) | 0]) * perDifference) | 0;
      // The scores leave the lines where a resource is overfull or absent.
      if (fitA >>> 0 > 99 || fitB >>> 0 > 99) fitA = fitB = balance = 100;
      const total = (base[node] + Math.imul(fitWeight, (fitA + fitB) >> 1) + Math.imul(balanceWeight, balance)) | 0;
      if (total >= least && total >= leader.needed(node)) return i;
    }
    return count;
  }

  private writeRow({ a, b }: AllocationScorer, node: number): void {
    const { rows, empty, rise } = this;
    const row = ROW_LENGTH * node;
    const slopeA = rise / a.allocatable[node];
    const slopeB = rise / b.allocatable[node];
    const standInA = a.nonZeroRequested[node] - a.requested[node];
    const standInB = b.nonZeroRequested[node] - b.requested[node];
    rows[row + SCORE_A] = empty + 1 + MARGIN + slopeA * a.nonZeroRequested[node];
    rows[row + SLOPE_A] = slopeA;
    rows[row + SCORE_B] = empty + 1 + MARGIN + slopeB * b.nonZeroRequested[node];
    rows[row + SLOPE_B] = slopeB;
    rows[row + STAND_INS] = slopeA * standInA - slopeB * standInB;
    rows[row + BEST_BALANCE] = (100 + MARGIN + this.form.offset(node)) * this.form.scale;
    // Where balance counts more than fit does, the node could be overfull for balance alone.
    if (standInA < 0 || standInB < 0) rows[row + SCORE_A] = Number.NaN;
  }
}
