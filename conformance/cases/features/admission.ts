import type { ResourceList } from '../../../src/scenario/types.ts';
import { type Feature, IMAGE, type World } from '../world.ts';

// The API server remembers a namespace's LimitRanges for a while, so no two cases share one.
const namespaceOf = (world: World): string => `limited-${world.name.toLowerCase().replaceAll(/[^a-z0-9]/g, '')}`;

const either = (world: World, cpu: string, memory: string): ResourceList =>
  world.oneOf<ResourceList>({ cpu }, { memory }, { cpu, memory });

/** With `bounds`, some pods are refused; none of them is then listed as running. */
export const limitRange = (bounds: boolean): Feature => ({
  cluster(world) {
    const bound = (cpu: string, memory: string): ResourceList | undefined =>
      world.maybe(bounds ? 0.35 : 0, either(world, cpu, memory));
    const container = {
      type: 'Container',
      default: world.maybe(0.7, either(world, '600m', '900Mi')),
      defaultRequest: world.maybe(0.5, either(world, '350m', '500Mi')),
      min: bound('30m', '60Mi'),
      max: bound('1500m', '2Gi'),
      maxLimitRequestRatio: bound('6', '5'),
    };
    const pod = { type: 'Pod', min: bound('50m', '80Mi'), max: bound('2', '3Gi') };
    const limits = [container, ...world.subset([pod], bounds ? 0.3 : 0)];
    world.add('v1', 'Namespace', { name: namespaceOf(world) });
    world.add('v1', 'LimitRange', { name: 'house-rules', namespace: namespaceOf(world) }, { spec: { limits } });
  },
  pod(world, { metadata, spec }) {
    if (world.odds(0.2) || (bounds && spec.nodeName)) return;
    metadata.namespace = namespaceOf(world);
    const container = (name: string): (typeof spec.containers)[number] => ({
      name,
      image: IMAGE,
      resources: {
        requests: world.maybe(
          0.5,
          either(world, world.oneOf('20m', '200m', bounds ? '700m' : '250m'), world.oneOf('50Mi', '400Mi')),
        ),
        limits: world.maybe(0.4, either(world, world.oneOf('800m', '1600m'), world.oneOf('1Gi', '2100Mi'))),
      },
    });
    spec.resources = undefined;
    spec.containers = world.list(1, 2, (index) => container(`app-${index}`));
    spec.initContainers = world.maybe(0.25, [container('init')] as typeof spec.containers);
  },
});

export const runtimeClass: Feature = {
  cluster(world) {
    const scheduling = {
      nodeSelector: world.maybe(0.6, { tier: 'gold' }),
      tolerations: world.maybe(0.6, [{ key: 'team', operator: 'Exists' }]),
    };
    const overhead = { podFixed: either(world, '180m', '140Mi') };
    world.add('node.k8s.io/v1', 'RuntimeClass', { name: 'vm' }, { handler: 'vm', overhead, scheduling });
  },
  pod(world, { spec }) {
    if (world.odds(0.35)) spec.runtimeClassName = 'vm';
    if (!spec.nodeName && world.odds(0.08)) spec[world.oneOf('runtimeClassName', 'priorityClassName')] = 'absent';
  },
};
