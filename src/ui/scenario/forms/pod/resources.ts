import { amountOf, isByteResource } from '../../../../scenario/quantity.ts';
import type { ResourceList, Resources } from '../../../../scenario/types.ts';
import { changed, unlessEmpty } from '../../../fields/bound.ts';

export type Side = keyof Resources;

/** Devices and huge pages cannot be overcommitted: the API server wants a limit, and any request equal to it. */
const isExact = (resource: string): boolean =>
  resource.startsWith('hugepages-') || (resource.includes('/') && !resource.includes('kubernetes.io/'));

/** Sets one side, and the other too where they must be equal. */
export function withSide(resources: Resources, side: Side, list: ResourceList): Resources {
  const otherSide = side === 'requests' ? 'limits' : 'requests';
  const other = { ...resources[otherSide] };
  for (const resource of Object.keys({ ...resources[side], ...list }).filter(isExact)) {
    if (list[resource] === resources[side]?.[resource]) continue;
    if (list[resource] === undefined) delete other[resource];
    else if (side === 'requests' || resource in other) other[resource] = list[resource];
  }
  return changed(resources, { [side]: unlessEmpty(list), [otherSide]: unlessEmpty(other) });
}

export const withBoth = ({ requests, limits }: Resources, resource: string, quantity: string): Resources => ({
  requests: { ...requests, [resource]: quantity },
  limits: { ...limits, [resource]: quantity },
});

/** Why the API server would refuse this request or limit beside the other. */
export function sideError(resources: Resources, side: Side, resource: string, quantity: string): string | undefined {
  if (isExact(resource)) {
    const whole = isByteResource(resource) || amountOf('cpu', quantity) % 1000 === 0;
    return whole ? undefined : 'Devices come in whole numbers.';
  }
  const request = side === 'requests' ? quantity : resources.requests?.[resource];
  const limit = side === 'limits' ? quantity : resources.limits?.[resource];
  if (request === undefined || limit === undefined || amountOf(resource, request) <= amountOf(resource, limit))
    return undefined;
  return side === 'requests'
    ? `A request cannot be above its limit, which is ${limit}.`
    : `A limit cannot be below its request, which is ${request}.`;
}
