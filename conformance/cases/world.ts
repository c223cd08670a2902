import { LABEL } from '../../src/scenario/names.ts';
import type { KubernetesVersion, Labels, Metadata, Node, Pod, ResourceList } from '../../src/scenario/types.ts';
import type { Manifest } from '../recording.ts';
import { Dice } from './dice.ts';

export const APPS = ['shop', 'search', 'mail', 'ledger'];
export const ZONES = ['north', 'south', 'west'];
export const IMAGE = 'images.test/base:1';
export const GPU = 'vendor.test/gpu';

export type DraftNode = Node & {
  metadata: { labels: Labels };
  spec: NonNullable<Node['spec']>;
  status: NonNullable<Node['status']> & { allocatable: ResourceList };
};
export type DraftPod = Pod & { metadata: { namespace: string; labels: Labels } };

/** A case in the making. */
export class World extends Dice {
  readonly name: string;
  readonly version: KubernetesVersion;
  readonly modern: boolean;
  readonly zoneKey: string;
  readonly nodes: DraftNode[] = [];
  /** Those that are running from the start. */
  readonly listed: DraftPod[] = [];
  readonly others: Manifest[] = [];

  constructor(name: string, version: KubernetesVersion) {
    super(`${version} ${name}`);
    this.name = name;
    this.version = version;
    this.modern = version !== '1.9';
    this.zoneKey = this.modern ? LABEL.zone : LABEL.betaZone;
  }

  add(apiVersion: string, kind: string, metadata: Metadata | undefined, fields: object = {}): void {
    this.others.push({ apiVersion, kind, metadata, ...fields });
  }

  all(kind: string): Manifest[] {
    return this.others.filter((object) => object.kind === kind);
  }

  anyNode(): string {
    return this.oneOf(...this.nodes).metadata.name;
  }
}

/** One area of scheduling. A theme is a few of these, each adding its own fields to plain nodes and pods. */
export interface Feature {
  node?(world: World, node: DraftNode): void;
  /** Adds other objects, once there are nodes. */
  cluster?(world: World): void;
  /** A pod that is already running has its `nodeName` by now. */
  pod?(world: World, pod: DraftPod): void;
}

export function plainNode(world: World, name: string): DraftNode {
  // Uneven sizes make ties rare, and so let a whole run be followed for longer.
  const allocatable = {
    cpu: world.oneOf(`${world.between(1800, 9000)}m`, String(world.between(2, 8))),
    memory: world.oneOf(`${world.between(3000, 20000)}Mi`, `${world.between(4, 20)}G`, `${world.between(4e6, 2e7)}Ki`),
    pods: '110',
  };
  const labels = {
    [LABEL.hostname]: name,
    tier: world.oneOf('gold', 'silver'),
    ...world.maybe(0.9, { [world.zoneKey]: world.oneOf(...ZONES) }),
    ...world.maybe(0.75, { rack: String(world.between(1, 4)) }),
  };
  return {
    apiVersion: 'v1',
    kind: 'Node',
    metadata: { name, labels },
    spec: {},
    status: { capacity: allocatable, allocatable, conditions: [{ type: 'Ready', status: 'True' }] },
  };
}

export function plainPod(world: World, name: string): DraftPod {
  const requests = {
    ...world.maybe(0.85, { cpu: world.oneOf('0', '10m', '0.1', '125m', '300m') }),
    ...world.maybe(0.85, { memory: world.oneOf('0', '50M', '96Mi', '2e8', '0.4Gi') }),
  };
  const labels = {
    app: world.oneOf(...APPS, ...APPS.slice(0, 2)),
    ...world.maybe(0.8, { rev: world.oneOf('r1', 'r2') }),
  };
  return {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name, namespace: 'default', labels },
    spec: { containers: [{ name: 'main', image: IMAGE, resources: { requests } }] },
  };
}
