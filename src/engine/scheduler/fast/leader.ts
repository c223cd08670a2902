import type { Leader } from '../../framework/hints.ts';
import { tieBreaker } from '../phases.ts';

/** Below any total. */
const NO_TOTAL = -(2 ** 30);

/** The best node so far. Its `total` counts deferred scores by how far they fall short of the maximum. */
export class Best implements Leader {
  node = 0;
  total = 0;
  private roll = 0;
  private dice = 0;
  private tieKeys: Int32Array = new Int32Array(0);

  reset(dice: number, tieKeys: Int32Array): void {
    this.total = NO_TOTAL;
    this.roll = -1;
    this.dice = dice;
    this.tieKeys = tieKeys;
  }

  replace(node: number, total: number): void {
    this.node = node;
    this.total = total;
    this.roll = tieBreaker(this.dice, this.tieKeys[node]);
  }

  // It has no branch, since none could be predicted.
  needed(node: number): number {
    return (this.total + ((tieBreaker(this.dice, this.tieKeys[node]) - this.roll - 1) >>> 31)) | 0;
  }

  /** The next place whose node could take the lead. A loop runs twice as fast with no call to a scorer inside it. */
  nextContender(nodes: Int32Array, from: number, count: number, totals: Int32Array): number {
    const { tieKeys } = this;
    const least = this.total | 0;
    const roll = this.roll | 0;
    const dice = this.dice | 0;
    const end = count | 0;
    for (let i = from | 0; i < end; i++) {
      const node = nodes[i];
      const total = totals[node];
      if (total >= least && (total > least || tieBreaker(dice, tieKeys[node]) > roll)) return i;
    }
    return count;
  }
}
