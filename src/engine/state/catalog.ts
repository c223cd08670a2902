import { keyOf } from '../../scenario/objects.ts';
import type { Kind, Metadata, ObjectOf, ScenarioObject } from '../../scenario/types.ts';
import { append, NONE } from '../collections.ts';
import type { Journal } from './journal.ts';

/** The objects by kind, each list in document order. Steps change all but the lists of pods and nodes. */
export class Catalog {
  private readonly byKind = new Map<Kind, ScenarioObject[]>();

  constructor(objects: readonly ScenarioObject[]) {
    objects.forEach((object) => void append(this.byKind, object.kind, object));
  }

  all<K extends Kind>(kind: K): readonly ObjectOf<K>[] {
    return (this.byKind.get(kind) ?? NONE) as readonly ObjectOf<K>[];
  }

  byName<K extends Exclude<Kind, 'Policy' | 'KubeSchedulerConfiguration'>>(kind: K): Map<string, ObjectOf<K>> {
    return new Map(this.all(kind).map((object) => [(object as { metadata: Metadata }).metadata.name, object]));
  }

  /** The objects that say what new nodes are like. */
  get machineSources(): ScenarioObject[] {
    return [
      ...this.all('Reservation'),
      ...this.all('NodePool'),
      ...this.all('KarpenterNodePool'),
      ...this.all('EC2NodeClass'),
    ];
  }

  /** The object with the same kind, namespace and name. */
  find(like: ScenarioObject): ScenarioObject | undefined {
    const key = keyOf(like);
    return this.all(like.kind).find((object) => keyOf(object) === key);
  }

  /** Creates, replaces or deletes an object. The kind gets a new list, so an unchanged list means unchanged objects. */
  replace(before: ScenarioObject | undefined, after: ScenarioObject | undefined, journal: Journal): void {
    const { kind } = (before ?? after) as ScenarioObject;
    const list: readonly ScenarioObject[] = this.all(kind);
    const place = before ? list.indexOf(before) : list.length;
    journal.set(this.byKind, kind, list.toSpliced(place, before ? 1 : 0, ...(after ? [after] : [])));
  }
}
