import type { KubeSchedulerConfiguration, PluginArgs, SchedulerProfile } from '../../../scenario/types.ts';
import { changed, unlessEmpty } from '../../fields/bound.ts';

export { configIn, configKindOf, type SchedulerConfig } from '../../../engine/scheduler/config-of.ts';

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
