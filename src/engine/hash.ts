/** The halves of `mix`, for where the first can be done ahead. */
export const combine = (a: number, b: number): number => a ^ Math.imul(b + 1, 0x9e3779b1);

export function scramble(combined: number): number {
  let hash = Math.imul(combined, 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 15), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) >>> 2;
}

/** Mixes two integers into 30 well-spread bits, few enough for V8 to keep unboxed. */
export const mix = (a: number, b: number): number => scramble(combine(a, b));

export function hashOf(text: string, seed = 0): number {
  let hash = seed;
  for (let index = 0; index < text.length; index++) hash = mix(hash, text.charCodeAt(index));
  return hash;
}

const SAFE_LETTERS = 'bcdfghjklmnpqrstvwxz2456789';

/** A stand-in for a controller's template hash, in the same alphabet. */
export function revisionHash(text: string): string {
  const hash = hashOf(text);
  return Array.from({ length: 9 }, (_, index) => SAFE_LETTERS[mix(hash, index) % SAFE_LETTERS.length]).join('');
}
