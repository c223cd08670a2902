import { isByteResource } from '../../scenario/quantity.ts';

/** Up to five round amounts from zero that cover `most`. Bytes are round in powers of two. */
export function amountTicks(resource: string, most: number): number[] {
  const rough = Math.max(1, most / 4);
  const decade = 10 ** Math.floor(Math.log10(rough));
  const step = isByteResource(resource)
    ? 2 ** Math.ceil(Math.log2(rough))
    : decade * ([1, 2, 5].find((factor) => factor * decade >= rough) ?? 10);
  return Array.from({ length: Math.max(1, Math.ceil(most / step)) + 1 }, (_, index) => index * step);
}
