import { idOf, namespaceOf } from '../../scenario/names.ts';
import { type Amounts, amountOf, formatQuantity } from '../../scenario/quantity.ts';
import { meets } from '../../scenario/selectors.ts';
import type { PodSpec, QuotaScope, Requirement, ResourceQuota } from '../../scenario/types.ts';
import { append, bytewise, NONE } from '../collections.ts';
import { qosClass } from '../kubelet/qos.ts';
import { isStored } from '../state/budgets.ts';
import type { Cluster } from '../state/cluster.ts';
import type { Journal } from '../state/journal.ts';
import type { PodInfo, PodStatus } from '../state/pod-info.ts';
import { podLimits } from '../state/requests.ts';
import type { Template } from '../state/template.ts';

const POD_COUNT = 'count/pods';
const POD_RESOURCES =
  /^((count\/)?pods|(limits\.|requests\.)?(cpu|memory|ephemeral-storage|hugepages-.+)|requests\..+\/.+)$/;
/** A quota on one of these makes every container state it. */
const MUST_BE_STATED = /^(limits\.|requests\.)?(cpu|memory)$/;

/** `cpu` for `limits.cpu`. */
export const quotaResource = (name: string): string => name.replace(/^(requests|limits)\./, '');

function hasCrossNamespaceAffinity({ affinity }: PodSpec): boolean {
  return [affinity?.podAffinity, affinity?.podAntiAffinity]
    .flatMap((rules) => [
      ...(rules?.requiredDuringSchedulingIgnoredDuringExecution ?? []),
      ...(rules?.preferredDuringSchedulingIgnoredDuringExecution?.map(({ podAffinityTerm }) => podAffinityTerm) ?? []),
    ])
    .some(({ namespaces, namespaceSelector }) => namespaces?.length || namespaceSelector);
}

function inScope({ release }: Cluster, spec: PodSpec, scope: QuotaScope, rule: Omit<Requirement, 'key'>): boolean {
  switch (scope) {
    case 'Terminating':
    case 'NotTerminating':
      return (spec.activeDeadlineSeconds !== undefined) === (scope === 'Terminating');
    case 'BestEffort':
    case 'NotBestEffort':
      return (qosClass(spec, release.version) === 'BestEffort') === (scope === 'BestEffort');
    case 'PriorityClass':
      return meets({ key: scope, ...rule }, spec.priorityClassName || undefined);
    case 'CrossNamespacePodAffinity':
      return hasCrossNamespaceAffinity(spec);
    default:
      return false;
  }
}

/** A ResourceQuota's limits on pods, and what the pods in its scope use. */
export class Quota {
  readonly source: ResourceQuota;
  readonly hard: Amounts = {};
  readonly used: Amounts = {};
  /** False before the step that applies it, and after one that replaces it. */
  present = false;
  private readonly cluster: Cluster;
  private readonly names: string[];
  /** What one pod uses of each of `names`; null if it is out of scope. */
  private readonly usages = new WeakMap<Template, number[] | null>();

  constructor(cluster: Cluster, source: ResourceQuota) {
    const { hard = {} } = source.spec;
    this.cluster = cluster;
    this.source = source;
    this.names = Object.keys(hard)
      .filter((name) => POD_RESOURCES.test(name))
      .sort(bytewise);
    for (const name of this.names) {
      this.hard[name] = amountOf(quotaResource(name), hard[name]);
      this.used[name] = 0;
    }
  }

  get id(): string {
    return idOf(this.source);
  }

  count(status: PodStatus, sign: number): void {
    const usage = isStored(status) && this.usageOf(status.template);
    if (!usage) return;
    // A pod that is stuck on an unreachable node is long past its grace period, and then uses nothing.
    const released = status.phase === 'Gone' || (status.template.terminating && !status.outcome);
    for (const [index, name] of this.names.entries())
      if (!released || name === POD_COUNT) this.used[name] += sign * usage[index];
  }

