import {
  boolYaml11Tag,
  CORE_SCHEMA,
  defineMappingTag,
  defineScalarTag,
  intCoreTag,
  mapTag,
  NOT_RESOLVED,
} from 'js-yaml';

// kubectl reads YAML 1.1 as Go's library does: `yes` is true and `010` is 8, but `1:30` and dates stay text.

const INTEGER = /^([-+]?)(0x[\da-f]+|0b[01]+|0o[0-7]+|\d+)$/i;

export const goIntTag = defineScalarTag<number>(intCoreTag.tagName, {
  ...intCoreTag,
  checkPattern: (source) => INTEGER.test(source.replaceAll('_', '')),
  resolve(source) {
    const [, sign, digits] = INTEGER.exec(source.includes('_') ? source.replaceAll('_', '') : source) ?? [];
    if (!digits) return NOT_RESOLVED;
    const size = /^0[0-7]+$/.test(digits) ? Number.parseInt(digits, 8) : Number(digits);
    return sign === '-' ? -size : size;
  },
});

export const MERGE_KEY = '<<';

/** Unlike the standard's, this merge overrides the keys written above it. */
function merge(map: Record<string, unknown>, sources: unknown): string {
  for (const source of [sources].flat().reverse()) {
    if (typeof source !== 'object' || source === null) return 'a merge key (<<) takes a mapping or a list of them';
    for (const [key, value] of Object.entries(source)) mapTag.addPair(map, key, value);
  }
  return '';
}

const goMapTag = defineMappingTag<Record<string, unknown>>(mapTag.tagName, {
  create: mapTag.create,
  identify: mapTag.identify,
  keys: mapTag.keys,
  get: mapTag.get,
  has: mapTag.has,
  addPair: (map, key, value) => (key === MERGE_KEY ? merge(map, value) : mapTag.addPair(map, key, value)),
});

export const KUBECTL_SCHEMA = CORE_SCHEMA.withTags(boolYaml11Tag, goIntTag, goMapTag);
