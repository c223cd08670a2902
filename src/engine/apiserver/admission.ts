import { ANNOTATION, namespaceOf, TAINT } from '../../scenario/names.ts';
import { remember } from '../../scenario/remember.ts';
import { labelOf } from '../../scenario/selectors.ts';
import type { LimitRange, PriorityClass, RuntimeClass, ScenarioObject, Toleration } from '../../scenario/types.ts';
import { append, NONE } from '../collections.ts';
import { hasExtendedResourceToleration } from '../kubelet/nodes.ts';
import type { Catalog } from '../state/catalog.ts';
import type { Admitted, Admitter, PodDraft } from '../state/template.ts';
import type { Version } from '../versions/version.ts';
import { withDefaults } from './defaulting.ts';
import { withExtendedResourceTolerations } from './extended-resource-toleration.ts';
import { INVALID, LIMIT_RANGERS, limitRangeRefusal, withLimitRange } from './limit-ranger.ts';
import { UNSUPPORTED, type Unsupported } from './unsupported.ts';

export const BUILT_IN_PRIORITIES = new Map([
  ['system-cluster-critical', 2_000_000_000],
  ['system-node-critical', 2_000_001_000],
]);

/** Unless it says otherwise, a pod stays five minutes on a node that is not ready. */
function withDefaultTolerations(own: readonly Toleration[]): Toleration[] {
  const covered = (key: string): boolean =>
    own.some((one) => (!one.key || one.key === key) && (!one.effect || one.effect === 'NoExecute'));
  const added = [TAINT.notReady, TAINT.unreachable]
    .filter((key) => !covered(key))
    .map((key): Toleration => ({ key, operator: 'Exists', effect: 'NoExecute', tolerationSeconds: 300 }));
  return added.length > 0 ? [...own, ...added] : (own as Toleration[]);
}

/** The API server's answer to the creation of a refused pod. */
export const refusalMessage = (name: string, refusal: string): string =>
  refusal.includes(INVALID) ? `Pod "${name}" is invalid: ${refusal}` : `pods "${name}" is forbidden: ${refusal}`;

/** What the API server does to a pod before the scheduler sees it. */
export class Admission implements Admitter {
  private readonly toleratesExtendedResources: boolean;
  private readonly release: Version;
  private readonly unsupported: readonly Unsupported[];
  private readonly priorities: boolean;
  private readonly limitRanges = new Map<string, LimitRange[]>();
  private readonly priorityClasses: Map<string, PriorityClass>;
  private readonly defaultPriority: PriorityClass | undefined;
  private readonly runtimeClasses: Map<string, RuntimeClass>;
  /** Keeps equal lists shared, since taints are judged once for each. */
  private readonly tolerations = new Map<readonly Toleration[], Toleration[]>();

  constructor(release: Version, catalog: Catalog) {
    this.toleratesExtendedResources = hasExtendedResourceToleration(catalog.machineSources);
    this.release = release;
    this.unsupported = release.missingFeatures.map((feature) => UNSUPPORTED[feature]);
    this.priorities = !release.missingFeatures.includes('priority');
    for (const range of catalog.all('LimitRange')) append(this.limitRanges, namespaceOf(range), range);
    this.priorityClasses = catalog.byName('PriorityClass');
    this.runtimeClasses = catalog.byName('RuntimeClass');
    const defaults = catalog.all('PriorityClass').filter(({ globalDefault }) => globalDefault);
    this.defaultPriority = defaults.sort((a, b) => a.value - b.value)[0];
  }

  /** Whether a change to the object changes what later pods get. */
  static reads({ kind }: ScenarioObject): boolean {
    return kind === 'LimitRange' || kind === 'PriorityClass' || kind === 'RuntimeClass';
  }

  admit({ spec, namespace, annotations }: PodDraft): Admitted {
    const pod: Admitted = { spec, refusal: undefined, notes: NONE };
    const { unsupported } = this;
    for (let index = 0; index < unsupported.length; index++) {
      const { feature, usedBy, without } = unsupported[index];
      if (!usedBy(pod.spec)) continue;
      pod.spec = without(pod.spec);
      pod.notes = [...pod.notes, `Kubernetes ${this.release.version} has no ${feature}: left out.`];
    }
    if (annotations?.[ANNOTATION.admitted] === 'true') return pod;
    pod.spec = withDefaults(pod.spec);
    const ranges = this.limitRanges.size > 0 ? this.limitRanges.get(namespace) : undefined;
    if (ranges) for (const range of ranges) pod.spec = withLimitRange(pod.spec, range);
    const tolerations = remember(this.tolerations, pod.spec.tolerations ?? NONE, withDefaultTolerations);
    // Spreading would give each copy a hidden class of its own, and slow every later read.
    if (tolerations !== pod.spec.tolerations) pod.spec = Object.assign({}, pod.spec, { tolerations });
    if (this.toleratesExtendedResources) pod.spec = withExtendedResourceTolerations(pod.spec);
    if (this.priorities) this.resolvePriority(pod);
    if (pod.spec.runtimeClassName) this.resolveRuntimeClass(pod, pod.spec.runtimeClassName);
    if (ranges)
      for (const range of ranges) pod.refusal ??= limitRangeRefusal(pod.spec, range, LIMIT_RANGERS[this.release.era]);
    return pod;
  }

  private resolvePriority(pod: Admitted): void {
    const { priorityClassName: name, priority, preemptionPolicy } = pod.spec;
    const found = name ? this.priorityClasses.get(name) : priority === undefined ? this.defaultPriority : undefined;
    const value = found?.value ?? (name ? BUILT_IN_PRIORITIES.get(name) : undefined);
    if (value !== undefined) {
      pod.spec = {
        ...pod.spec,
        priorityClassName: name ?? found?.metadata.name,
        priority: value,
        preemptionPolicy: found?.preemptionPolicy ?? preemptionPolicy,
      };
    } else if (name && priority === undefined) {
      if (this.priorityClasses.size > 0) pod.refusal = `no PriorityClass with name ${name} was found`;
      else pod.notes = [...pod.notes, `PriorityClass ${name} is not listed, so priority 0 is assumed.`];
    }
  }

  private resolveRuntimeClass(pod: Admitted, name: string): void {
    const found = this.runtimeClasses.get(name);
    if (!found) {
      if (this.runtimeClasses.size > 0) pod.refusal ??= `pod rejected: RuntimeClass "${name}" not found`;
      else pod.notes = [...pod.notes, `RuntimeClass ${name} is not listed, so it is assumed to add nothing.`];
      return;
    }
    const { spec } = pod;
    const { nodeSelector, tolerations } = found.scheduling ?? {};
    for (const key in nodeSelector) {
      const own = labelOf(spec.nodeSelector, key);
      if (own === undefined || own === nodeSelector[key]) continue;
      pod.refusal ??= `conflict: runtimeClass.scheduling.nodeSelector[${key}] = ${nodeSelector[key]}; pod.spec.nodeSelector[${key}] = ${own}`;
    }
    pod.spec = {
      ...spec,
      overhead: found.overhead?.podFixed ?? spec.overhead,
      nodeSelector: nodeSelector ? { ...spec.nodeSelector, ...nodeSelector } : spec.nodeSelector,
      tolerations: tolerations ? [...(spec.tolerations ?? []), ...tolerations] : spec.tolerations,
    };
  }
}
