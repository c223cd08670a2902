import type { Weighted } from '../../framework/hints.ts';
import type { Filter } from '../../framework/plugin.ts';
import type { Cluster } from '../../state/cluster.ts';
import type { NodeInfo } from '../../state/node-info.ts';

// Each of these uses the plugin's own loop if it has one, and otherwise asks it about one node at a time.

export function retain(filter: Pick<Filter, 'check' | 'retain'>, nodes: Int32Array, count: number): number {
  if (filter.retain) return filter.retain(nodes, count);
  let kept = 0;
  for (let i = 0; i < count; i++) if (filter.check(nodes[i]) === 0) nodes[kept++] = nodes[i];
  return kept;
}

export function writeCodes(filter: Filter, nodes: Int32Array, count: number, codes: Int32Array): void {
  if (filter.writeCodes) filter.writeCodes(nodes, count, codes);
  else for (let i = 0; i < count; i++) codes[nodes[i]] = filter.check(nodes[i]);
}

/** Sets `totals` to `base` plus the weighted scores, for the first `count` nodes. With no scorers, it returns `base`. */
export function sumScores(
  scorers: readonly Weighted[],
  nodes: Int32Array,
  count: number,
  base: Int32Array,
  totals: Int32Array,
): Int32Array {
  let sums = base;
  for (let index = 0; index < scorers.length; index++) {
    const { scorer, weight } = scorers[index];
    if (scorer.addScores) scorer.addScores(nodes, count, weight, sums, totals);
    else for (let i = 0; i < count; i++) totals[nodes[i]] = sums[nodes[i]] + weight * scorer.score(nodes[i]);
    sums = totals;
  }
  return sums;
}

/** The nodes that some pod is nominated for. Their verdicts depend on who asks, so no batch can give them. */
export const nominatedNodes = ({ nominees }: Cluster): NodeInfo[] =>
  nominees.flatMap(({ status }) => status?.nominatedNode ?? []);
