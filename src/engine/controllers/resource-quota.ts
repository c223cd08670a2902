import { namespaceOf } from '../../scenario/names.ts';
import { remember } from '../../scenario/remember.ts';
import type { ScenarioObject } from '../../scenario/types.ts';
import { POD_CHANGE, type Reconciler } from '../framework/reconciler.ts';
import { Backlog } from '../state/backlog.ts';
import type { PodInfo, PodStatus } from '../state/pod-info.ts';
import type { Template } from '../state/template.ts';
import type { Controller } from './controller.ts';
import type { World } from './world.ts';

const serialOf = ({ first }: Backlog): number => first?.serial ?? 0;

/** A controller keeps asking for the pods that a quota refused. This submits them again when there may be room. */
export class ResourceQuotaController implements Reconciler {
  readonly watches = POD_CHANGE.stopping;
  private readonly world: World;
  private readonly refused = new Map<string, Map<Template, Backlog>>();
  private readonly eased = new Set<string>();
  private readonly deferred: Controller[] = [];

  constructor(world: World) {
    this.world = world;
  }

  backlogOf(template: Template): Backlog {
    const backlogs = remember(this.refused, template.namespace, () => new Map<Template, Backlog>());
    return remember(backlogs, template, () => new Backlog(template));
  }

  podChanged(pod: PodInfo, { phase, template }: PodStatus): void {
    if (this.refused.size > 0 && (phase === 'Gone' || template.terminating)) this.ease(pod.namespace);
  }

  objectChanged(before: ScenarioObject | undefined): void {
    if (before?.kind === 'ResourceQuota') this.ease(namespaceOf(before));
  }

  reconcile(): void {
    const { world } = this;
    for (const namespace of this.eased) {
      this.eased.delete(namespace);
      const backlogs = [...(this.refused.get(namespace)?.values() ?? [])].filter(({ size }) => size > 0);
      for (const backlog of backlogs.sort((a, b) => serialOf(a) - serialOf(b))) {
        while (backlog.first && !world.quotas.refusal(backlog.template)) world.submit(backlog.first);
      }
    }
  }

  /** Raises a doubt if a quota limits something other than pods, such as claims, that is about to be created. */
  reportUncounted(namespace: string, resources: RegExp): void {
    for (const { id, source } of this.world.quotas.in(namespace)) {
      const name = Object.keys(source.spec.hard ?? {}).find((key) => resources.test(key));
      if (!name) continue;
      const message = `The run creates something that counts against ${name}, and Podfit counts only pods against a quota.`;
      this.world.report({ severity: 'warning', object: `ResourceQuota ${id}`, message, unmodelled: name });
    }
  }

  /** Holds back a new workload until the cluster is quiet, so that those before it have their share of the quota. */
  defer(controller: Controller): void {
    this.deferred.push(controller);
  }

  idle(): boolean {
    const controller = this.deferred.shift();
    if (controller && !controller.stopped) {
      controller.createMissing();
      this.world.manager.wake(controller);
    }
    return controller !== undefined;
  }

  clear(): void {
    this.eased.clear();
    this.deferred.length = 0;
  }

  private ease(namespace: string): void {
    if (!this.refused.has(namespace)) return;
    this.eased.add(namespace);
    this.world.manager.wake(this);
  }
}
