import { formatQuantity } from '../../scenario/quantity.ts';
import type { Container, PodSpec, ResourceList } from '../../scenario/types.ts';
import { isPodLevelResource, podRequests } from '../state/requests.ts';

/** Applies `change` to every container, keeping the spec itself when none changes. */
export function mapContainers(spec: PodSpec, change: (container: Container) => Container): PodSpec {
  const containers = mapSharing(spec.containers, change);
  const initContainers = spec.initContainers && mapSharing(spec.initContainers, change);
  return containers === spec.containers && initContainers === spec.initContainers
    ? spec
    : { ...spec, containers, initContainers };
}

function mapSharing<Item>(items: Item[], change: (item: Item) => Item): Item[] {
  let result = items;
  for (let index = 0; index < items.length; index++) {
    const changed = change(items[index]);
    if (changed !== items[index]) result = result.with(index, changed);
  }
  return result;
}

function lacksAny(list: ResourceList | undefined, names: ResourceList | undefined): boolean {
  for (const name in names) if (list?.[name] === undefined) return true;
  return false;
}

/** Fills in the container's missing requests and limits. */
export function withResources(container: Container, requests?: ResourceList, limits?: ResourceList): Container {
  const own = container.resources;
  if (!lacksAny(own?.requests, requests) && !lacksAny(own?.limits, limits)) return container;
  return {
    ...container,
    resources: { requests: { ...requests, ...own?.requests }, limits: { ...limits, ...own?.limits } },
  };
}

const requestLimits = (container: Container): Container =>
  container.resources?.limits ? withResources(container, container.resources.limits) : container;

const exposePorts = (container: Container): Container =>
  container.ports
    ? {
        ...container,
        ports: container.ports.map((port) => ({ ...port, hostPort: port.hostPort || port.containerPort })),
      }
    : container;

/** With pod-level limits, a missing pod-level request is the containers' total, or else the limit. */
function withPodRequests(spec: PodSpec): PodSpec {
  const limits = spec.resources?.limits;
  if (!limits || Object.keys(limits).length === 0) return spec;
  const totals = Object.entries(podRequests(spec, { skipPodLevel: true, skipOverhead: true }))
    .filter(([name]) => name === 'cpu' || name === 'memory')
    .map(([name, amount]) => [name, formatQuantity(name, amount)]);
  const supported = Object.entries(limits).filter(([name]) => isPodLevelResource(name));
  const requests = { ...Object.fromEntries([...supported, ...totals]), ...spec.resources?.requests };
  return { ...spec, resources: { limits, requests } };
}

/** What the API server fills in before admission. */
export function withDefaults(spec: PodSpec): PodSpec {
  const requested = withPodRequests(mapContainers(spec, requestLimits));
  return spec.hostNetwork ? mapContainers(requested, exposePorts) : requested;
}
