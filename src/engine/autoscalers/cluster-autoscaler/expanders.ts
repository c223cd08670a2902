import type { PackedNode } from './estimator.ts';
import type { Group } from './node-groups.ts';
import type { NodeTemplate } from './node-template.ts';

/** One way to help the Pending pods: these nodes of this group. */
export interface Option {
  group: Group;
  template: NodeTemplate;
  nodes: PackedNode[];
  /** The groups with which the nodes would be shared. */
  similar: Group[];
  /** The expander that dropped it. */
  lostTo?: string;
}

export const podCount = ({ nodes }: Option): number => nodes.reduce((sum, { pods }) => sum + pods.length, 0);

/** The unused shares of the new nodes' CPU and memory capacity, added up. */
export function wasteOf({ template, nodes }: Option): number {
  const unused = (resource: string): number => {
    const available = template.node.capacity[resource] * nodes.length;
    const requested = nodes
      .flatMap(({ pods }) => pods)
      .reduce((sum, { requests }) => sum + (requests[resource] ?? 0), 0);
    return (available - requested) / available || 0;
  };
  return unused('cpu') + unused('memory');
}

/** Each expander keeps the options for which its measure is least. */
const EXPANDERS: Record<string, ((option: Option) => number) | undefined> = {
  'least-waste': wasteOf,
  'most-pods': (option) => -podCount(option),
  'least-nodes': ({ nodes }) => nodes.length,
  priority: ({ group }) => -(group.priority ?? -Infinity),
};

/** Runs the chain of expanders, marks the losers, and lets `tieBreak` choose among those that are left. */
export function bestOption(options: readonly Option[], chain: string, tieBreak: number): Option {
  let left = options;
  const keep = (expander: string, kept: readonly Option[]): void => {
    for (const option of left) if (!kept.includes(option)) option.lostTo = expander;
    left = kept;
  };
  for (const expander of chain.split(',')) {
    const measure = EXPANDERS[expander];
    if (!measure) break;
    const measures = left.map(measure);
    keep(
      expander,
      left.filter((_, at) => measures[at] === Math.min(...measures)),
    );
  }
  keep('random', [left[tieBreak % left.length]]);
  return left[0];
}
