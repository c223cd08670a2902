import type { Survey } from './survey.ts';

/** The longest pool whose nodes' names start as `name` does. */
function poolAround(name: string, pools: ReadonlySet<string>): string | undefined {
  for (let dash = name.lastIndexOf('-'); dash > 0; dash = name.lastIndexOf('-', dash - 1)) {
    if (pools.has(name.slice(0, dash))) return name.slice(0, dash);
  }
  return undefined;
}

/**
 * Renames nodes and pools so that the nodes keep their order by name, which the scheduler follows.
 * `unknown` names the rest, such as a hostname label that differs from its node's name.
 */
export function nodeRenamer({ nodes, pools }: Survey, unknown: (name: string) => string): (name: string) => string {
  const sorted = [...new Set([...nodes, ...pools])].sort();
  const width = String(sorted.length).length;
  const ranks = new Map(sorted.map((name, index) => [name, String(index + 1).padStart(width, '0')]));
  const prefix = nodes.size > 0 ? 'node' : 'pool';

  return function rename(name: string): string {
    const [pool, rank] = [poolAround(name, pools), ranks.get(name)];
    if (pool === undefined) return rank ? `${prefix}-${rank}` : unknown(name);
    // Such a name sorts among the pool's own nodes, by its digits and the character after them.
    const [, digits, next] = /^(\d*)(.?)/s.exec(name.slice(pool.length + 1)) ?? [];
    if (next === '') return `${rename(pool)}-${digits}`;
    return rank ? `${rename(pool)}-${digits}${next === '-' || next === '.' ? next : 'x'}${rank}` : unknown(name);
  };
}
