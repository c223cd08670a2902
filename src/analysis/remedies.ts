import type { Failure } from '../engine/explanation-types.ts';
import { isTransientTaint } from '../engine/kubelet/replacement.ts';
import { blockingTaints } from '../engine/scheduler/plugins/taint-toleration.ts';
import { isSidecar, podRequests } from '../engine/state/requests.ts';
import type { NodeState, PodState } from '../engine/types.ts';
import { formatQuantity, isByteResource } from '../scenario/quantity.ts';
import { formatTaint } from '../scenario/selectors.ts';
import type { Container, PodSpec, Resources, Taint, Toleration, TopologySpreadConstraint } from '../scenario/types.ts';

/** One change to a pod's rules. Equal remedies have equal titles. */
export interface Remedy {
  kind: 'toleration' | 'rule';
  title: string;
  change(spec: PodSpec): PodSpec;
}

const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution';
const PREFERRED = 'preferredDuringSchedulingIgnoredDuringExecution';
/** A rule that was required is worth the most that a preference can be. */
const weight = 100;

const rule = (title: string, change: Remedy['change']): Remedy => ({ kind: 'rule', title, change });

function tolerate(taint: Taint): Remedy {
  const { key, value, effect } = taint;
  const toleration: Toleration = value
    ? { key, operator: 'Equal', value, effect }
    : { key, operator: 'Exists', effect };
  return {
    kind: 'toleration',
    title: `tolerate ${formatTaint(taint)}`,
    change: (spec) => ({ ...spec, tolerations: [...(spec.tolerations ?? []), toleration] }),
  };
}

function preferNodes({ nodeSelector = {}, ...spec }: PodSpec): PodSpec {
  const { [REQUIRED]: required, [PREFERRED]: preferred = [] } = spec.affinity?.nodeAffinity ?? {};
  const selected = Object.entries(nodeSelector).map(([key, value]) => ({
    key,
    operator: 'In' as const,
    values: [value],
  }));
  const terms = required?.nodeSelectorTerms ?? (selected.length ? [{}] : []);
  if (terms.length === 0) return spec;
  const preferences = terms.map((term) => ({
    weight,
    preference: selected.length ? { ...term, matchExpressions: [...selected, ...(term.matchExpressions ?? [])] } : term,
  }));
  return { ...spec, affinity: { ...spec.affinity, nodeAffinity: { [PREFERRED]: [...preferred, ...preferences] } } };
}

const preferPods = (side: 'podAffinity' | 'podAntiAffinity'): Remedy['change'] =>
  function change(spec) {
    const { [REQUIRED]: required, [PREFERRED]: preferred = [] } = spec.affinity?.[side] ?? {};
    if (!required) return spec;
    const preferences = [...preferred, ...required.map((podAffinityTerm) => ({ weight, podAffinityTerm }))];
    return { ...spec, affinity: { ...spec.affinity, [side]: { [PREFERRED]: preferences } } };
  };

function spreadAnyway(spec: PodSpec): PodSpec {
  const all = spec.topologySpreadConstraints ?? [];
  // The API server allows one constraint for each key and mode, and minDomains only on a hard one.
  const soft = new Map(
    all.map(({ minDomains: _, ...one }) => [one.topologyKey, { ...one, whenUnsatisfiable: 'ScheduleAnyway' as const }]),
  );
  return all.length ? { ...spec, topologySpreadConstraints: [...soft.values()] } : spec;
}

function dropHostPorts(spec: PodSpec): PodSpec {
  const closed = (container: Container): Container =>
    container.ports ? { ...container, ports: container.ports.map(({ hostPort, hostIP, ...port }) => port) } : container;
  const { containers, initContainers } = spec;
  return {
    ...spec,
    containers: containers.map(closed),
    ...(initContainers && { initContainers: initContainers.map(closed) }),
  };
}

/** By the plugin and the reason of a failure, in either version's words. The first to match counts. */
const SOFTENINGS: [RegExp, (spec: PodSpec) => Remedy][] = [
  [
    /NodeAffinity|NodeSelector/,
    ({ nodeSelector }) => rule(`make the node ${nodeSelector ? 'selector' : 'affinity'} a preference`, preferNodes),
  ],
  [/anti-?affinity/i, () => rule('make the anti-affinity a preference', preferPods('podAntiAffinity'))],
  [/InterPodAffinity/, () => rule('make the pod affinity a preference', preferPods('podAffinity'))],
  [/PodTopologySpread/, () => rule('spread with ScheduleAnyway', spreadAnyway)],
  [/Ports/, () => rule('give up the host port', dropHostPorts)],
];

