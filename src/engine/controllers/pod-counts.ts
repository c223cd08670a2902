import type { Quotas } from '../apiserver/resource-quota.ts';
import type { Budgets } from '../state/budgets.ts';
import type { Counter } from '../state/journal.ts';
import type { PodStatus } from '../state/pod-info.ts';
import type { Controller } from './controller.ts';
import type { SchedulingLoop } from './scheduling-loop.ts';

/** Keeps every count that derives from pods' states in step with the journal. */
export class PodCounts implements Counter {
  /** Pods that fill a place: what the limit on pods counts. */
  existing = 0;
  private readonly budgets: Budgets;
  private readonly quotas: Quotas;
  private readonly loop: SchedulingLoop;

  constructor(budgets: Budgets, quotas: Quotas, loop: SchedulingLoop) {
    this.budgets = budgets;
    this.quotas = quotas;
    this.loop = loop;
  }

  count(status: PodStatus, sign: number): void {
    const { budgets, quotas } = this;
    const { pod, phase, template } = status;
    if (phase !== 'Gone' || status.irreplaceable) this.existing += sign;
    if (phase === 'Pending') template.pending += sign;
    if (phase === 'Pending' && !status.outcome) template.demand.untried += sign;
    status.backlog?.count(pod, sign);
    (pod.controller as Controller | undefined)?.count(status, sign);
    if (status.outcome && !status.node) this.loop.count(status, sign);
    if (budgets.all.length > 0) budgets.count(status, sign);
    if (quotas.all.length > 0) quotas.count(status, sign);
  }
}
