import { idOf, namespaceOf } from '../../scenario/names.ts';
import { requirementsOf } from '../../scenario/selectors.ts';
import type { IntOrPercent, PodDisruptionBudget } from '../../scenario/types.ts';
import { append, discard, NONE } from '../collections.ts';
import type { Journal } from './journal.ts';
import type { PodIndex } from './pod-index.ts';
import type { PodInfo, PodOwner, PodStatus } from './pod-info.ts';
import type { PodSet } from './pod-set.ts';
import type { Template } from './template.ts';

/** A number of pods, or a percentage of `total` rounded by `round`. */
export const scaled = (value: IntOrPercent, total: number, round: (value: number) => number): number =>
  typeof value === 'number' ? value : round((Number.parseInt(value, 10) * total) / 100);

/** Whether the API server still holds the pod. One that finished stays until something deletes it. */
export const isStored = ({ phase, reason }: PodStatus): boolean =>
  phase !== 'Gone' || reason === 'Completed' || reason === 'Failed';

/** A PodDisruptionBudget, with its status as the disruption controller works it out. */
export class Budget {
  readonly source: PodDisruptionBudget;
  /** An empty selector guards every pod from a drain, but preemption passes over it. */
  readonly selectsAll: boolean;
  /** False before the step that applies it, and after one that replaces it. */
  present = false;
  currentHealthy = 0;
  /** A listed status, which the scheduler goes by during the first placement, and the healthy pods behind it. */
  listed: { allowed: number; healthy: number } | undefined = undefined;
  private readonly set: PodSet;
  private matched = 0;
  private readonly podsByOwner = new Map<PodOwner, number>();

  constructor(source: PodDisruptionBudget, set: PodSet, selectsAll: boolean) {
    this.source = source;
    this.set = set;
    this.selectsAll = selectsAll;
    for (const { status } of this.pods) if (status) this.count(status, 1);
  }

  get id(): string {
    return idOf(this.source);
  }

  get pods(): PodInfo[] {
    return this.set.templates.flatMap((template) =>
      template.pods.filter(({ status }) => status?.template === template && isStored(status)),
    );
  }

  /** An owner whose size the rule needs, but which has no scale. The controller then fails, and allows nothing. */
  get unscalable(): PodOwner | undefined {
    if (!this.needsScale) return undefined;
    // A status that allows anything shows that the custom kinds do have a scale.
    const proven = Boolean(this.source.status?.disruptionsAllowed);
    for (const owner of this.podsByOwner.keys())
      if (owner.scale === 'none' || (owner.scale === 'unknown' && !proven)) return owner;
    return undefined;
  }

  get expectedPods(): number {
    if (!this.needsScale) return this.source.spec.minAvailable === undefined ? 0 : this.matched;
    let expected = 0;
    for (const { scale, pods } of this.podsByOwner.keys())
      expected += typeof scale === 'number' ? scale : pods.filter(({ active }) => active).length;
    return expected;
  }

  get desiredHealthy(): number {
    const { minAvailable = 0, maxUnavailable } = this.source.spec;
    const expected = this.expectedPods;
    if (maxUnavailable !== undefined) return Math.max(0, expected - scaled(maxUnavailable, expected, Math.ceil));
    return scaled(minAvailable, expected, Math.ceil);
  }

  get disruptionsAllowed(): number {
    if (this.listed) return Math.max(0, this.listed.allowed + this.currentHealthy - this.listed.healthy);
    return this.unscalable || this.expectedPods === 0 ? 0 : Math.max(0, this.currentHealthy - this.desiredHealthy);
  }

  /** Takes the listed status as the starting fact, once the listed pods are in place. */
  followListedStatus(): void {
    const allowed = this.source.status?.disruptionsAllowed;
    // With none of its pods listed, the status describes pods that are not here.
    if (allowed !== undefined && this.currentHealthy > 0) this.listed = { allowed, healthy: this.currentHealthy };
  }

  count(status: PodStatus, sign: number): void {
    if (!isStored(status)) return;
    this.matched += sign;
    if (status.ready && !status.template.terminating) this.currentHealthy += sign;
    const owner = status.pod.controller;
    if (!owner) return;
    const pods = (this.podsByOwner.get(owner) ?? 0) + sign;
    if (pods > 0) this.podsByOwner.set(owner, pods);
    else this.podsByOwner.delete(owner);
  }

  private get needsScale(): boolean {
    const { minAvailable, maxUnavailable } = this.source.spec;
    return maxUnavailable !== undefined || typeof minAvailable === 'string';
  }
}

export class Budgets {
  /** Also those that are not present. */
  readonly all: Budget[] = [];
  /** A token that is replaced whenever a budget comes or goes. */
  revision: object = {};
  private readonly podIndex: PodIndex;
  private readonly bySet = new Map<PodSet, Budget[]>();
  private readonly bySource = new Map<PodDisruptionBudget, Budget>();

  constructor(podIndex: PodIndex) {
    this.podIndex = podIndex;
  }

  /** Follows the creation, replacement or deletion of a budget. */
  update(before: PodDisruptionBudget | undefined, after: PodDisruptionBudget | undefined, journal: Journal): void {
    const old = before && this.bySource.get(before);
    journal.assign(this as Budgets, 'revision', {});
    if (old) journal.assign(old, 'present', false);
    if (!after?.spec.selector) return;
    const requirements = requirementsOf(after.spec.selector);
    const set = this.podIndex.inNamespace(namespaceOf(after), requirements);
    const budget = new Budget(after, set, requirements.length === 0);
    this.all.push(budget);
    append(this.bySet, set, budget);
    journal.onRollBack(() => {
      this.all.pop();
      discard(this.bySet.get(set) as Budget[], budget);
    });
    journal.set(this.bySource, after, budget);
    journal.assign(budget, 'present', true);
  }

  covering({ sets }: Template): readonly Budget[] {
    return this.all.length ? sets.flatMap((set) => this.bySet.get(set)?.filter(({ present }) => present) ?? []) : NONE;
  }

  count(status: PodStatus, sign: number): void {
    for (const set of status.template.sets)
      for (const budget of this.bySet.get(set) ?? NONE) budget.count(status, sign);
  }
}
