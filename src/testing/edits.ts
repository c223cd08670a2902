// Manifests as a cluster holds them, and edits to what Podfit keeps of them, for the tests of patches.
import { recordEdit } from '../scenario/changes.ts';
import { readScenario } from '../scenario/read/index.ts';
import type { Deployment, Node, PodDisruptionBudget, Scenario, ScenarioObject } from '../scenario/types.ts';

const spread = (topologyKey: string, whenUnsatisfiable = 'DoNotSchedule'): object => ({
  maxSkew: 1,
  topologyKey,
  whenUnsatisfiable,
  labelSelector: { matchLabels: { app: 'web' } },
});

/** Every `kept` marks something that Podfit does not read, and that no patch may lose. */
export const MANIFESTS = {
  Deployment: {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { name: 'web', namespace: 'shop', labels: { team: 'a' }, annotations: { note: 'kept' } },
    spec: {
      replicas: 2,
      selector: { matchLabels: { app: 'web' } },
      strategy: { type: 'RollingUpdate', rollingUpdate: { maxSurge: 1 } },
      template: {
        metadata: { labels: { app: 'web' }, annotations: { note: 'kept' } },
        spec: {
          serviceAccountName: 'kept',
          nodeSelector: { disk: 'ssd', tier: 'web' },
          tolerations: [{ key: 'spot', operator: 'Exists' }],
          topologySpreadConstraints: [spread('zone')],
          initContainers: [{ name: 'first', image: 'a', command: ['kept'] }],
          containers: [
            {
              name: 'app',
              image: 'app:1',
              env: [{ name: 'A', value: 'kept' }],
              ports: [
                { containerPort: 80, hostPort: 8080, name: 'kept' },
                { containerPort: 90, name: 'kept' },
              ],
              resources: { requests: { cpu: '500m', memory: '1Gi' }, limits: { cpu: '1' } },
            },
            { name: 'proxy', image: 'proxy:1', resources: { requests: { cpu: '100m' } } },
          ],
          volumes: [
            { name: 'config', configMap: { name: 'kept' } },
            { name: 'tmp', emptyDir: {} },
          ],
        },
      },
    },
  },
  Node: {
    apiVersion: 'v1',
    kind: 'Node',
    metadata: { name: 'n1', labels: { disk: 'ssd' }, annotations: { note: 'kept' } },
    spec: { providerID: 'kept', unschedulable: true, taints: [{ key: 'old', effect: 'NoSchedule' }] },
    status: { capacity: { cpu: '4', memory: '8Gi', pods: '110' } },
  },
  PodDisruptionBudget: {
    apiVersion: 'policy/v1',
    kind: 'PodDisruptionBudget',
    metadata: { name: 'web', namespace: 'shop' },
    spec: { minAvailable: 2, selector: { matchLabels: { app: 'web', tier: 'a' } } },
  },
};

export function imported(...manifests: object[]): Scenario {
  const { scenario } = readScenario(manifests.map((one) => JSON.stringify(one)).join('\n---\n'));
  return { ...scenario, spec: { imported: true } };
}

/** The scenario after an edit to one object, recorded as the store records it. */
export function edited<Kind extends ScenarioObject>(
  before: Scenario,
  change: (object: Kind) => unknown,
  index = 0,
): Scenario {
  // Through JSON, so that no part is shared and a field set to undefined goes.
  const object = JSON.parse(JSON.stringify(before.objects[index]));
  change(object);
  return recordEdit(before, { ...before, objects: before.objects.with(index, JSON.parse(JSON.stringify(object))) });
}

type Edit = [name: string, kind: keyof typeof MANIFESTS, change: (object: never) => unknown];
type PodSpec = Deployment['spec']['template']['spec'];

const ofPod = (name: string, change: (spec: PodSpec) => unknown): Edit => [
  name,
  'Deployment',
  ({ spec }: Deployment) => change(spec.template.spec),
];

export const EDITS: Edit[] = [
  ['replicas', 'Deployment', ({ spec }: Deployment) => Object.assign(spec, { replicas: 0 })],
  ['Recreate', 'Deployment', ({ spec }: Deployment) => Object.assign(spec, { strategy: { type: 'Recreate' } })],
  ['no labels', 'Deployment', ({ metadata }: Deployment) => Object.assign(metadata, { labels: undefined })],
  ofPod('the second container’s request', ({ containers }) =>
    Object.assign(containers[1], { resources: { requests: { cpu: '50m' } } }),
  ),
  ofPod('no resources', ({ containers }) => Object.assign(containers[0], { resources: undefined })),
  ofPod('no host port', ({ containers }) => Object.assign(containers[0], { ports: undefined })),
  ofPod('a container less', ({ containers }) => containers.pop()),
  ofPod('a sidecar after the init container', (spec) =>
    spec.initContainers?.push({ name: 'mesh', image: 'mesh', restartPolicy: 'Always' }),
  ),
  ofPod('a toleration more', (spec) => spec.tolerations?.push({ key: 'it’s "odd" $(true) \'', operator: 'Exists' })),
  ofPod('no tolerations', (spec) => Object.assign(spec, { tolerations: undefined })),
  ofPod('a selector less', (spec) => Object.assign(spec, { nodeSelector: { tier: 'web' } })),
  ofPod('two spreads on one key', (spec) =>
    Object.assign(spec, { topologySpreadConstraints: [spread('zone'), spread('zone', 'ScheduleAnyway')] }),
  ),
  ofPod('a softer spread', (spec) =>
    Object.assign(spec, { topologySpreadConstraints: [spread('zone', 'ScheduleAnyway')] }),
  ),
  ofPod('no spread', (spec) => Object.assign(spec, { topologySpreadConstraints: undefined })),
  ofPod('no volumes', (spec) => Object.assign(spec, { volumes: undefined })),
  ofPod('another source for a volume', (spec) =>
    Object.assign(spec, { volumes: [{ name: 'tmp', persistentVolumeClaim: { claimName: 'c' } }] }),
  ),
  [
    'a node’s taints',
    'Node',
    (node: Node) => Object.assign(node, { spec: { taints: [{ key: 'new', effect: 'NoExecute' }] } }),
  ],
  ['a node with no spec', 'Node', (node: Node) => Object.assign(node, { spec: undefined })],
  [
    'a budget',
    'PodDisruptionBudget',
    (budget: PodDisruptionBudget) =>
      Object.assign(budget, { spec: { maxUnavailable: 1, selector: { matchLabels: { app: 'web' } } } }),
  ],
];
