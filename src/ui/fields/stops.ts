import { isByteResource } from '../../scenario/quantity.ts';

const [Mi, Gi] = [2 ** 20, 2 ** 30];

/** Pairs of `[upTo, step]`: fine steps where amounts are small, so one slider serves a sidecar and a large node. */
type Scale = readonly (readonly [number, number])[];
// biome-ignore format: a table
const SCALES = {
  cpu: [[100, 10], [1000, 50], [4000, 250], [16_000, 1000], [64_000, 4000], [512_000, 16_000]],
  bytes: [[128 * Mi, 16 * Mi], [Gi, 64 * Mi], [4 * Gi, 256 * Mi], [16 * Gi, Gi], [64 * Gi, 4 * Gi], [256 * Gi, 16 * Gi], [1024 * Gi, 64 * Gi], [16_384 * Gi, 1024 * Gi]],
  count: [[30, 1], [50, 2], [100, 5], [300, 10], [1000, 50], [5000, 250], [50_000, 2500]],
} satisfies Record<string, Scale>;

function stopsOf(scale: Scale, from: number, to: number): number[] {
  const stops = [from];
  let stop = 0;
  for (const [upTo, step] of scale) for (; stop < Math.min(upTo, to); stop += step) if (stop > from) stops.push(stop);
  return to > from ? [...stops, to] : stops;
}

/** Where a slider over whole numbers can rest. */
export const countStops = (from: number, to: number): number[] =>
  to - from <= 100 ? Array.from({ length: to - from + 1 }, (_, i) => from + i) : stopsOf(SCALES.count, from, to);

/** Where a slider over amounts of `resource` can rest. */
export function quantityStops(resource: string, max?: number): number[] {
  if (resource === 'cpu') return stopsOf(SCALES.cpu, 0, max ?? 16_000);
  if (isByteResource(resource)) return stopsOf(SCALES.bytes, 0, max ?? (resource === 'memory' ? 64 : 256) * Gi);
  return countStops(0, max ?? (resource === 'pods' ? 250 : 16));
}

export function nearestStop(stops: readonly number[], amount: number): number {
  const above = stops.findIndex((stop) => stop >= amount);
  if (above < 0) return stops.length - 1;
  return above > 0 && amount - stops[above - 1] < stops[above] - amount ? above - 1 : above;
}
