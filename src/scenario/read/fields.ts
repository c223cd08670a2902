import type * as z from 'zod/mini';
import { LIMITS } from '../limits.ts';
import { remember } from '../remember.ts';
import { findingsOf } from './issues.ts';
import { Pool } from './pool.ts';
import { detached, type Finding, isRaw, type Path, type Raw } from './raw.ts';
import { type Shape, shapeOf } from './shape.ts';
import { buriedIn, unknownField } from './unknown-fields.ts';

/** Optional fields that mean the same when empty as when absent. An empty selector or class name does not. */
const SAME_WHEN_EMPTY = new Set(
  `metadata namespace labels annotations ownerReferences status phase nominatedNodeName nodeName schedulerName
  priorityClassName runtimeClassName initContainers resources requests limits overhead ports protocol hostIP
  nodeSelector tolerations affinity topologySpreadConstraints volumes schedulingGates resourceClaims taints
  images`.split(/\s+/),
);

interface Slot {
  index: number;
  key: string;
  field: Shape;
  dropsEmpty: boolean;
}

/** An object's fields, in the schema's order and by key. */
interface Layout {
  slots: Slot[];
  byKey: Map<string, Slot>;
  hasHostNetwork: boolean;
}

function layoutOf({ fields = new Map() }: Shape): Layout {
  const slots = Array.from(fields, ([key, field], index) => ({
    index,
    key,
    field,
    dropsEmpty: !field.required && SAME_WHEN_EMPTY.has(key),
  }));
  return { slots, byKey: new Map(slots.map((slot) => [slot.key, slot])), hasHostNetwork: fields.has('hostNetwork') };
}

const MOST_REMEMBERED = 10_000;

// `kubectl create` would keep the label, with an empty value.
const NO_VALUE = 'This label has no value, so it was dropped, as kubectl apply does. For an empty value, write "".';

/** The API server makes an emptyDir of a volume with no source, as when `emptyDir:` has nothing after it. */
const withSource = (volume: unknown): unknown =>
  isRaw(volume) && Object.keys(volume).every((key) => key === 'name' || volume[key] === null)
    ? { name: volume.name, emptyDir: {} }
    : volume;

/** What no shape describes, such as a union, goes to zod whole. Aliases or JSON in a string can make it too deep. */
function cropped(value: unknown, depth: number = LIMITS.nesting): unknown {
  if (typeof value !== 'object' || value === null) return value;
  const entries = depth > 0 ? Object.entries(value).map(([key, inner]) => [key, cropped(inner, depth - 1)]) : [];
  return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}

function isEmpty(value: unknown): boolean {
  if (typeof value !== 'object') return value === '';
  if (Array.isArray(value)) return value.length === 0;
  for (const _ in value) return false;
  return true;
}

/**
 * Keeps the fields that a schema names, validates them and shares equal parts.
 * zod sees each distinct part once, which is what makes a dump of like pods quick.
 */
export class FieldReader {
  readonly #pool = new Pool();
  readonly #layouts = new Map<Shape, Layout>();
  readonly #remarks = new Map<Shape, Map<string, string>>();
  #findings: Finding[] = [];
  #path: (string | number)[] = [];
  #own = false;
  #hostNetwork = false;
  /** While set, list items keep their places, so that a fault can be traced to the text. */
  #tracing = false;

