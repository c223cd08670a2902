import { formatRounded } from '../../../scenario/quantity.ts';
import type { Cluster } from '../../cluster/cluster.ts';
import { remember } from '../../collections.ts';
import type { WorkingLine } from '../../types.ts';
import type { PluginFactory, Scorer } from '../framework.ts';
import { NodeScorer } from '../node-scorer.ts';

const MiB = 2 ** 20;
const [LEAST, MOST] = [23 * MiB, 1000 * MiB];
const size = (bytes: number): string => formatRounded('memory', bytes);

/** For each image name, its size on each node that has it. */
type ImageIndex = Map<string, Map<number, number>>;

function indexImages({ nodes }: Cluster): ImageIndex {
  const index: ImageIndex = new Map();
  for (const node of nodes) {
    if (!node.present) continue;
    for (const { names, sizeBytes } of node.resolved.images) {
      for (const name of names) remember(index, name, () => new Map()).set(node.index, sizeBytes);
    }
  }
  return index;
}

interface Rules {
  /** The names under which the pod's images are looked up. */
  names(containers: { image?: string }[], initContainers: { image?: string }[]): string[];
  /** What an image that the node has is worth. */
  worth(holders: Map<number, number>, node: number, nodeCount: number): { bytes: number; formula: string };
  score(bytes: number, containers: number): { value: number; formula: string };
}

const imagePlugin =
  (rules: Rules): PluginFactory =>
  (cluster) => {
    const indexes = cluster.cache<null, ImageIndex>();
    const scorers = cluster.cache<string, Scorer>();
    const compile = (index: ImageIndex, names: string[]): Scorer => {
      const held = (node: number): { name: string; bytes: number; formula: string }[] =>
        names.flatMap((name) => {
          const holders = index.get(name);
          return holders?.has(node) ? [{ name, ...rules.worth(holders, node, cluster.order.length) }] : [];
        });
      const score = (node: number): { value: number; formula: string } =>
        rules.score(
          held(node).reduce((sum, { bytes }) => sum + bytes, 0),
          names.length || 1,
        );
      return new NodeScorer(cluster.nodes, {
        uniform: !names.some((name) => index.has(name)),
        raw: ({ index: node }) => score(node).value,
        lines: ({ index: node }): WorkingLine[] =>
          held(node).length
            ? [
                ...held(node).map(({ name, bytes, formula }) => ({ label: name, formula, value: size(bytes) })),
                { label: 'scaled', ...score(node) },
              ]
            : [{ label: 'images', formula: 'the node holds none of the pod’s', value: 0 }],
      });
    };
    const [makeIndex, nothing] = [(): ImageIndex => indexImages(cluster), compile(new Map(), [])];
    return {
      scorer({ spec }) {
        const index = remember(indexes, null, makeIndex);
        if (index.size === 0) return nothing;
        const names = rules.names(spec.containers, spec.initContainers ?? []);
        return names.some((name) => index.has(name))
          ? remember(scorers, names.join(), () => compile(index, names))
          : nothing;
      },
    };
  };

const withTag = (image: string): string =>
  image.lastIndexOf(':') > image.lastIndexOf('/') ? image : `${image}:latest`;

export const imageLocality = imagePlugin({
  names: (containers, initContainers) => [...initContainers, ...containers].map(({ image = '' }) => withTag(image)),
  worth(holders, _, nodeCount) {
    // The scheduler keeps one size for an image: the first that it saw.
    const [bytes] = holders.values();
    return {
      bytes: Math.trunc(bytes * (holders.size / nodeCount)),
      formula: `${size(bytes)} × ${holders.size} of ${nodeCount} nodes`,
    };
  },
  score(bytes, containers) {
    const most = MOST * containers;
    const clamped = Math.max(LEAST, Math.min(most, bytes));
    return {
      value: Math.trunc((100 * (clamped - LEAST)) / (most - LEAST)),
      formula: `⌊100 × (${size(clamped)} − 23Mi) / (${1000 * containers}Mi − 23Mi)⌋`,
    };
  },
});

export const imageLocalityPriority = imagePlugin({
  names: (containers) => containers.map(({ image = '' }) => image),
  worth: (holders, node) => ({ bytes: holders.get(node) ?? 0, formula: 'on the node' }),
  score(bytes) {
    if (bytes < LEAST) return { value: 0, formula: 'under 23Mi' };
    if (bytes >= MOST) return { value: 10, formula: '1000Mi or more' };
    return {
      value: Math.trunc((10 * (bytes - LEAST)) / (MOST - LEAST)) + 1,
      formula: `⌊10 × (${size(bytes)} − 23Mi) / (1000Mi − 23Mi)⌋ + 1`,
    };
  },
});
