// The cloud's side of the node groups: what their nodes would be, and the making of new ones.

import { LABEL } from '../../../scenario/names.ts';
import { labelOf } from '../../../scenario/selectors.ts';
import type { Node, Pod } from '../../../scenario/types.ts';
import { NONE } from '../../collections.ts';
import { mix } from '../../hash.ts';
import { type ResolvedNode, templateNode } from '../../kubelet/nodes.ts';
import { freshCopy } from '../../kubelet/replacement.ts';
import type { AddedNode } from '../../scaling-types.ts';
import type { NodeInfo } from '../../state/node-info.ts';
import type { Fleet } from '../fleet.ts';
import { zoneOf } from '../nodes.ts';
import { type Group, type GroupSpec, groupSpecs, groupsOf, type Priorities, prioritiesOf } from './node-groups.ts';
import { type NodeTemplate, templateOf, withKubeProxy } from './node-template.ts';

const sampleOf = ({ nodes }: Group, model: ResolvedNode): NodeInfo | undefined =>
  nodes.find((node) => zoneOf(node) === zoneOf(model)) ?? nodes[0];

export interface NewNode {
  resolved: ResolvedNode;
  added: AddedNode;
  sample: NodeInfo | undefined;
}

export class Cloud {
  private readonly fleet: Fleet;
  private known: { inputs: readonly unknown[]; specs: GroupSpec[]; poolNodes: ResolvedNode[] } | undefined = undefined;

  constructor(fleet: Fleet) {
    this.fleet = fleet;
  }

  get priorities(): Priorities | undefined {
    const { world, libraries } = this.fleet;
    const listed = world.objects.all('AutoscalerPriorities').at(-1);
    return listed && libraries.RE2JS && prioritiesOf(listed, libraries.RE2JS);
  }

  get groups(): Group[] {
    const { world, scenario } = this.fleet;
    const { objects, cluster } = world;
    const inputs = (['AutoscalerStatus', 'AutoscalerPriorities', 'NodePool', 'Reservation'] as const).map((kind) =>
      objects.all(kind),
    );
    if (!this.known?.inputs.every((input, at) => input === inputs[at])) {
      const status = objects.all('AutoscalerStatus').at(-1);
      const specs = groupSpecs(
        scenario.spec.autoscaler?.groups ?? NONE,
        status,
        this.priorities,
        cluster.nodes.slice(0, world.listedNodes),
      );
      const poolNodes = objects
        .all('NodePool')
        .flatMap((pool) =>
          Array.from({ length: pool.spec.zones?.length || 1 }, (_, zone) =>
            templateNode(
              pool,
              [...objects.all('NodePool'), ...objects.all('Reservation')],
              cluster.release.version,
              zone,
            ),
          ),
        );
      this.known = { inputs, specs, poolNodes };
    }
    return groupsOf(this.known.specs, cluster.nodes, this.known.poolNodes);
  }

  /** Upstream copies any running node of the group, another in each loop. With none, the cloud describes its first zone. */
  templatesOf(group: Group): NodeTemplate[] {
    const { world, actions } = this.fleet;
    const models = this.available(group);
    const running = models.filter((model) => group.nodes.some((node) => zoneOf(node) === zoneOf(model)));
    const first = mix(world.seed, actions.length) % running.length;
    const ordered = running.length ? [...running.slice(first), ...running.slice(0, first)] : models.slice(0, 1);
    const templates = ordered.map((model) => templateOf(world, model, sampleOf(group, model)));
    return group.hadNodes ? templates : templates.map((template) => withKubeProxy(world, template));
  }

  /** A new node for each entry, in the zone where its group has fewest. */
  make(groups: readonly Group[]): NewNode[] {
    const { cluster } = this.fleet.world;
    const names = new Set<string>();
    const ordinals = new Map<string, number>();
    const sizes = new Map<ResolvedNode, number>();
    for (const group of new Set(groups)) {
      for (const model of group.models)
        sizes.set(model, group.nodes.filter((node) => zoneOf(node) === zoneOf(model)).length);
    }
    return groups.map((group): NewNode => {
      const sizeOf = (model: ResolvedNode): number => sizes.get(model) ?? 0;
      const model = this.available(group).reduce((best, one) => (sizeOf(one) < sizeOf(best) ? one : best));
      sizes.set(model, sizeOf(model) + 1);
      const pool = model.source.kind === 'NodePool' ? model.source : undefined;
      const stem = group.prefix ?? `${pool?.metadata.name ?? group.name.replace(/[^\w.-]+/g, '-')}-`;
      let ordinal = ordinals.get(stem) ?? pool?.spec.count ?? 0;
      const nameOf = (): string => `${stem}${pool ? '' : 'new-'}${ordinal}`;
      while (names.has(nameOf()) || cluster.node(nameOf())) ordinal++;
      ordinals.set(stem, ordinal);
      const name = nameOf();
      names.add(name);
      const labels = { ...freshCopy(model, name).labels, [LABEL.hostname]: name };
      const source = pool ?? {
        ...(model.source as Node),
        metadata: { name, labels },
        spec: { taints: [...model.taints] },
      };
      const facts = { instanceType: labelOf(labels, LABEL.instanceType), zone: zoneOf(model), price: pool?.spec.price };
      const added = {
        name,
        pool: group.name,
        ...Object.fromEntries(Object.entries(facts).filter(([, value]) => value !== undefined)),
      };
      return {
        resolved: { ...model, name, labels, source, ordinal: pool ? ordinal : 0 },
        added,
        sample: sampleOf(group, model),
      };
    });
  }

  /** Registers the node, with copies of its sample's static pods. */
  launch({ resolved, sample }: NewNode): NodeInfo {
    const { world } = this.fleet;
    const node = world.addNode(resolved, sample);
    for (const { name: own, template, source } of sample?.pods.filter((pod) => pod.template.mirror) ?? NONE) {
      const name = `${own.replace(`-${sample?.name}`, '')}-${node.name}`;
      const { metadata, spec } = source as Pod;
      const copy = {
        ...source,
        metadata: { ...metadata, name },
        spec: { ...spec, nodeName: node.name },
        status: undefined,
      } as Pod;
      world.submit(world.addPod(name, template.draft, copy));
    }
    return node;
  }

  private available({ models }: Group): ResolvedNode[] {
    // A step that fails one node by name does not stop its group from making others.
    return models.filter(({ labels }) => !this.fleet.isDown({ ...labels, [LABEL.hostname]: '' }));
  }
}
