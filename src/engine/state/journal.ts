import type { RunEvent } from '../types.ts';
import type { Cluster } from './cluster.ts';
import { PodStatus } from './pod-info.ts';

/** An event that is not a pod's change of state. */
export type Notice = Omit<RunEvent, 'position' | 'step'>;

/** Exchanges a value with the one that it replaced, so it both does and undoes a change. */
type Swap = () => void;

/** Records a change so that it can be undone. */
export type Assign = <Target, Key extends keyof Target>(target: Target, key: Key, value: Target[Key]) => void;

export interface Counter {
  /** Adds a pod's state to the indexes that derive from it, or with -1 takes it out. */
  count(status: PodStatus, sign: number): void;
}

/** A point that `rollBack` can return to. */
export interface Mark {
  events: number;
  swaps: number;
  cleanups: number;
}

export const START: Mark = { events: 0, swaps: 0, cleanups: 0 };

/** Past this many events, recounting tallies on demand is cheaper than keeping them in step. */
const LONG_SEEK = 2000;

/**
 * The undo log. Every change to a run goes through it, as a pod's new state or as a swap, and indexes follow from pods'
 * states. Seeking, branching and resuming are all moves along it.
 */
export class Journal {
  readonly events: (PodStatus | Notice)[] = [];
  position = 0;
  /** While true, what happens is the state at position 0, which no seek undoes. */
  loading = true;
  /** Between `startUp` and `shutDown`. */
  started = false;
  /** What loading has done since `startUp`, so that `shutDown` can undo it. */
  private startup: (PodStatus | Swap)[] | undefined = undefined;
  private readonly cluster: Cluster;
  private readonly counter: Counter;
  private readonly swaps: Swap[] = [];
  /** By position: how many swaps are in force there. */
  private readonly swapsAt = [0];
  private swapped = 0;
  private readonly cleanups: (() => void)[] = [];

  constructor(cluster: Cluster, counter: Counter) {
    this.cluster = cluster;
    this.counter = counter;
  }

  /** Ends the loading of facts, which are never undone. */
  startUp(): void {
    this.started = true;
    this.startup = [];
  }

  /** Undoes the rest of loading. The log must be empty. */
  shutDown(): void {
    for (const change of this.startup?.reverse() ?? []) {
      if (change instanceof PodStatus) {
        this.show(change, change.previous);
        change.pod.latest = change.previous;
      } else change();
    }
    this.started = false;
    this.startup = undefined;
    this.loading = true;
  }

  /** Makes a change that shows with the next event. */
  change(swap: Swap): void {
    swap();
    if (this.loading) this.startup?.push(swap);
    else this.swapped = this.swaps.push(swap);
  }

  readonly assign: Assign = (target, key, value) => {
    let other = value;
    if (target[key] === value) return;
    this.change(() => {
      const current = target[key];
      target[key] = other;
      other = current;
    });
  };

  /** Sets an entry, or with `undefined` deletes it. Undoing does not restore the map's order. */
  set<Key, Value>(map: Map<Key, Value>, key: Key, value: Value | undefined): void {
    let other = value;
    this.change(() => {
      const current = map.get(key);
      if (other === undefined) map.delete(key);
      else map.set(key, other);
      other = current;
    });
  }

  push<Item>(list: Item[], item: Item): void {
    let added = false;
    this.change(() => {
      added = !added;
      if (added) list.push(item);
      else list.pop();
    });
  }

  /** For what stays at every position, such as the list of all nodes, and goes only with a rollback. */
  onRollBack(cleanup: () => void): void {
    (this.loading ? this.startup : this.cleanups)?.push(cleanup);
  }

  record(event: PodStatus | Notice): void {
    if (!this.loading) {
      this.position = this.events.push(event);
      this.swapsAt.push(this.swapped);
    }
    if (!(event instanceof PodStatus)) return;
    if (this.loading) this.startup?.push(event);
    event.position = this.position;
    event.pod.latest = event;
    this.show(event, event);
  }

  /** Makes the changes since the last event show with that event, as at the end of a step. */
  flush(): void {
    this.swapsAt[this.position] = this.swapped;
  }

  seek(position: number): void {
    const { events, swapsAt, cluster } = this;
    const target = Math.max(0, Math.min(events.length, Math.trunc(position) || 0));
    if (target === this.position) return;
    if (Math.abs(target - this.position) > LONG_SEEK) cluster.dropTallies();
    while (this.position < target) {
      const event = events[this.position++];
      this.swapTo(swapsAt[this.position]);
      if (!(event instanceof PodStatus)) continue;
      // A state that the same seek would replace is passed over, in either direction.
      const { latest = event } = event.pod;
      if (latest === event || latest.position > target) this.show(event, event);
    }
    while (this.position > target) {
      const event = events[--this.position];
      if (event instanceof PodStatus && (event.previous?.position ?? 0) <= target) this.show(event, event.previous);
      this.swapTo(swapsAt[this.position]);
    }
  }

  /** Marks the end of the log, which must be its position. */
  mark(): Mark {
    this.flush();
    return { events: this.events.length, swaps: this.swaps.length, cleanups: this.cleanups.length };
  }

  /** Undoes and forgets all that has happened since the mark. */
  rollBack(mark: Mark): void {
    const { events, cleanups } = this;
    this.seek(mark.events);
    this.swapTo(mark.swaps);
    for (let index = events.length - 1; index >= mark.events; index--) {
      const event = events[index];
      if (event instanceof PodStatus) event.pod.latest = event.previous;
    }
    events.length = mark.events;
    this.swaps.length = mark.swaps;
    this.swapsAt.length = mark.events + 1;
    this.flush();
    while (cleanups.length > mark.cleanups) cleanups.pop()?.();
  }

  private swapTo(count: number): void {
    while (this.swapped < count) this.swaps[this.swapped++]();
    while (this.swapped > count) this.swaps[--this.swapped]();
  }

  private show(event: PodStatus, status: PodStatus | undefined): void {
    const { cluster } = this;
    const { pod, template } = status ?? event;
    const before = pod.status;
    const node = status?.node ?? null;
    const promised = before?.nominatedNode ?? status?.nominatedNode;
    if (promised && before?.nominatedNode !== status?.nominatedNode) cluster.ease(promised);
    if (before) this.counter.count(before, -1);
    pod.status = status;
    if (template !== pod.template) {
      cluster.move(pod, null);
      pod.template = template;
    }
    if (pod.node !== node) cluster.move(pod, node);
    if (status) this.counter.count(status, 1);
  }
}
