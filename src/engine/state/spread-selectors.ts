import { idOf, namespaceOf } from '../../scenario/names.ts';
import { requirementsOf } from '../../scenario/selectors.ts';
import type { OwnerReference, Requirement, Service } from '../../scenario/types.ts';
import { append, exchange, NONE } from '../collections.ts';
import type { Catalog } from './catalog.ts';
import type { Journal } from './journal.ts';
import type { PodIndex } from './pod-index.ts';
import type { PodSet } from './pod-set.ts';
import type { Template } from './template.ts';

type Selector = readonly Requirement[];

const SPREAD_KINDS = ['ReplicaSet', 'ReplicationController', 'StatefulSet'];
const keyFor = (namespace: string, { kind, name }: OwnerReference): string => `${kind} ${namespace}/${name}`;

/** Finds the Services and controllers whose selectors say which pods a pod should spread away from. */
export class SpreadSelectors {
  private readonly podIndex: PodIndex;
  private readonly services: Map<string, Service>;
  private readonly controllers = new Map<string, Selector>();
  /** Selectors not yet joined to their pods: most runs never ask for that. */
  private readonly unjoined: [namespace: string, selector: Selector][] = [];
  private servicesOf: Map<PodSet, Selector[]> | undefined = undefined;
  private readonly controllersOf = new Map<PodSet, Selector[]>();

  constructor(podIndex: PodIndex, catalog: Catalog) {
    this.podIndex = podIndex;
    this.services = new Map(catalog.all('Service').map((service) => [idOf(service), service]));
  }

  /** Returns the Service that had the id. */
  replaceService(id: string, service: Service | undefined): Service | undefined {
    this.servicesOf = undefined;
    return exchange(this.services, id, service);
  }

  /** The first selector given for a controller stands. */
  addController(namespace: string, owner: OwnerReference, selector: Selector, journal: Journal): void {
    const key = keyFor(namespace, owner);
    if (!SPREAD_KINDS.includes(owner.kind) || selector.length === 0 || this.controllers.has(key)) return;
    this.controllers.set(key, selector);
    journal.onRollBack(() => this.controllers.delete(key));
    this.unjoined.push([namespace, selector]);
  }

  /** Whether a Service or its owner could give the pod a selector. */
  maySelect({ draft }: Template): boolean {
    return draft.owner !== undefined || this.services.size > 0;
  }

  /** The selectors of the Services that match the pod. */
  ofServices(template: Template): readonly Selector[] {
    this.servicesOf ??= this.joinServices();
    const { servicesOf } = this;
    return servicesOf.size ? template.sets.flatMap((set) => servicesOf.get(set) ?? []) : NONE;
  }

  /** The selector of the controller that owns the pod. */
  ofOwner({ namespace, draft: { owner } }: Template): Selector | undefined {
    return owner && this.controllers.get(keyFor(namespace, owner));
  }

  /** The selectors of the controllers that match the pod, whether or not they own it. */
  ofControllers(template: Template): readonly Selector[] {
    for (const [namespace, selector] of this.unjoined.splice(0)) {
      append(this.controllersOf, this.podIndex.inNamespace(namespace, selector, true), selector);
    }
    return template.sets.flatMap((set) => this.controllersOf.get(set) ?? []);
  }

  private joinServices(): Map<PodSet, Selector[]> {
    const servicesOf = new Map<PodSet, Selector[]>();
    for (const service of this.services.values()) {
      const requirements = requirementsOf({ matchLabels: service.spec?.selector });
      if (requirements.length === 0) continue;
      append(servicesOf, this.podIndex.inNamespace(namespaceOf(service), requirements, true), requirements);
    }
    return servicesOf;
  }
}
