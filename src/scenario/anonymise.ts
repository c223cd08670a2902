import { Names, type Rename } from './anonymise/names.ts';
import { survey } from './anonymise/survey.ts';
import { ANNOTATION, LABEL } from './names.ts';
import { isWorkload } from './objects.ts';
import { remember } from './remember.ts';
import type { Labels, Scenario, ScenarioObject } from './types.ts';

type Fields = Record<string, unknown>;

const LABEL_MAPS = new Set(
  'labels matchLabels nodeSelector selector nodes cordon uncordon drain fail restore'.split(' '),
);
/** Whole objects, or their kind and name, within the scenario's settings. */
const OBJECTS = new Set(['apply', 'originals', 'added', 'changed', 'object']);
const REQUIREMENTS = new Set(['matchExpressions', 'matchLabelExpressions']);

/** Keeps only what the scheduler reads of the annotation. One that it cannot read avoids nothing. */
function avoidPods(text: string, names: Names): string {
  try {
    const entries: { podSignature: { podController: Fields } }[] = JSON.parse(text).preferAvoidPods;
    const preferAvoidPods = entries.map(({ podSignature: { podController: owner } }) => ({
      podSignature: {
        podController: {
          kind: owner.kind,
          name: names.object(String(owner.name)),
          uid: owner.uid && names.uid(String(owner.uid)),
          controller: true,
        },
      },
    }));
    return JSON.stringify({ preferAvoidPods });
  } catch {
    return '{}';
  }
}

/** How to rename the text of a field, by `field` or `parent.field`. Other text is one of Kubernetes' own words. */
function rulesFor(names: Names): ReadonlyMap<string, Rename> {
  const rules: [Rename, string][] = [
    [names.node, `nodeName nominatedNodeName matchFields.values ${ANNOTATION.selectedNode}`],
    [names.namespace, 'namespace namespaces'],
    [names.id, 'workload pod'],
    [names.key, 'taints.key tolerations.key taint.key untaint.key topologyKey matchLabelKeys mismatchLabelKeys'],
    [names.value, 'taints.value tolerations.value taint.value'],
    [(zone) => names.labelValue(LABEL.zone, zone), 'zones'],
    [names.image, 'image images.names'],
    [names.container, 'containers.name initContainers.name'],
    [names.volume, 'volumes.name metadata.name'],
    [names.claim, 'claimName claimRef.name'],
    [names.persistentVolume, 'volumeName'],
    [names.storageClass, `storageClassName ${ANNOTATION.betaStorageClass}`],
    [names.priorityClass, 'priorityClassName'],
    [names.runtimeClass, 'runtimeClassName'],
    [names.scheduler, 'schedulerName'],
    [names.qualified, 'resource resources.name managedResources.name ignoredResources'],
    [(name) => (name.includes('/') ? names.qualified(name) : names.domain(name)), 'provisioner driver drivers.name'],
    [names.domain, 'ignoredResourceGroups'],
    [names.address, 'hostIP monitors'],
    [names.uid, 'uid'],
    [names.other, 'schedulingGates.name resourceClaims.name pdName volumeID iqn'],
    [(pool) => (pool === 'rbd' ? pool : names.other(pool)), 'rbd.pool'],
    [(text) => avoidPods(text, names), ANNOTATION.preferAvoidPods],
    [() => 'true', ANNOTATION.mirror],
    // A group with no dot, such as `apps`, is Kubernetes' own.
    [(version) => version.replace(/^[^/]*\.[^/]*/, names.domain), 'ownerReferences.apiVersion'],
  ];
  return new Map(rules.flatMap(([rename, fields]) => fields.split(' ').map((field) => [field, rename])));
}

class Anonymiser {
  readonly #names: Names;
  readonly #rules: ReadonlyMap<string, Rename>;
  /** Parts that were shared stay shared. */
  readonly #done = new Map<string, Map<object, unknown>>();

  constructor(scenario: Scenario) {
    this.#names = new Names(survey(scenario));
    this.#rules = rulesFor(this.#names);
  }

  object(object: ScenarioObject): ScenarioObject {
    if (!('metadata' in object)) return this.#fields(object, '') as ScenarioObject;
    const { name, ...metadata } = object.metadata;
    const result = this.#fields({ ...object, metadata: undefined }, '');
    result.metadata = { name: this.#renamerOf(object)(name), ...this.#fields(metadata, '') };
    return result as ScenarioObject;
  }

  #renamerOf(object: ScenarioObject): Rename {
    const names = this.#names;
    if (object.kind === 'Pod' || isWorkload(object)) return names.object;
    const byKind: Partial<Record<typeof object.kind, Rename>> = {
      Node: names.node,
      NodePool: names.node,
      CSINode: names.node,
      Namespace: names.namespace,
      PriorityClass: names.priorityClass,
      RuntimeClass: names.runtimeClass,
      StorageClass: names.storageClass,
      PersistentVolume: names.persistentVolume,
      PersistentVolumeClaim: names.claim,
    };
    return byKind[object.kind] ?? names.other;
  }

  value(value: unknown, field: string, parent = ''): unknown {
    if (typeof value === 'string')
      return (this.#rules.get(`${parent}.${field}`) ?? this.#rules.get(field))?.(value) ?? value;
    if (typeof value !== 'object' || value === null) return value;
    const done = remember(this.#done, field, () => new Map());
    return remember(done, value, () =>
      Array.isArray(value) ? value.map((item) => this.value(item, field, parent)) : this.#part(value as Fields, field),
    );
  }

  #part(part: Fields, field: string): unknown {
    const names = this.#names;
    if (OBJECTS.has(field)) return this.object(part as ScenarioObject);
    if (LABEL_MAPS.has(field) && Object.values(part).every((value) => typeof value === 'string')) {
      const pairs = Object.entries(part as Labels);
      return Object.fromEntries(pairs.map(([key, value]) => [names.key(key), names.labelValue(key, value)]));
    }
    if (REQUIREMENTS.has(field)) {
      const { key, values } = part as { key: string; values?: string[] };
      return {
        ...part,
        key: names.key(key),
        ...(values && { values: values.map((value) => names.labelValue(key, value)) }),
      };
    }
    const result = this.#fields(part, field);
    if (field === 'ownerReferences')
      result.name = (part.kind === 'Node' ? names.node : names.object)(String(part.name));
    return result;
  }

  #fields(fields: Fields, parent: string): Fields {
    const result: Fields = {};
    // Outside labels and annotations, a key with a domain is a resource.
    for (const key in fields) result[this.#names.qualified(key)] = this.value(fields[key], key, parent);
    return result;
  }
}

/**
 * The scenario with neutral names, labels, taints and images, and no title, notes or lesson. Every pod lands where it did.
 * Amounts, instance types and Kubernetes' own names stay.
 */
export function anonymise(scenario: Scenario): Scenario {
  const anonymiser = new Anonymiser(scenario);
  const { title, notes, lesson, ...spec } = scenario.spec;
  const objects = scenario.objects.map((object) => anonymiser.object(object));
  return { spec: anonymiser.value(spec, 'spec') as Scenario['spec'], objects };
}
