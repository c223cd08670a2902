// What may be typed into a field, by Kubernetes' own rules for names and labels.
import type { Parsed } from './useDraft.ts';

export interface NumberRules {
  /** 0 unless given. */
  min?: number;
  max?: number;
  decimal?: boolean;
}

export function parseNumber(text: string, { min = 0, max = 2 ** 31 - 1, decimal }: NumberRules): Parsed<number> {
  // "5,000" is five thousand, but only where it cannot be a decimal comma.
  const digits = !decimal && /^-?\d{1,3}(,\d{3})+$/.test(text) ? text.replaceAll(',', '') : text;
  if (!(decimal ? /^[+-]?(\d+\.?\d*|\.\d+)$/ : /^[+-]?\d+$/).test(digits)) {
    return { error: decimal ? 'Write a number, like 0.5.' : 'Write a whole number.' };
  }
  const value = Number(digits) || 0;
  if (value < min) return { error: `The least is ${min.toLocaleString('en')}.` };
  return value > max ? { error: `The most is ${max.toLocaleString('en')}.` } : { value };
}

const SUBDOMAIN = /^[a-z0-9]([a-z0-9-]*[a-z0-9])?(\.[a-z0-9]([a-z0-9-]*[a-z0-9])?)*$/;
const WORD = /^[a-z0-9]([\w.-]*[a-z0-9])?$/i;

/** For the name of an object, a namespace, a container or a volume. */
export function nameError(name: string): string | undefined {
  if (name.length > 253) return 'A name has at most 253 characters.';
  if (SUBDOMAIN.test(name)) return undefined;
  return 'Use lower-case letters, digits, "-" and ".", with a letter or digit at each end.';
}

export function labelValueError(value: string, noun = 'A value'): string | undefined {
  if (value.length > 63) return `${noun} has at most 63 characters.`;
  if (value === '' || WORD.test(value)) return undefined;
  return `${noun} holds letters, digits, "-", "_" and ".", with a letter or digit at each end.`;
}

/** For the key of a label or taint, and the name of a resource. */
export function labelKeyError(key: string): string | undefined {
  const slash = key.indexOf('/');
  const name = key.slice(slash + 1);
  if (name === '') return 'Write a key, like disk or example.com/disk.';
  if (slash >= 0 && nameError(key.slice(0, slash))) return 'What comes before "/" must be a domain, like example.com.';
  return labelValueError(name, 'A key');
}

/** `disk=ssd`, or `disk: ssd` as copied from YAML. A bare key has an empty value. */
export function parseLabel(text: string): Parsed<[key: string, value: string]> {
  const cut = text.search(/[=:]/);
  const [key, value] = (cut < 0 ? [text, ''] : [text.slice(0, cut), text.slice(cut + 1)]).map((part) =>
    part.trim().replace(/^(["'])(.*)\1$/, '$2'),
  );
  const error = labelKeyError(key) ?? labelValueError(value);
  return error ? { error } : { value: [key, value] };
}
