import { NONE } from '../../collections.ts';
import type { World } from '../../controllers/world.ts';
import type { ResolvedNode } from '../../kubelet/nodes.ts';
import { blockingTaints } from '../../scheduler/plugins/taint-toleration.ts';
import type { NodeInfo } from '../../state/node-info.ts';
import type { PodDraft, Template } from '../../state/template.ts';
import { daemonSetsOf, daemonTemplate } from '../daemons.ts';

/** A node that could be added, and the DaemonSet and static pods that it would start with. */
export interface NodeTemplate {
  node: ResolvedNode;
  daemons: readonly Template[];
  kubeProxy?: Template;
}

/** The pods that a new node would start with. Those of no listed DaemonSet are the ones on `sample`, a node like it. */
export function templateOf(world: World, node: ResolvedNode, sample: NodeInfo | undefined): NodeTemplate {
  const daemons = daemonSetsOf(world)
    .filter((one) =>
      one.listed || !sample ? one.reachesNewNodes : sample.pods.some(({ controller }) => controller === one),
    )
    .map((one) => daemonTemplate(world, one))
    .filter(
      ({ spec }) =>
        world.cluster.requiredNodes(spec)?.matches(node) !== false &&
        blockingTaints(node.taints, spec.tolerations).length === 0,
    );
  const statics = sample?.pods.filter(({ template }) => template.mirror).map(({ template }) => template) ?? NONE;
  return { node, daemons: [...daemons, ...statics] };
}

const KUBE_PROXY: PodDraft = {
  namespace: 'kube-system',
  labels: { component: 'kube-proxy', tier: 'node' },
  annotations: undefined,
  owner: undefined,
  terminating: false,
  spec: { priority: 2_000_000_000, containers: [{ name: 'kube-proxy', resources: { requests: { cpu: '100m' } } }] },
};

/** With no node to copy, the cloud provider describes one, and allows for a static kube-proxy whether or not it will run. */
export const withKubeProxy = ({ cluster }: World, template: NodeTemplate): NodeTemplate => ({
  ...template,
  kubeProxy: cluster.templates.of(KUBE_PROXY, 'kube-proxy'),
});

/** All that the autoscaler expects on a new node. */
export const podsOn = ({ daemons, kubeProxy }: NodeTemplate): readonly Template[] =>
  kubeProxy ? [...daemons, kubeProxy] : daemons;
