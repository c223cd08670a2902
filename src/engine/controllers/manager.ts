import { kindsOfChange, POD_CHANGE, type Reconciler } from '../framework/reconciler.ts';
import type { PodStatus } from '../state/pod-info.ts';
import type { Task } from '../types.ts';

const watchedBy = ({ podChanged, watches = POD_CHANGE.any }: Reconciler): number => (podChanged ? watches : 0);

/** Upstream's controller manager: it tells the reconcilers of changes, and runs those that have been woken. */
export class Manager {
  /** Those that are told of every change. A workload's controller hears only of its own pods. */
  readonly reconcilers: Reconciler[] = [];
  private readonly woken = new Set<Reconciler>();
  /** The kinds of change to a pod that some reconciler watches. */
  private watched = 0;

  /** Call it once all the reconcilers are listed. */
  start(): void {
    this.watched = this.reconcilers.reduce((all, reconciler) => all | watchedBy(reconciler), 0);
    this.woken.clear();
  }

  podChanged(status: PodStatus): void {
    const { reconcilers } = this;
    const kinds = kindsOfChange(status);
    if (!(this.watched & kinds)) return;
    for (let index = 0; index < reconcilers.length; index++)
      if (watchedBy(reconcilers[index]) & kinds) reconcilers[index].podChanged?.(status.pod, status);
  }

  wake(reconciler: Reconciler): void {
    this.woken.add(reconciler);
  }

  /** Runs the woken reconcilers, and those that they wake. Returns whether there were any. */
  reconcile(): boolean {
    if (this.woken.size === 0) return false;
    for (const reconciler of this.woken) {
      this.woken.delete(reconciler);
      reconciler.reconcile?.();
    }
    return true;
  }

  /** For when all else is quiet. Returns whether a reconciler changed anything. */
  *idle(): Task<boolean> {
    for (const reconciler of this.reconcilers) {
      const result = reconciler.idle?.();
      if (typeof result === 'object' ? yield* result : result) return true;
    }
    return false;
  }

  /** Drops the work that a run given up half-way has left. */
  clear(): void {
    for (const reconciler of [...this.reconcilers, ...this.woken]) reconciler.clear?.();
    this.woken.clear();
  }
}