  /** Undefined if there is an error among the findings. `own`: every field is Podfit's, so any other is a slip. */
  read<Schema extends z.ZodMiniType>(
    schema: Schema,
    value: unknown,
    { findings, path = [], own = false }: { findings: Finding[]; path?: Path; own?: boolean },
  ): z.output<Schema> | undefined {
    this.#findings = [];
    this.#path = [...path];
    this.#own = own;
    const result = this.#read(shapeOf(schema), value, true);
    for (const finding of this.#findings) findings.push(finding);
    return this.#findings.some(({ severity }) => severity === 'error') ? undefined : (result as z.output<Schema>);
  }

  #read(shape: Shape, value: unknown, unique: boolean): unknown {
    // Remembering an object's name would only fill the pool.
    if (unique && typeof value === 'string') {
      const { success, data } = shape.schema.safeParse(detached(value));
      if (success) return data;
    }
    if (!isRaw(value) || !shape.plain) return this.#validate(shape, value);
    const result = this.#fields(shape, value, (field, member, key) =>
      this.#read(field, member, unique && (key === 'metadata' || key === 'name')),
    );
    return unique ? result : this.#pool.share(shape, result);
  }

  #fields(shape: Shape, value: Raw, read: (field: Shape, member: unknown, key: string) => unknown): Raw {
    const { slots, byKey, hasHostNetwork } = remember(this.#layouts, shape, layoutOf);
    // Asking an object for the fields that it lacks costs more than going through those that it has.
    const members: unknown[] = new Array(slots.length);
    for (const key in value) {
      const slot = byKey.get(key);
      if (slot) members[slot.index] = value[key] ?? undefined;
      else if (!this.#tracing) this.#ignore(shape, key, value[key]);
    }
    if (hasHostNetwork) this.#hostNetwork = value.hostNetwork === true;
    const result: Raw = {};
    for (const { index, key, field, dropsEmpty } of slots) {
      const member = members[index];
      if (member === undefined ? !field.required : dropsEmpty && member === '') continue;
      this.#path.push(key);
      const kept = read(field, member, key);
      this.#path.pop();
      if (kept !== undefined && !(dropsEmpty && isEmpty(kept))) result[key] = kept;
    }
    return result;
  }

  #validate(shape: Shape, value: unknown): unknown {
    const pruned = this.#prune(shape, value);
    const parsed = this.#pool.parse(shape.schema, pruned);
    if (!(parsed instanceof Error)) return parsed;
    this.#tracing = true;
    const written = this.#prune(shape, value);
    this.#tracing = false;
    const { issues } = shape.schema.safeParse(written).error ?? (parsed as z.core.$ZodError);
    for (const finding of findingsOf(issues, written, this.#path)) this.#findings.push(finding);
    return undefined;
  }

  readonly #prune = (shape: Shape, value: unknown): unknown => {
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return shape.element ? this.#items(shape.element, value) : cropped(value);
    const known = shape.kinds?.get((value as Raw).kind) ?? shape;
    if (known.fields) return this.#fields(known, value as Raw, this.#prune);
    if (!shape.record) return cropped(value);
    const result: Raw = {};
    for (const key of Object.keys(value).sort()) {
      const member = (value as Raw)[key];
      if (key === '__proto__') this.#note('warning', '"__proto__" is not a valid key, and was ignored.', [key]);
      else if (member != null) result[key] = cropped(member);
      else if (shape.record === 'labels') this.#note('warning', NO_VALUE, [key]);
    }
    return result;
  };

  #items(shape: Shape, items: unknown[]): unknown[] {
    const list = this.#path.at(-1);
    const result: unknown[] = [];
    for (let index = 0; index < items.length; index++) {
      this.#path.push(index);
      const item = this.#prune(shape, list === 'volumes' ? withSource(items[index]) : items[index]);
      this.#path.pop();
      if (this.#tracing || (item !== null && this.#matters(list, item))) result.push(item);
    }
    return result;
  }

  #matters(list: unknown, item: unknown): boolean {
    if (!isRaw(item)) return true;
    if (list === 'ports') return this.#hostNetwork || Boolean(item.hostPort);
    if (list === 'volumes') return Object.keys(item).some((key) => key !== 'name');
    // Only the avoid-pods annotation reads a uid, and only of these.
    if (list === 'ownerReferences' && item.kind !== 'ReplicaSet' && item.kind !== 'ReplicationController') {
      item.uid = undefined;
    }
    return true;
  }

  #ignore(shape: Shape, key: string, value: unknown): void {
    const parent = this.#path.findLast((step) => typeof step === 'string') ?? '';
    const own = this.#own && parent !== 'metadata';
    const remark = own ? unknownField(shape, parent, key, true) : this.#remarkOn(shape, parent, key);
    if (remark) {
      this.#note(shape.strict ? 'error' : 'warning', remark, [key]);
      return;
    }
    const buried = parent === 'status' || typeof value !== 'object' ? undefined : buriedIn(key, value);
    if (buried) this.#note('warning', buried.message, buried.path);
  }

  /** A dump has the same few ignored fields in every object. */
  #remarkOn(shape: Shape, parent: string, key: string): string {
    let remarks = this.#remarks.get(shape);
    if (!remarks || remarks.size > MOST_REMEMBERED) {
      remarks = new Map();
      this.#remarks.set(shape, remarks);
    }
    const known = remarks.get(key);
    if (known !== undefined) return known;
    const remark = unknownField(shape, parent, key, false) ?? '';
    remarks.set(detached(key), remark);
    return remark;
  }

  #note(severity: Finding['severity'], message: string, path: Path): void {
    if (!this.#tracing) this.#findings.push({ severity, message, path: [...this.#path, ...path] });
  }
}
