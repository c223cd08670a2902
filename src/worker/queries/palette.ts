import type { Run } from '../../engine/types.ts';
import { keyOf } from '../../scenario/objects.ts';

/** Of each sort. */
const MOST = 6;

export interface Found {
  pods: { id: string; where: string }[];
  nodes: string[];
  objects: string[];
}

/** The first few pods, nodes and objects whose names hold every word. A name typed in full comes first. */
export function find(run: Run, { search }: { search: string }): Found {
  const words = search.toLowerCase().trim().split(/\s+/);
  const last = words[words.length - 1];
  function first<Item>(items: readonly Item[], textOf: (item: Item) => string): Item[] {
    const [exact, partial]: Item[][] = [[], []];
    for (const item of items) {
      const text = textOf(item).toLowerCase();
      if (!words.every((word) => text.includes(word))) continue;
      const list = text.endsWith(last) && ' /'.includes(text.at(-last.length - 1) ?? ' ') ? exact : partial;
      if (list.length < MOST) list.push(item);
    }
    return [...exact, ...partial].slice(0, MOST);
  }
  const pods = run.pods.filter(({ exists }) => exists);
  return {
    pods: first(pods, ({ id }) => `pod ${id}`).map(({ id, node, phase }) => ({ id, where: node?.name ?? phase })),
    nodes: first(run.nodes, ({ name }) => `node ${name}`).map(({ name }) => name),
    objects: first(run.scenario.objects, keyOf).map(keyOf),
  };
}
