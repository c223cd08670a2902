import type { PodInfo } from '../state/pod-info.ts';

/** Above any priority: a real node has its DaemonSet pods before anything else arrives. */
const DAEMON_RANK = 2 ** 32;

export const rankOf = ({ controller, template: { priority } }: PodInfo): number =>
  controller?.kind === 'DaemonSet' ? DAEMON_RANK + priority + 2 ** 31 : priority;

interface Bucket {
  rank: number;
  pods: PodInfo[];
  next: number;
}

/** DaemonSet pods first, then by priority, then first come, first served. */
export class Queue {
  size = 0;
  /** Lowest rank first. */
  private readonly buckets: Bucket[] = [];
  private readonly byRank = new Map<number, Bucket>();
  private sorted = true;

  /** `next` puts the pod ahead of its equals. */
  push(pod: PodInfo, next: boolean): void {
    const rank = rankOf(pod);
    let bucket = this.byRank.get(rank);
    if (!bucket) {
      bucket = { rank, pods: [], next: 0 };
      this.byRank.set(rank, bucket);
      this.buckets.push(bucket);
      this.sorted = false;
    }
    if (!next) bucket.pods.push(pod);
    else if (bucket.next > 0) bucket.pods[--bucket.next] = pod;
    else bucket.pods.unshift(pod);
    this.size++;
  }

  /** The rank of the next pod. */
  get topRank(): number {
    return this.size === 0 ? Number.NEGATIVE_INFINITY : this.top().rank;
  }

  pop(): PodInfo | undefined {
    if (this.size === 0) return undefined;
    const bucket = this.top();
    const pod = bucket.pods[bucket.next++];
    if (bucket.next === bucket.pods.length) {
      this.buckets.pop();
      this.byRank.delete(bucket.rank);
    }
    this.size--;
    return pod;
  }

  private top(): Bucket {
    if (!this.sorted) this.buckets.sort((a, b) => a.rank - b.rank);
    this.sorted = true;
    return this.buckets[this.buckets.length - 1];
  }
}
