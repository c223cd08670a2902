import { boolYaml11Tag, CORE_SCHEMA, intYaml11Tag, loadAll, mergeTag, YAMLException } from 'js-yaml';
import * as z from 'zod';
import { ANNOTATION } from '../names.ts';
import { scenarioObject } from '../schema/objects.ts';
import { scenarioSpec } from '../schema/settings.ts';
import type { Problem, Scenario } from '../types.ts';

export interface Reading {
  scenario: Scenario;
  problems: Problem[];
}

type Raw = Record<string, unknown>;

const schema = CORE_SCHEMA.withTags(mergeTag, boolYaml11Tag, intYaml11Tag);
const KINDS = new Set<unknown>(scenarioObject.options.map(({ shape }) => shape.kind.value));

function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.filter((item) => item !== null).map(withoutNulls);
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value).filter(([, member]) => member !== null);
  return Object.fromEntries(entries.map(([key, member]) => [key, withoutNulls(member)]));
}

function share<T>(value: T, known: Map<string, unknown>): T {
  if (typeof value !== 'object' || value === null) return value;
  const key = JSON.stringify(value);
  if (known.has(key)) return known.get(key) as T;
  for (const name in value) value[name] = share(value[name], known);
  known.set(key, value);
  return value;
}

/** Parses and validates YAML or JSON. A bad object is left out, with a problem. */
export function readScenario(text: string): Reading {
  const scenario: Scenario = { spec: {}, objects: [] };
  const problems: Problem[] = [];
  const known = new Map<string, unknown>();
  const take = (raw: Raw | null): void => {
    const items = Array.isArray(raw) ? raw : raw?.items;
    if (Array.isArray(items)) return items.forEach(take);
    if (!raw || (raw.kind !== 'Scenario' && !KINDS.has(raw.kind))) return;
    const metadata = raw.metadata as Raw | undefined;
    if (raw.kind === 'Pod' && metadata?.uid) {
      metadata.annotations = { ...(metadata.annotations as Raw), [ANNOTATION.admitted]: 'true' };
    }
    const result = raw.kind === 'Scenario' ? scenarioSpec.safeParse(raw.spec ?? {}) : scenarioObject.safeParse(raw);
    for (const { message, path } of result.error?.issues ?? []) {
      problems.push({ severity: 'error', message, field: z.core.toDotPath(path) });
    }
    if (!result.success) return;
    if ('kind' in result.data) scenario.objects.push(share(result.data, known));
    else Object.assign(scenario.spec, result.data);
  };
  try {
    for (const raw of loadAll(text, { schema })) take(withoutNulls(raw) as Raw | null);
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    problems.push({ severity: 'error', message: error.reason, line: (error.mark?.line ?? 0) + 1 });
  }
  return { scenario, problems };
}
