import { type Amounts, amountOf, amountsOf, formatQuantity, parseQuantity } from '../../scenario/quantity.ts';
import type { LimitRange, PodSpec } from '../../scenario/types.ts';
import { mapContainers, withResources } from './defaulting.ts';
import { podLimits, podRequests } from './requests.ts';

type Item = LimitRange['spec']['limits'][number];

export function withLimitRange(spec: PodSpec, range: LimitRange): PodSpec {
  // Of several items the last wins, so it fills in first.
  return range.spec.limits.reduceRight((result, item) => {
    if (item.type !== 'Container') return result;
    // A LimitRange has defaults of its own: the limit is the maximum, the request that limit or the minimum.
    const limits = { ...item.max, ...item.default };
    const requests = { ...item.min, ...limits, ...item.defaultRequest };
    return mapContainers(result, (container) => withResources(container, requests, limits));
  }, spec);
}

function* breaches(
  { type, min, max, maxLimitRequestRatio }: Item,
  requests: Amounts,
  limits: Amounts,
): Generator<string> {
  for (const name in min) {
    const [bound, request, limit] = [amountOf(name, min[name]), requests[name], limits[name]];
    const rule = `minimum ${name} usage per ${type} is ${formatQuantity(name, bound)}`;
    if (request === undefined) yield `${rule}.  No request is specified`;
    else if (request < bound) yield `${rule}, but request is ${formatQuantity(name, request)}`;
    else if (limit < bound) yield `${rule}, but limit is ${formatQuantity(name, limit)}`;
  }
  for (const name in max) {
    const [bound, request, limit] = [amountOf(name, max[name]), requests[name], limits[name]];
    const rule = `maximum ${name} usage per ${type} is ${formatQuantity(name, bound)}`;
    if (limit === undefined) yield `${rule}.  No limit is specified`;
    else if (limit > bound) yield `${rule}, but limit is ${formatQuantity(name, limit)}`;
    else if (request > bound) yield `${rule}, but request is ${formatQuantity(name, request)}`;
  }
  for (const name in maxLimitRequestRatio) {
    const thousandths = parseQuantity(maxLimitRequestRatio[name], 3) ?? 0;
    const rule = `${name} max limit to request ratio per ${type} is ${formatQuantity('cpu', thousandths)}`;
    const ratio = limits[name] / requests[name];
    if (!requests[name]) yield `${rule}, but no request is specified or request is 0`;
    else if (!limits[name]) yield `${rule}, but no limit is specified or limit is 0`;
    else if (ratio * 1000 > thousandths) yield `${rule}, but provided ratio is ${ratio.toFixed(6)}`;
  }
}

/** Why the LimitRange forbids the pod, in the API server's words. */
export function limitRangeRefusal(spec: PodSpec, range: LimitRange): string | undefined {
  const containers = [...spec.containers, ...(spec.initContainers ?? [])].map(({ resources }) => [
    amountsOf(resources?.requests),
    amountsOf(resources?.limits),
  ]);
  const found = range.spec.limits.flatMap((item) => {
    if (item.type === 'Container')
      return containers.flatMap(([requests, limits]) => [...breaches(item, requests, limits)]);
    if (item.type !== 'Pod') return [];
    return [...breaches(item, podRequests(spec, { skipOverhead: true }), podLimits(spec, { skipOverhead: true }))];
  });
  // A default limit can fall below the container's own request, which validation then refuses.
  for (const [requests, limits] of found.length ? [] : containers) {
    const name = Object.keys(requests).find((one) => requests[one] > limits[one]);
    if (name) {
      const [request, limit] = [formatQuantity(name, requests[name]), formatQuantity(name, limits[name])];
      return `Invalid value: "${request}": must be less than or equal to ${name} limit of ${limit}`;
    }
  }
  const distinct = [...new Set(found)];
  return distinct.length > 1 ? `[${distinct.join(', ')}]` : distinct[0];
}
