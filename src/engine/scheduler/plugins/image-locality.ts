import { formatRounded } from '../../../scenario/quantity.ts';
import { remember } from '../../../scenario/remember.ts';
import type { PodSpec } from '../../../scenario/types.ts';
import type { WorkingLine } from '../../explanation-types.ts';
import type { PluginFactory, Scorer } from '../../framework/plugin.ts';
import type { Cluster } from '../../state/cluster.ts';
import type { NodeInfo } from '../../state/node-info.ts';
import { NodeScorer } from './node-scorer.ts';

const MiB = 2 ** 20;
const [MIN_BYTES, MAX_BYTES] = [23 * MiB, 1000 * MiB];
const size = (bytes: number): string => formatRounded('memory', bytes);

/** The nodes that hold an image. */
interface Holders {
  /** By node index. */
  sizes: Map<number, number>;
  present: number;
}

/** The nodes' images by name, kept in step as nodes come and go. */
class ImageIndex {
  private readonly nodes: readonly NodeInfo[];
  private readonly byName = new Map<string, Holders>();
  private readonly indexed: NodeInfo[] = [];

  constructor(cluster: Cluster) {
    this.nodes = cluster.nodes;
    cluster.watchNodes((node, before) => {
      if (this.indexed[node.index] !== node || node.present === before.present) return;
      for (const holders of this.holdersOn(node)) holders.present += node.present ? 1 : -1;
    });
  }

  current(): ReadonlyMap<string, Holders> {
    const { nodes, indexed } = this;
    while (indexed.length > 0 && nodes[indexed.length - 1] !== indexed[indexed.length - 1]) {
      const dropped = indexed.pop() as NodeInfo;
      for (const { sizes } of this.holdersOn(dropped)) sizes.delete(dropped.index);
    }
    while (indexed.length < nodes.length) {
      const node = nodes[indexed.length];
      indexed.push(node);
      if (node.resolved.images.length > 0) this.add(node);
    }
    return this.byName;
  }

  private add(node: NodeInfo): void {
    for (const { names, sizeBytes } of node.resolved.images) {
      for (const name of names) {
        const holders = remember(this.byName, name, () => ({ sizes: new Map(), present: 0 }));
        if (node.present && !holders.sizes.has(node.index)) holders.present++;
        holders.sizes.set(node.index, sizeBytes);
      }
    }
  }

  private holdersOn({ resolved }: NodeInfo): Set<Holders> {
    return new Set(resolved.images.flatMap(({ names }) => names.map((name) => this.byName.get(name) as Holders)));
  }
}

/** The scheduler keeps one size for an image: the first that it saw. */
function firstSize(nodes: readonly NodeInfo[], { sizes }: Holders): number {
  for (const [node, bytes] of sizes) if (nodes[node].present) return bytes;
  return 0;
}

interface Rules {
  /** The names under which the pod's images are looked up. */
  names(spec: PodSpec, imageVolumes: boolean): string[];
  /** Whether an image counts only in proportion to the nodes that hold it. */
  bySpread: boolean;
  score(bytes: number, containers: number): number;
  formula(bytes: number, containers: number): string;
}

function scorerFor(
  { nodes, order }: Cluster,
  rules: Rules,
  index: ReadonlyMap<string, Holders>,
  names: string[],
  containers: number,
): Scorer {
  const images = names.flatMap((name) => {
    const holders = index.get(name);
    if (!holders) return [];
    const { sizes, present } = holders;
    const whole = firstSize(nodes, holders);
    const scaled = Math.trunc(whole * (present / order.length));
    return {
      name,
      bytesOn: (node: number): number => (rules.bySpread && sizes.has(node) ? scaled : (sizes.get(node) ?? 0)),
      formula: rules.bySpread ? `${size(whole)} × ${present} of ${order.length} nodes` : 'on the node',
    };
  });
  const bytesOn = (node: number): number => images.reduce((sum, image) => sum + image.bytesOn(node), 0);
  const raw = ({ index: node }: NodeInfo): number => rules.score(bytesOn(node), containers);
  return new NodeScorer(nodes, {
    uniform: images.length === 0,
    raw,
    lines(node): WorkingLine[] {
      const held = images.filter((image) => image.bytesOn(node.index) > 0);
      if (held.length === 0) return [{ label: 'images', formula: 'the node holds none of the pod’s', value: 0 }];
      return [
        ...held.map((image) => ({ label: image.name, formula: image.formula, value: size(image.bytesOn(node.index)) })),
        { label: 'scaled', formula: rules.formula(bytesOn(node.index), containers), value: raw(node) },
      ];
    },
  });
}

const imagePlugin =
  (rules: Rules): PluginFactory =>
  (cluster) => {
    const scorers = cluster.cache<string, Scorer>();
    const nothing = scorerFor(cluster, rules, new Map(), [], 1);
    const images = new ImageIndex(cluster);
    return {
      scorer({ spec }) {
        const index = images.current();
        if (index.size === 0) return nothing;
        const names = rules.names(spec, cluster.release.scheduler.imageVolumes);
        const containers = spec.containers.length + (spec.initContainers?.length ?? 0);
        if (!names.some((name) => index.has(name))) return nothing;
        return remember(scorers, `${containers} ${names}`, () => scorerFor(cluster, rules, index, names, containers));
      },
    };
  };

const withTag = (image: string): string =>
  image.lastIndexOf(':') > image.lastIndexOf('/') ? image : `${image}:latest`;
const clamped = (bytes: number, containers: number): number =>
  Math.max(MIN_BYTES, Math.min(MAX_BYTES * containers, bytes));

export const imageLocality = imagePlugin({
  names: ({ containers, initContainers = [], volumes = [] }, imageVolumes) => [
    ...[...initContainers, ...containers].map(({ image = '' }) => withTag(image)),
    ...volumes.flatMap(({ image }) => (imageVolumes && image?.reference ? withTag(image.reference) : [])),
  ],
  bySpread: true,
  score: (bytes, containers) =>
    Math.trunc((100 * (clamped(bytes, containers) - MIN_BYTES)) / (MAX_BYTES * containers - MIN_BYTES)),
  formula: (bytes, containers) =>
    `⌊100 × (${size(clamped(bytes, containers))} − 23Mi) / (${1000 * containers}Mi − 23Mi)⌋`,
});

export const imageLocalityPriority = imagePlugin({
  names: ({ containers }) => containers.map(({ image = '' }) => image),
  bySpread: false,
  score: (bytes) =>
    bytes < MIN_BYTES ? 0 : Math.min(10, Math.trunc((10 * (bytes - MIN_BYTES)) / (MAX_BYTES - MIN_BYTES)) + 1),
  formula(bytes) {
    if (bytes < MIN_BYTES) return 'under 23Mi';
    return bytes >= MAX_BYTES ? '1000Mi or more' : `⌊10 × (${size(bytes)} − 23Mi) / (1000Mi − 23Mi)⌋ + 1`;
  },
});
