// Go's `sort.Slice`, a pattern-defeating quicksort. It is repeatable but not stable, and Karpenter gives a pod to the first
// claim in its order that can take it. So which nodes are launched depends on where this sort leaves equal claims.

/** Lists up to this long get an insertion sort, which is stable. */
const MAX_SHORT = 12;
/** From this length, the pivot is chosen among nine items, and a few items out of place are shifted instead. */
const MIN_LONG = 50;
const MAX_SHIFTS = 5;

class Sorter<T> {
  private readonly items: T[];
  private readonly keyOf: (item: T) => number;
  /** How many pairs the last choice of a pivot found out of order. */
  private inversions = 0;

  constructor(items: T[], keyOf: (item: T) => number) {
    this.items = items;
    this.keyOf = keyOf;
  }

  resort(changed: number): void {
    const { length } = this.items;
    if (length > MAX_SHORT) this.choosePivot(0, length);
    // The full sort would find the one item and shift it too, but only after a pass over the whole list.
    if (length <= MAX_SHORT || (length >= MIN_LONG && this.inversions === 0)) {
      this.shiftLeft(changed, 0);
      this.shiftRight(changed, length);
    } else this.sort(0, length, bitsIn(length));
  }

  /** After `patience` lopsided partitions, the rest gets a heapsort. */
  private sort(from: number, to: number, patience: number): void {
    let [balanced, undisturbed] = [true, true];
    while (to - from > MAX_SHORT) {
      if (patience === 0) {
        this.heapsort(from, to);
        return;
      }
      if (!balanced) {
        this.breakPatterns(from, to);
        patience--;
      }
      const pivot = this.choosePivot(from, to);
      if (balanced && undisturbed && this.inversions === 0 && this.shiftFew(from, to)) return;
      const key = this.keyAt(pivot);
      this.swap(from, pivot);
      if (from > 0 && this.keyAt(from - 1) >= key) {
        // Nothing here is less than the pivot, so those that equal it are done.
        from = this.partition(from + 1, to, (other) => other <= key).end;
        continue;
      }
      const { end, swapped } = this.partition(from + 1, to, (other) => other < key);
      const middle = end - 1;
      this.swap(from, middle);
      undisturbed = !swapped;
      balanced = Math.min(middle - from, to - middle) >= (to - from) >> 3;
      if (middle - from < to - middle) {
        this.sort(from, middle, patience);
        from = end;
      } else {
        this.sort(end, to, patience);
        to = middle;
      }
    }
    for (let at = from + 1; at < to; at++) this.shiftLeft(at, from);
  }

  /** Hoare's scheme. `end` is where the items that go first end. */
  private partition(from: number, to: number, goesFirst: (key: number) => boolean): { end: number; swapped: boolean } {
    let swapped = false;
    for (let left = from, right = to - 1; ; swapped = true) {
      while (left <= right && goesFirst(this.keyAt(left))) left++;
      while (left <= right && !goesFirst(this.keyAt(right))) right--;
      if (left > right) return { end: left, swapped };
      this.swap(left++, right--);
    }
  }

  /** The median of the items at the quarters or, in a long list, of the medians around them. */
  private choosePivot(from: number, to: number): number {
    const quarter = (to - from) >> 2;
    const near = (at: number): number => (to - from >= MIN_LONG ? this.median(at - 1, at, at + 1) : at);
    this.inversions = 0;
    return this.median(near(from + quarter), near(from + 2 * quarter), near(from + 3 * quarter));
  }

  private median(first: number, second: number, third: number): number {
    const [low, high] = this.isInverted(first, second) ? [second, first] : [first, second];
    const middle = this.isInverted(high, third) ? third : high;
    return this.isInverted(low, middle) ? low : middle;
  }

  private isInverted(first: number, second: number): boolean {
    const inverted = this.keyAt(second) < this.keyAt(first);
    if (inverted) this.inversions++;
    return inverted;
  }

  /** Returns whether that was enough to sort the range. */
  private shiftFew(from: number, to: number): boolean {
    for (let at = from + 1, shifts = 0; shifts < MAX_SHIFTS; shifts++) {
      while (at < to && this.keyAt(at - 1) <= this.keyAt(at)) at++;
      if (at === to) return true;
      if (to - from < MIN_LONG) break;
      this.swap(at - 1, at);
      this.shiftLeft(at - 1, from);
      this.shiftRight(at, to);
    }
    return false;
  }

  /** Swaps the three items in the middle with others, picked by a 64-bit xorshift that is seeded with the length. */
  private breakPatterns(from: number, to: number): void {
    const length = to - from;
    let random = BigInt(length);
    for (const offset of [-1, 0, 1]) {
      random = BigInt.asUintN(64, random ^ (random << 13n));
      random ^= random >> 7n;
      random = BigInt.asUintN(64, random ^ (random << 17n));
      const other = Number(BigInt.asUintN(bitsIn(length), random)) % length;
      this.swap(from + 2 * (length >> 2) + offset, from + other);
    }
  }

  private heapsort(from: number, to: number): void {
    const sink = (parent: number, size: number): void => {
      const left = 2 * parent + 1;
      const child = left + 1 < size && this.keyAt(from + left) < this.keyAt(from + left + 1) ? left + 1 : left;
      if (child >= size || this.keyAt(from + parent) >= this.keyAt(from + child)) return;
      this.swap(from + parent, from + child);
      sink(child, size);
    };
    for (let parent = (to - from - 1) >> 1; parent >= 0; parent--) sink(parent, to - from);
    for (let size = to - from - 1; size > 0; size--) {
      this.swap(from, from + size);
      sink(0, size);
    }
  }

  private shiftLeft(at: number, from: number): void {
    for (; at > from && this.keyAt(at) < this.keyAt(at - 1); at--) this.swap(at - 1, at);
  }

  private shiftRight(at: number, to: number): void {
    for (; at + 1 < to && this.keyAt(at + 1) < this.keyAt(at); at++) this.swap(at, at + 1);
  }

  private keyAt(at: number): number {
    return this.keyOf(this.items[at]);
  }

  private swap(first: number, second: number): void {
    const { items } = this;
    const item = items[first];
    items[first] = items[second];
    items[second] = item;
  }
}

const bitsIn = (value: number): number => 32 - Math.clz32(value);

/** Sorts a list that is in order but for the item at `changed`, and leaves equal items where Go would. */
export const resortLikeGo = <T>(items: T[], changed: number, keyOf: (item: T) => number): void =>
  new Sorter(items, keyOf).resort(changed);
