import { PLUGINS, type PluginEntry } from '../../../engine/scheduler/catalog.ts';
import type {
  KubernetesVersion,
  KubeSchedulerConfiguration,
  PluginArgs,
  Policy,
  ScenarioObject,
  SchedulerProfile,
} from '../../../scenario/types.ts';
import { changed, unlessEmpty } from '../../fields/bound.ts';

export type SchedulerConfig = KubeSchedulerConfiguration | Policy;

export const configKindOf = (version: KubernetesVersion): SchedulerConfig['kind'] =>
  version === '1.9' ? 'Policy' : 'KubeSchedulerConfiguration';

const stock = (kind: PluginEntry['kind']): PluginEntry[] =>
  PLUGINS['1.9'].filter((plugin) => plugin.kind === kind && plugin.enabled);

/** What the scheduler does when given no file. A Policy has no defaults, so it spells everything out. */
const DEFAULTS: Record<SchedulerConfig['kind'], SchedulerConfig> = {
  KubeSchedulerConfiguration: { apiVersion: 'kubescheduler.config.k8s.io/v1', kind: 'KubeSchedulerConfiguration' },
  Policy: {
    apiVersion: 'v1',
    kind: 'Policy',
    predicates: stock('filter').map(({ name }) => ({ name })),
    priorities: stock('score').map(({ name, weight }) => ({ name, weight })),
  },
};

export const configIn = (objects: readonly ScenarioObject[], kind: SchedulerConfig['kind']): SchedulerConfig =>
  objects.findLast((object): object is SchedulerConfig => object.kind === kind) ?? DEFAULTS[kind];

/** With none listed there is one, with every default. */
export const profilesOf = ({ profiles }: KubeSchedulerConfiguration): SchedulerProfile[] =>
  profiles?.length ? profiles : [{}];

export const withProfiles = (config: KubeSchedulerConfiguration, all: SchedulerProfile[]): KubeSchedulerConfiguration =>
  changed(config, { profiles: all.length > 1 || unlessEmpty(all[0]) ? all : undefined });

export const argsOf = ({ pluginConfig }: SchedulerProfile, plugin: string): PluginArgs =>
  pluginConfig?.find(({ name }) => name === plugin)?.args ?? {};

export function withArgs(profile: SchedulerProfile, plugin: string, args: PluginArgs): SchedulerProfile {
  const entry = unlessEmpty(args) && { name: plugin, args };
  return changed(profile, { pluginConfig: unlessEmpty(withNamed(profile.pluginConfig, plugin, entry)) });
}

/** The list with `entry` in place of the one called `name`, or at the end; `undefined` takes it out. */
export function withNamed<T extends { name: string }>(list: T[] | undefined, name: string, entry: T | undefined): T[] {
  const all = list ?? [];
  const place = all.findIndex((other) => other.name === name);
  return all.toSpliced(place < 0 ? all.length : place, 1, ...(entry ? [entry] : []));
}