/** What would cure a failure other than a shortfall; undefined if no sensible change to the pod would. */
export function remediesFor({ plugin, reason }: Failure, pod: PodState, node: NodeState): Remedy[] | undefined {
  if (/Taint/.test(plugin)) {
    const taints = blockingTaints(node.taints, pod.spec.tolerations);
    return taints.some(isTransientTaint) ? undefined : taints.map(tolerate);
  }
  const make = SOFTENINGS.find(([pattern]) => pattern.test(`${plugin} ${reason}`))?.[1];
  return make && [make(pod.spec)];
}

const isHard = ({ whenUnsatisfiable }: TopologySpreadConstraint): boolean => whenUnsatisfiable === 'DoNotSchedule';

/** A lost node keeps its taint, so with this policy its zone or host no longer counts as an empty domain. */
const honourTaints = (spec: PodSpec): PodSpec => ({
  ...spec,
  topologySpreadConstraints: spec.topologySpreadConstraints?.map((one) =>
    isHard(one) ? { ...one, nodeTaintsPolicy: 'Honor' } : one,
  ),
});

/** Ways to loosen whatever required rules the pod has, the mildest first. */
export function softerRules({ affinity, nodeSelector, topologySpreadConstraints: spreads = [] }: PodSpec): Remedy[] {
  const [selector, apart, together, spread] = SOFTENINGS.map(([, make]) => make({ containers: [], nodeSelector }));
  return [
    spreads.some((one) => isHard(one) && one.nodeTaintsPolicy !== 'Honor') &&
      rule('spread with nodeTaintsPolicy: Honor', honourTaints),
    spreads.some(isHard) && spread,
    affinity?.podAntiAffinity?.[REQUIRED] && apart,
    affinity?.podAffinity?.[REQUIRED] && together,
    (nodeSelector || affinity?.nodeAffinity?.[REQUIRED]) && selector,
  ].flatMap((remedy) => remedy || []);
}

export const REMOVE_GATES = rule('remove the scheduling gates', ({ schedulingGates: _, ...spec }) => spec);
export const USE_DEFAULT_SCHEDULER = rule('use the default scheduler', ({ schedulerName: _, ...spec }) => spec);

/** The step in which people write a request: 1m, 1Mi or one device. */
export const unitOf = (resource: string): number => (isByteResource(resource) ? 2 ** 20 : 1);

function withRequest<Holder extends { resources?: Resources }>(
  holder: Holder,
  resource: string,
  amount: number,
): Holder {
  const { requests, limits } = holder.resources ?? {};
  const list = { [resource]: formatQuantity(resource, amount) };
  // Devices and huge pages cannot be overcommitted: their limit must equal their request.
  const tied = limits?.[resource] !== undefined && (resource.includes('/') || resource.startsWith('hugepages-'));
  const resources = {
    ...holder.resources,
    requests: { ...requests, ...list },
    ...(tied && { limits: { ...limits, ...list } }),
  };
  return { ...holder, resources };
}

/**
 * Lowers a pod's effective request to `total`, taking from its largest container first. `admitted` is the spec after
 * defaulting, which shows what each container really asks for.
 */
export function lowerRequest(spec: PodSpec, admitted: PodSpec, resource: string, total: number): PodSpec {
  const requestOf = (part: Partial<PodSpec>): number => podRequests({ containers: [], ...part })[resource] ?? 0;
  const room = Math.max(0, total - requestOf({ overhead: admitted.overhead }));
  const { containers, initContainers = [] } = admitted;
  const amounts = new Map([...initContainers, ...containers].map((one) => [one, requestOf({ containers: [one] })]));
  const amountOf = (container: Container): number => amounts.get(container) ?? 0;
  const lasting = [...containers, ...initContainers.filter(isSidecar)].sort((a, b) => amountOf(b) - amountOf(a));
  const before = new Map(amounts);
  let excess = lasting.reduce((sum, one) => sum + amountOf(one), 0) - room;
  for (const container of lasting) {
    const cut = Math.max(0, Math.min(excess, amountOf(container) - unitOf(resource)));
    amounts.set(container, amountOf(container) - cut);
    excess -= cut;
  }
  let sidecars = 0;
  for (const container of initContainers) {
    if (isSidecar(container)) sidecars += amountOf(container);
    else amounts.set(container, Math.min(amountOf(container), Math.max(0, room - sidecars)));
  }
  const lowered = (own: Container[], models: Container[]): Container[] =>
    own.map((container, index) => {
      const model = models.find(({ name }, at) => name === container.name && at >= index) ?? models[index];
      return model && amountOf(model) !== before.get(model)
        ? withRequest(container, resource, amountOf(model))
        : container;
    });
  const result = {
    ...spec,
    containers: lowered(spec.containers, containers),
    ...(spec.initContainers && { initContainers: lowered(spec.initContainers, initContainers) }),
  };
  return admitted.resources?.requests?.[resource] === undefined ? result : withRequest(result, resource, room);
}
