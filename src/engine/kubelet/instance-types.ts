// Plain data, safe for the page. docs/nodes.md credits the sources.

export type Cloud = 'aws' | 'google' | 'azure';

export interface InstanceType {
  name: string;
  cloud: Cloud;
  cpus: number;
  /** As sold. A node reports less. */
  memoryGiB: number;
  gpus: number;
  arch: 'amd64' | 'arm64';
  /** On AWS, the most pods that its network interfaces have addresses for. */
  eniMaxPods?: number;
  sharedCore?: boolean;
}

type Row = [name: string, cpus: number, memoryGiB: number, more?: Partial<InstanceType>];

const AWS: Row[] = [
  ['t3.medium', 2, 4, { eniMaxPods: 17 }],
  ['t3.large', 2, 8, { eniMaxPods: 35 }],
  ['m5.large', 2, 8, { eniMaxPods: 29 }],
  ['m5.xlarge', 4, 16, { eniMaxPods: 58 }],
  ['m6i.2xlarge', 8, 32, { eniMaxPods: 58 }],
  ['m6i.4xlarge', 16, 64, { eniMaxPods: 234 }],
  ['c6i.xlarge', 4, 8, { eniMaxPods: 58 }],
  ['r6i.xlarge', 4, 32, { eniMaxPods: 58 }],
  ['g4dn.xlarge', 4, 16, { eniMaxPods: 29, gpus: 1 }],
  ['p4d.24xlarge', 96, 1152, { eniMaxPods: 737, gpus: 8 }],
];

const GOOGLE: Row[] = [
  ['e2-small', 2, 2, { sharedCore: true }],
  ['e2-medium', 2, 4, { sharedCore: true }],
  ['e2-standard-2', 2, 8],
  ['e2-standard-4', 4, 16],
  ['e2-standard-8', 8, 32],
  ['n1-standard-4', 4, 15],
  ['n2-standard-8', 8, 32],
  ['n2-standard-16', 16, 64],
  ['n2-highmem-4', 4, 32],
  ['g2-standard-4', 4, 16, { gpus: 1 }],
  ['a2-highgpu-1g', 12, 85, { gpus: 1 }],
];

const AZURE: Row[] = [
  ['B2s', 2, 4],
  ['DS2_v2', 2, 7],
  ['D2s_v5', 2, 8],
  ['D4s_v5', 4, 16],
  ['D8s_v5', 8, 32],
  ['D16s_v5', 16, 64],
  ['E4s_v5', 4, 32],
  ['F16s_v2', 16, 32],
  ['NC4as_T4_v3', 4, 28, { gpus: 1 }],
  ['NC24ads_A100_v4', 24, 220, { gpus: 1 }],
];

const typesOf = (cloud: Cloud, rows: Row[], prefix = ''): InstanceType[] =>
  rows.map(([name, cpus, memoryGiB, more]) => ({
    name: prefix + name,
    cloud,
    cpus,
    memoryGiB,
    gpus: 0,
    arch: 'amd64',
    ...more,
  }));

export const INSTANCE_TYPES: readonly InstanceType[] = [
  ...typesOf('aws', AWS),
  ...typesOf('google', GOOGLE),
  ...typesOf('azure', AZURE, 'Standard_'),
];

// Azure ignores case, and people leave out its prefix.
const normalised = (name: string): string => name.toLowerCase().replace(/^standard_/, '');
const BY_NAME = new Map(INSTANCE_TYPES.map((type) => [normalised(type.name), type]));

export const findInstanceType = (name: string | undefined): InstanceType | undefined =>
  name === undefined ? undefined : BY_NAME.get(normalised(name));
