import * as z from 'zod/mini';
import { KINDS, kindOf } from '../kinds.ts';
import { LABEL } from '../names.ts';
import { scenarioSpec } from '../schema/settings.ts';
import { check, step } from '../schema/steps.ts';
import type { Check, Kind, ScenarioObject, ScenarioSpec, Step } from '../types.ts';
import { alternatives, quoted } from '../words.ts';
import { FieldReader } from './fields.ts';
import { wrongWord } from './issues.ts';
import { kindsIn, SCHEMAS } from './kinds.ts';
import { isFromCluster, withoutRules } from './newer-values.ts';
import { normalise } from './normalise.ts';
import { asRaw, asText, type Finding, isRaw, type Path, type Raw, valueAt } from './raw.ts';
import { shapeOf } from './shape.ts';
import { nearest } from './spelling.ts';
import { Validator } from './validate.ts';

const hasError = (findings: readonly Finding[]): boolean => findings.some(({ severity }) => severity === 'error');

/** Steps and checks are told apart by their first field. */
const byVerb = (union: typeof step | typeof check): ReadonlyMap<string, z.ZodMiniType> =>
  new Map(union.def.options.map((option) => [Object.keys(option.shape)[0], option]));

const VERBS = { steps: byVerb(step), checks: byVerb(check) };
const anyList = z.optional(z.array(z.unknown()));
const settings = z.object({ spec: z.optional(z.extend(scenarioSpec, { steps: anyList, checks: anyList })) });

/** Makes a scenario's objects and settings from parsed values. Whatever has an error among its findings is left out. */
export class ObjectReader {
  readonly #fields = new FieldReader();
  readonly #validator = new Validator();

  readonly #strict: boolean;

  constructor(strict: boolean) {
    this.#strict = strict;
  }

  object(raw: Raw, written: string, findings: Finding[]): ScenarioObject | undefined {
    const kind = kindOf(asText(raw.apiVersion), written);
    if (!kind) {
      findings.push({ severity: 'error', message: wrongWord(written, kindsIn('')), path: ['kind'] });
      return undefined;
    }
    const value = normalise(raw.kind === kind ? raw : { ...raw, kind }, kind, findings);
    const object = this.#read(kind, value, findings);
    if (object) for (const finding of this.#validator.check(object)) findings.push(finding);
    return hasError(findings) ? undefined : object;
  }

  #read(kind: Kind, value: Raw, findings: Finding[]): ScenarioObject | undefined {
    const found: Finding[] = [];
    // A dump is full of fields that no one typed.
    const strict = this.#strict && !asRaw(value.metadata).uid;
    const own = KINDS[kind].apiVersion === 'podfit/v1';
    const object = this.#fields.read(SCHEMAS[kind], value, { findings: found, own, strict });
    if (found.length === 0) return object;
    const errors = found.filter(({ severity }) => severity === 'error');
    const mayBeNewer =
      !object && !this.#strict && errors.every(({ isUnknownWord }) => isUnknownWord) && isFromCluster(value);
    const rest =
      mayBeNewer &&
      withoutRules(
        value,
        errors.map(({ path }) => path),
      );
    const kept = rest ? this.#fields.read(SCHEMAS[kind], rest, { findings: [], own, strict }) : undefined;
    for (const finding of found) {
      const message = `Podfit does not know the value ${quoted(asText(valueAt(value, finding.path)))}, which may be from a newer Kubernetes. It left this rule out and kept the object.`;
      findings.push(kept && finding.isUnknownWord ? { ...finding, severity: 'warning', message } : finding);
    }
    return object ?? kept;
  }

  /** A faulty step or check costs only itself. */
  settings({ apiVersion, kind, metadata, ...raw }: Raw, findings: Finding[]): ScenarioSpec | undefined {
    const written = asRaw(raw.spec);
    const placeholders = (list: unknown): unknown => (Array.isArray(list) ? [] : list);
    const spec = isRaw(raw.spec)
      ? { ...written, steps: placeholders(written.steps), checks: placeholders(written.checks) }
      : raw.spec;
    const read = this.#fields.read(settings, { ...raw, spec }, { findings, own: true, strict: this.#strict });
    if (!read) return undefined;
    const { steps, checks, ...rest } = read.spec ?? {};
    return {
      ...rest,
      ...(steps && { steps: this.#actions('steps', written.steps as unknown[], findings) as Step[] }),
      ...(checks && { checks: this.#actions('checks', written.checks as unknown[], findings) as Check[] }),
    };
  }

  #actions(list: keyof typeof VERBS, items: unknown[], findings: Finding[]): unknown[] {
    return items.flatMap((item, index) => this.#action(list, item, ['spec', list, index], findings) ?? []);
  }

  #action(list: keyof typeof VERBS, item: unknown, path: Path, findings: Finding[]): unknown {
    if (item === null) return undefined;
    const [verbs, noun] = [VERBS[list], list.slice(0, -1)];
    // `- noPending` says all that is needed.
    const raw = typeof item === 'string' ? { [item]: null } : asRaw(item);
    const keys = Object.keys(raw);
    const [verb, second] = keys.filter((key) => verbs.has(key));
    const schema = verbs.get(verb);
    if (schema && !second) {
      if (verb === 'apply' && raw.apply) {
        const rest = this.#fields.read(schema, { ...raw, apply: [] }, { findings, path });
        const objects = this.#apply(raw.apply, [...path, verb], findings);
        return rest && objects && { ...rest, ...objects };
      }
      const isName = typeof raw[verb] === 'string' && shapeOf(schema).fields?.get(verb)?.record;
      if (!isName) return this.#fields.read(schema, raw, { findings, path, strict: this.#strict });
      const message = `Nodes are chosen by labels. For one node, write {${LABEL.hostname}: ${raw[verb]}}.`;
      findings.push({ severity: 'error', message, path: [...path, verb] });
      return undefined;
    }
    const meant = keys.map((key) => nearest(key, verbs.keys())).find(Boolean);
    const cure = meant ? `Did you mean ${meant}?` : `Write ${alternatives([...verbs.keys()])}.`;
    const message = second
      ? `A ${noun} does one thing, but this has both ${verb} and ${second}. Start each with a dash.`
      : `${keys.length > 0 ? quoted(keys[0]) : 'This'} is not a ${noun}. ${cure}`;
    findings.push({ severity: 'error', message, path });
    return undefined;
  }

  #apply(written: unknown, path: Path, findings: Finding[]): Step | undefined {
    const objects = [written].flat().map((item, index) => {
      const inner: Finding[] = [];
      const object = this.object(asRaw(item), asText(asRaw(item).kind), inner);
      const at = Array.isArray(written) ? [...path, index] : path;
      for (const finding of inner) findings.push({ ...finding, path: [...at, ...finding.path] });
      return object;
    });
    return objects.every((object) => object !== undefined) ? { apply: objects } : undefined;
  }
}
