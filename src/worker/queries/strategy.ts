import type { Explanation, NodeVerdict } from '../../engine/explanation-types.ts';
import type { Run, Task } from '../../engine/types.ts';
import { groupedBy, sortedBy } from '../views/order.ts';

/** Each takes an explanation, which scores every node. */
const MAX_DECISIONS = 40;
const PACKING_PLUGINS = ['NodeResourcesFit', 'MostRequestedPriority'];

type Plugin = Explanation['plugins'][number];

/** How the plugin that packs fared in the first decisions that had a choice of nodes. */
export interface PackingVote {
  decisions: number;
  /** Those where the other plugins alone would have chosen another node. */
  won: number;
  /** Those where it preferred a node that lost. */
  lost: number;
  /** Present if it lost any: the plugin that most often made the difference. */
  contest?: { packing: Plugin; rival: Plugin };
}

const bestBy = <Item>(items: readonly Item[], score: (item: Item) => number): Item => sortedBy(items, score, true)[0];

export function* packingVote(run: Run): Task<PackingVote> {
  const vote: PackingVote = { decisions: 0, won: 0, lost: 0 };
  const contests: Required<PackingVote>['contest'][] = [];
  const candidates = run.pods.filter(
    ({ source, workloadKind }) => workloadKind !== 'DaemonSet' && !(source.kind === 'Pod' && source.spec.nodeName),
  );
  for (const [done, { id }] of candidates.slice(0, MAX_DECISIONS).entries()) {
    yield { done, total: MAX_DECISIONS };
    const { outcome, nodes, node, plugins, position } = run.explain(id);
    // The next decision is near this one, and may be far from the end of the run.
    run.seek(position);
    const feasible = nodes.filter(({ verdict }) => verdict === 'feasible');
    const chosen = feasible.find(({ name }) => name === node);
    const packing = plugins.find(({ name }) => PACKING_PLUGINS.includes(name));
    if (outcome !== 'scheduled' || feasible.length < 2 || !chosen || !packing) continue;
    vote.decisions++;
    const packed = ({ scores }: NodeVerdict): number => scores[packing.name] ?? 0;
    const fullest = bestBy(feasible, packed);
    if (
      feasible.some(
        (other) => other.total - packed(other) >= chosen.total - packed(chosen) && packed(other) < packed(chosen),
      )
    )
      vote.won++;
    if (packed(fullest) === packed(chosen)) continue;
    vote.lost++;
    contests.push({ packing, rival: bestBy(plugins, ({ name }) => chosen.scores[name] - fullest.scores[name]) });
  }
  const byRival = [...groupedBy(contests, ({ rival }) => rival.name).values()];
  return { ...vote, contest: bestBy(byRival, ({ length }) => length)?.[0] };
}