  /** The API server's words if a container leaves out something that the quota limits. */
  unstated(template: Template): string | undefined {
    const { resources, containers, initContainers = [] } = template.spec;
    if (!this.usageOf(template) || resources) return undefined;
    const faults = this.names.flatMap((name) => {
      const side = name.startsWith('limits.') ? 'limits' : 'requests';
      const lacking = [...containers, ...initContainers].filter(
        (container) => MUST_BE_STATED.test(name) && container.resources?.[side]?.[quotaResource(name)] === undefined,
      );
      const names = lacking.map((container) => container.name).sort(bytewise);
      return names.length ? [`${name} for: ${names.join()}`] : [];
    });
    return faults.length ? `failed quota: ${this.source.metadata.name}: must specify ${faults.join('; ')}` : undefined;
  }

  /** The API server's words if one more such pod would pass a limit. */
  exceeded(template: Template): string | undefined {
    const usage = this.usageOf(template);
    if (!usage) return undefined;
    const over = this.names.filter(
      (name, index) => usage[index] > 0 && this.used[name] + usage[index] > this.hard[name],
    );
    if (over.length === 0) return undefined;
    const list = (amount: (name: string) => number): string =>
      over.map((name) => `${name}=${formatQuantity(quotaResource(name), amount(name))}`).join();
    const [requested, used, limited] = [
      list((name) => usage[this.names.indexOf(name)]),
      list((name) => this.used[name]),
      list((name) => this.hard[name]),
    ];
    return `exceeded quota: ${this.source.metadata.name}, requested: ${requested}, used: ${used}, limited: ${limited}`;
  }

  /** How many more such pods it would admit. */
  roomFor(template: Template): number {
    const usage = this.usageOf(template) ?? [];
    const rooms = this.names.flatMap((name, index) =>
      usage[index] > 0 ? (this.hard[name] - this.used[name]) / usage[index] : [],
    );
    return Math.max(0, Math.floor(Math.min(...rooms)));
  }

  private usageOf(template: Template): number[] | null {
    let usage = this.usages.get(template);
    if (usage !== undefined) return usage;
    const { spec, demand } = template;
    const limits = podLimits(spec);
    const amount = (name: string): number =>
      name === 'pods' || name === POD_COUNT
        ? 1
        : ((name.startsWith('limits.') ? limits : demand.requests)[quotaResource(name)] ?? 0);
    usage = this.covers(spec) ? this.names.map(amount) : null;
    this.usages.set(template, usage);
    return usage;
  }

  private covers(spec: PodSpec): boolean {
    const { scopes = [], scopeSelector } = this.source.spec;
    return (
      scopes.every((scope) => inScope(this.cluster, spec, scope, { operator: 'Exists' })) &&
      (scopeSelector?.matchExpressions ?? []).every(({ scopeName, ...rule }) =>
        inScope(this.cluster, spec, scopeName, rule),
      )
    );
  }
}

/** The ResourceQuota admission plugin. */
export class Quotas {
  /** Also those that are not present. */
  readonly all: Quota[] = [];
  private readonly cluster: Cluster;
  private readonly byNamespace = new Map<string, Quota[]>();

  constructor(cluster: Cluster) {
    this.cluster = cluster;
  }

  in(namespace: string): readonly Quota[] {
    return this.byNamespace.get(namespace)?.filter(({ present }) => present) ?? NONE;
  }

  /** Follows the creation, replacement or deletion of a quota. */
  update(
    before: ResourceQuota | undefined,
    after: ResourceQuota | undefined,
    pods: readonly PodInfo[],
    journal: Journal,
  ): void {
    const old = before && this.in(namespaceOf(before)).find(({ source }) => source === before);
    if (old) journal.assign(old, 'present', false);
    if (!after) return;
    const [quota, namespace] = [new Quota(this.cluster, after), namespaceOf(after)];
    for (const { status } of pods) if (status?.template.namespace === namespace) quota.count(status, 1);
    this.all.push(quota);
    append(this.byNamespace, namespace, quota);
    journal.onRollBack(() => {
      this.all.pop();
      this.byNamespace.get(namespace)?.pop();
    });
    journal.assign(quota, 'present', true);
  }

  count(status: PodStatus, sign: number): void {
    for (const quota of this.byNamespace.get(status.template.namespace) ?? NONE) quota.count(status, sign);
  }

  /** Why one more such pod would be refused now. */
  refusal(template: Template): string | undefined {
    const quotas = this.in(template.namespace);
    let refusal: string | undefined;
    for (const quota of quotas) refusal ??= quota.unstated(template);
    for (const quota of quotas) refusal ??= quota.exceeded(template);
    return refusal;
  }
}
