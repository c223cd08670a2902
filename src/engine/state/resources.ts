import type { Amounts } from '../../scenario/quantity.ts';
import { resized } from './node-arrays.ts';

/** One resource across all nodes, indexed by `NodeInfo.index`. */
export class ResourceColumn {
  readonly name: string;
  allocatable: Float64Array;
  requested: Float64Array;
  /** What resource scores count: for CPU and memory, with stand-ins for missing requests. */
  nonZeroRequested: Float64Array;
  /** How many nodes have some. */
  offeredBy = 0;
  /** No node has less free than this, so a smaller request needs no check. Never raised again. */
  leastFree = Number.POSITIVE_INFINITY;
  private readonly charges = new Map<number, Charge>();

  constructor(name: string, capacity: number) {
    this.name = name;
    this.allocatable = new Float64Array(capacity);
    this.requested = new Float64Array(capacity);
    this.nonZeroRequested = new Float64Array(capacity);
  }

  dropNode(node: number): void {
    if (this.allocatable[node] > 0) this.offeredBy--;
    this.allocatable[node] = 0;
  }

  setNode(node: number, allocatable: Amounts): void {
    const amount = allocatable[this.name] ?? 0;
    this.offeredBy += (amount > 0 ? 1 : 0) - (this.allocatable[node] > 0 ? 1 : 0);
    this.allocatable[node] = amount;
    this.leastFree = Math.min(this.leastFree, amount - this.requested[node]);
  }

  resize(capacity: number): void {
    this.allocatable = resized(this.allocatable, capacity);
    this.requested = resized(this.requested, capacity);
    this.nonZeroRequested = resized(this.nonZeroRequested, capacity);
  }

  /** Pods that differ in other ways often ask for the same amount, and then share this. */
  charge(requested: number, nonZeroRequested: number): Charge {
    const known = this.charges.get(requested);
    if (known?.nonZeroRequested === nonZeroRequested) return known;
    const charge = new Charge(this, requested, nonZeroRequested);
    this.charges.set(requested, charge);
    return charge;
  }

  free(node: number): number {
    return this.allocatable[node] - this.requested[node];
  }
}

/** What a pod adds to one column. */
export class Charge {
  readonly column: ResourceColumn;
  // Starting as floats spares V8 from recompiling their readers when the first amount passes 2Gi.
  readonly requested: number = Number.NaN;
  readonly nonZeroRequested: number = Number.NaN;

  constructor(column: ResourceColumn, requested: number, nonZeroRequested: number) {
    this.column = column;
    this.requested = requested;
    this.nonZeroRequested = nonZeroRequested;
  }
}

export class Resources {
  /** Each node's allocatable, by index. */
  private readonly offers: Amounts[] = [];
  private capacity: number;
  private readonly columns = new Map<string, ResourceColumn>();
  /** The same columns. A list is quicker to go through once for each node. */
  private readonly all: ResourceColumn[] = [];
  readonly pods: ResourceColumn;
  private readonly slot: Charge;

  constructor(capacity: number) {
    this.capacity = capacity;
    this.column('cpu');
    this.column('memory');
    this.pods = this.column('pods');
    this.slot = new Charge(this.pods, 1, 1);
  }

  column(name: string): ResourceColumn {
    let column = this.columns.get(name);
    if (!column) {
      column = new ResourceColumn(name, this.capacity);
      for (let node = 0; node < this.offers.length; node++) column.setNode(node, this.offers[node]);
      this.columns.set(name, column);
      this.all.push(column);
    }
    return column;
  }

  setNode(node: number, allocatable: Amounts): void {
    for (let index = 0; index < this.all.length; index++) this.all[index].setNode(node, allocatable);
    this.offers[node] = allocatable;
  }

  truncate(count: number): void {
    for (const column of this.all) for (let node = count; node < this.offers.length; node++) column.dropNode(node);
    this.offers.length = count;
  }

  resize(capacity: number): void {
    this.capacity = capacity;
    for (const column of this.all) column.resize(capacity);
  }

  isOffered(name: string): boolean {
    return this.column(name).offeredBy > 0;
  }

  /** `nonZero` names every resource that `requested` does. */
  charges(requested: Amounts, nonZero: Amounts): Charge[] {
    const charges = [this.slot];
    for (const name in nonZero) charges.push(this.column(name).charge(requested[name] ?? 0, nonZero[name]));
    // A grown array keeps spare room, which adds up over a hundred thousand pods.
    return charges.slice();
  }

  apply(charges: readonly Charge[], node: number, sign: number): void {
    for (let index = 0; index < charges.length; index++) {
      const { column, requested, nonZeroRequested } = charges[index];
      column.requested[node] += sign * requested;
      column.nonZeroRequested[node] += sign * nonZeroRequested;
      column.leastFree = Math.min(column.leastFree, column.free(node));
    }
  }

  /** Everything that the node offers or that its pods ask for. */
  requestedOn(node: number): Amounts {
    const amounts: Amounts = { cpu: 0, memory: 0, pods: 0 };
    for (const name in this.offers[node]) amounts[name] = 0;
    for (let index = 0; index < this.all.length; index++) {
      const { name, requested } = this.all[index];
      if (requested[node] !== 0) amounts[name] = requested[node];
    }
    return amounts;
  }
}
