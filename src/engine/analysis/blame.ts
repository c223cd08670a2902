import type { Template } from '../cluster/template.ts';
import type { World } from '../controllers/world.ts';
import { failuresOn } from '../scheduler/explain.ts';
import type { Failure } from '../types.ts';

export type Blame = Pick<Failure, 'cause' | 'detail'>;

const BITS = { capacity: 1, volume: 2, rule: 4 };

/**
 * What keeps such a pod Pending, judged by the node that comes closest to taking it. If some node lacks only room,
 * capacity is at fault; otherwise a volume is, if no node can reach it or nothing else is in the way; otherwise a rule.
 */
export function blame({ cluster, loop }: World, template: Template): Blame {
  const { order, nodes } = cluster;
  const plan = loop.scheduler.planOf(template);
  if (order.length === 0) return { cause: 'capacity', detail: 'no node is left' };
  if (plan.rejection) return { cause: plan.rejection.cause, detail: plan.rejection.detail };
  const [codes, masks, counts] = Array.from({ length: 3 }, () => new Int32Array(order.length));
  // Describing every failure would cost far more than finding them; all of one filter's have the same cause.
  for (const { filter } of plan.filters) {
    if (!filter.mark(order, order.length, codes)) continue;
    const first = codes.findIndex(Boolean);
    const bit = BITS[filter.describe(nodes[order[first]], codes[first])[0].cause];
    for (let place = first; place < order.length; place++) {
      if (codes[place] === 0) continue;
      masks[place] |= bit;
      // A rule that looks at other pods is the likelier story than a taint on some other pool.
      counts[place] += bit === BITS.capacity ? 1 : filter.local ? 8 : 4;
    }
    codes.fill(0);
  }
  const unreachable = masks.every((mask) => mask & BITS.volume);
  const distance = (place: number): number =>
    masks[place] <= BITS.capacity ? 0 : 1000 * Number(masks[place] >= BITS.rule) + counts[place];
  let closest = 0;
  for (let place = 1; place < order.length; place++) if (distance(place) < distance(closest)) closest = place;
  const mask = masks[closest];
  const cause = mask <= BITS.capacity ? 'capacity' : unreachable || mask < BITS.rule ? 'volume' : 'rule';
  const node = nodes[order[closest]];
  const found = failuresOn(cluster, plan, Int32Array.of(node.index))[0].find((failure) => failure.cause === cause);
  return { cause, detail: `${node.name}: ${found?.detail ?? 'its room is promised to another pod'}` };
}
