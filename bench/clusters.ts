import { Dice } from '../conformance/cases/dice.ts';
import type { Manifest } from '../conformance/recording.ts';
import { LABEL } from '../src/scenario/names.ts';
import type { Labels, Node, Pod, PodAffinityTerm, PodSpec } from '../src/scenario/types.ts';

export interface Size {
  nodes: number;
  pods: number;
}

const MACHINES = [
  { pool: 'general', cpu: '7910m', memory: '29Gi' },
  { pool: 'general', cpu: '15890m', memory: '58Gi' },
  { pool: 'memory', cpu: '15890m', memory: '120Gi' },
  { pool: 'spot', cpu: '31850m', memory: '58Gi' },
];

export const range = <Item>(length: number, make: (index: number) => Item): Item[] =>
  Array.from({ length }, (_, index) => make(index));

export const nodeName = (index: number): string => `node-${String(index).padStart(5, '0')}`;

/** Four machine sizes over three zones; a quarter of them are spot machines with a soft taint. */
export function nodes(dice: Dice, count: number, zoneKey: string = LABEL.zone): Node[] {
  return range(count, (index) => {
    const { pool, cpu, memory } = dice.oneOf(...MACHINES);
    const name = nodeName(index);
    const allocatable = { cpu, memory, pods: '110' };
    return {
      apiVersion: 'v1',
      kind: 'Node',
      metadata: { name, labels: { [LABEL.hostname]: name, [zoneKey]: `zone-${index % 3}`, pool } },
      spec: { taints: pool === 'spot' ? [{ key: 'spot', effect: 'PreferNoSchedule' }] : undefined },
      status: { capacity: allocatable, allocatable },
    };
  });
}

export interface App {
  labels: Labels;
  spec: PodSpec;
}

const siblings = (app: string, topologyKey: string): PodAffinityTerm => ({
  topologyKey,
  labelSelector: { matchLabels: { app } },
});

const RULES = {
  free: () => ({}),
  pinned() {
    const matchExpressions = [{ key: 'pool', operator: 'In' as const, values: ['general', 'memory'] }];
    return {
      affinity: {
        nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: [{ matchExpressions }] } },
      },
    };
  },
  spread: (app, zoneKey) => ({
    topologySpreadConstraints: [
      { ...siblings(app, zoneKey), maxSkew: 1, whenUnsatisfiable: 'DoNotSchedule' },
      { ...siblings(app, LABEL.hostname), maxSkew: 1, whenUnsatisfiable: 'ScheduleAnyway' },
    ],
  }),
  apart: (app) => ({
    affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [siblings(app, LABEL.hostname)] } },
  }),
  together(app, zoneKey) {
    const preferred = [{ weight: 50, podAffinityTerm: siblings(app, zoneKey) }];
    return { affinity: { podAffinity: { preferredDuringSchedulingIgnoredDuringExecution: preferred } } };
  },
} satisfies Record<string, (app: string, zoneKey: string) => Partial<PodSpec>>;
export type Rule = keyof typeof RULES;

export function app(
  index: number,
  millicores: number,
  mebibytes: number,
  rule: Rule,
  zoneKey: string = LABEL.zone,
): App {
  const name = `app-${index}`;
  const resources = { requests: { cpu: `${millicores}m`, memory: `${mebibytes}Mi` } };
  const containers = [{ name: 'main', image: 'images.test/app:1', resources }];
  return { labels: { app: name }, spec: { containers, ...RULES[rule](name, zoneKey) } };
}

export const MIXED: Rule[] = ['free', 'free', 'free', 'pinned', 'pinned', 'spread', 'spread', 'apart', 'together'];

/** Services of assorted sizes and rules. */
export function services(dice: Dice, count: number, rules = MIXED, zoneKey?: string): App[] {
  return range(Math.ceil(count), (index) =>
    app(
      index,
      dice.oneOf(50, 100, 250, 500, 1000),
      dice.oneOf(128, 256, 512, 1024, 4096),
      dice.oneOf(...rules),
      zoneKey,
    ),
  );
}

export const pod = (index: number, { labels, spec }: App): Pod => ({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name: `pod-${String(index).padStart(6, '0')}`, namespace: 'default', labels },
  spec,
});

/** Pods of those services, arriving in no order. */
export const interleaved = (dice: Dice, count: number, apps: App[]): Pod[] =>
  range(count, (index) => pod(index, apps[dice.between(0, apps.length - 1)]));

export const running = (given: Pod, node: number): Pod => ({
  ...given,
  spec: { ...given.spec, nodeName: nodeName(node) },
  status: { phase: 'Running' },
});

export const workload = (kind: string, { labels, spec }: App, replicas?: number): Manifest => ({
  apiVersion: 'apps/v1',
  kind,
  metadata: { name: labels.app, namespace: 'default' },
  spec: { replicas, selector: { matchLabels: labels }, template: { metadata: { labels }, spec } },
});

export const settings = (spec: object): Manifest => ({ apiVersion: 'podfit/v1', kind: 'Scenario', spec });

export const listOf = (items: Manifest[]): string => JSON.stringify({ apiVersion: 'v1', kind: 'List', items });

export const diceFor = (name: string): Dice => new Dice(`bench ${name}`);
