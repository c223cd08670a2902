import { constructFromEvents, EVENT_ID, type Event, parseEvents, YAMLException } from 'js-yaml';
import { LIMITS } from '../limits.ts';
import type { Problem } from '../types.ts';
import { quoted } from '../words.ts';
import { KUBECTL_SCHEMA } from '../yaml-schema.ts';
import type { Piece } from './cursor.ts';
import { type Positions, positionsOf } from './positions.ts';
import { mebibytes, Refusal, tooDeep, UNRENDERED } from './problems.ts';
import type { Entry } from './raw.ts';

export type Complain = (severity: Problem['severity'], message: string, line: number) => void;

/** Characters that one piece may be parsed again for, while its indentation is mended. */
const MENDING_BUDGET = 16 * 2 ** 20;
const DEFICIENT = 'deficient indentation';
const PADDING = ' '.repeat(128);
const KNOWN_TAG = /^!!(str|int|float|bool|null|map|seq)$/;
/** What a value counts for, beside its text, when aliases are expanded. */
const VALUE_SIZE = 8;

const NO_BREAK_SPACE = '\u00a0';
const isOddlyIndented = (line: string): boolean => /^ *\u00a0/.test(line);

/** kubectl lets brackets and quotes carry on at any indentation. The standard does not, so such lines are pushed in. */
function eventsOf(piece: Piece): Event[] {
  let first: YAMLException | undefined;
  for (let spent = 0; ; spent += piece.text.length) {
    try {
      return parseEvents(piece.text, { maxDepth: LIMITS.nesting });
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error;
      const at = error.mark?.position ?? piece.text.length;
      const start = piece.text.lastIndexOf('\n', at - 1) + 1;
      const isHopeless = at >= piece.text.length || piece.text.startsWith(PADDING, start) || spent > MENDING_BUDGET;
      if (error.reason !== DEFICIENT || isHopeless) throw first ?? error;
      first ??= error;
      piece.text = `${piece.text.slice(0, start)}${PADDING}${piece.text.slice(start)}`;
    }
  }
}

const hasAnchor = (event: Event): boolean => 'anchorStart' in event && event.anchorStart >= 0;

/** How many characters the aliases stand for; infinite if one lies inside its own anchor. */
function aliasExpansion(text: string, events: readonly Event[]): number {
  const sizes = new Map<string, number>();
  const open: { anchor: string; before: number }[] = [];
  let [total, gained] = [0, 0];
  for (const event of events) {
    const anchor = 'anchorStart' in event ? text.slice(event.anchorStart, event.anchorEnd) : '';
    if (event.type === EVENT_ID.ALIAS) {
      total += sizes.get(anchor) ?? 0;
      gained += sizes.get(anchor) ?? 0;
      if (gained > LIMITS.aliasExpansion) break;
    } else if (event.type === EVENT_ID.SCALAR) {
      total += VALUE_SIZE + event.valueEnd - event.valueStart;
      sizes.set(anchor, VALUE_SIZE + event.valueEnd - event.valueStart);
    } else if (event.type === EVENT_ID.POP) {
      const closed = open.pop();
      if (closed) sizes.set(closed.anchor, total - closed.before);
    } else {
      open.push({ anchor, before: total });
      sizes.set(anchor, Number.POSITIVE_INFINITY);
      total += VALUE_SIZE;
    }
  }
  return gained;
}

/** Whether any key may be repeated: a quick count, so that positions are worked out only when needed. */
function lostKeys(events: readonly Event[], value: unknown): boolean {
  const count = (inner: unknown): number => {
    if (typeof inner !== 'object' || inner === null) return 1;
    let total = 2;
    if (Array.isArray(inner)) for (const item of inner) total += count(item);
    else for (const key in inner) total += 1 + count((inner as Record<string, unknown>)[key]);
    return total;
  };
  return count(value) + 2 !== events.length;
}

function syntaxProblem({ reason, mark }: YAMLException, text: string): { message: string; line: number } {
  const lines = text.trimEnd().split('\n');
  const line = Math.min(mark?.line ?? 0, lines.length - 1);
  const near = lines.slice(Math.max(0, line - 1), line + 1).join('\n');
  if ((reason.includes('complex keys') ? text : near).includes('{{') || /\{\{-|\{\{ *\.Values/.test(text)) {
    return { message: UNRENDERED, line: lines.findIndex((written) => written.includes('{{')) };
  }
  let cure = 'Check the indentation, colons and quotes on this line and the one before.';
  if (reason === DEFICIENT || /^unexpected end/.test(reason))
    cure = 'Close the bracket or quote that is open on this line or above.';
  if (/alias/.test(reason)) cure = 'Quote a value that starts with *, or define its anchor in the same document.';
  const format = /^\s*[{[]\s*["{]/.test(text) ? 'JSON' : 'YAML';
  if (format === 'JSON') cure = 'Check the commas, quotes and brackets on this line and the one before.';
  else if (/^\s*\t/m.test(near)) cure = 'Indent with spaces, not tabs.';
  if (/^\s*\/[/*]/m.test(lines.slice(Math.max(0, line - 3), line + 1).join('\n')))
    cure = 'Remove the comment, or start it with #.';
  if (lines.slice(0, line + 1).some((written) => written.includes(`:${NO_BREAK_SPACE}`))) {
    cure = 'Replace the no-break space after a colon with a plain space.';
  }
  if (text.includes('\u001b[')) cure = 'It holds terminal colour codes: print it again without colour.';
  return {
    message: `This is not valid ${format}: ${reason === DEFICIENT ? 'a value does not end' : reason}. ${cure}`,
    line,
  };
}

/** Turns pieces of text into values as kubectl would, and says where it cannot. */
export class Parser {
  readonly #complain: Complain;
  readonly #aliases: { expanded: number };

  /** With `outer`, it parses text found inside that one's, and the two share the limit on aliases. */
  constructor(complain: Complain, outer?: Parser) {
    this.#complain = complain;
    this.#aliases = outer ? outer.#aliases : { expanded: 0 };
  }

  /** As for kubectl, what is not quite JSON may still be YAML. */
  json(piece: Piece): Entry | undefined {
    return this.strictJson(piece) ?? this.yaml(piece);
  }

  /** Undefined, and no complaint, if it is not JSON. */
  strictJson(piece: Piece): Entry | undefined {
    let value: unknown;
    try {
      value = JSON.parse(piece.text);
    } catch {
      return undefined;
    }
    let positions: Positions | undefined;
    const lineOf: Entry['lineOf'] = (path) => {
      const firstLine: Positions = { lineOf: () => piece.line, repeated: [] };
      try {
        positions ??= piece.text.includes('\n') ? positionsOf(piece, eventsOf(piece)) : firstLine;
      } catch {
        // JSON allows a few characters that YAML does not.
        positions = firstLine;
      }
      return positions.lineOf(path);
    };
    return { value, line: piece.line, lineOf };
  }

  /** An item that is parsed `alone` gives 'anchored' if it has an anchor or alias, which others may share. */
  yaml(piece: Piece): Entry | undefined;
  yaml(piece: Piece, alone: true): Entry | 'anchored' | undefined;
  yaml(given: Piece, alone = false): Entry | 'anchored' | undefined {
    const piece = { ...given };
    const odd = piece.text.includes(NO_BREAK_SPACE) ? piece.text.split('\n').findIndex(isOddlyIndented) : -1;
    // Inside a block of text they are the author's business.
    if (odd >= 0 && !/: +[|>][+-]?\d?\s*$/m.test(piece.text)) {
      const message = 'This is indented with no-break spaces, as web pages often are. Replace them with plain spaces.';
      this.#complain('error', message, piece.line + odd);
      return undefined;
    }
    try {
      const events = eventsOf(piece);
      if (events.some(hasAnchor)) {
        if (alone) return 'anchored';
        this.#chargeAliases(piece, events);
      }
      return this.#construct(piece, events);
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error;
      const { message, line } = syntaxProblem(error, piece.text);
      if (error.reason.includes('maxDepth')) throw tooDeep(piece.line + line);
      this.#complain('error', message, piece.line + line);
      return undefined;
    }
  }

  #chargeAliases({ text, line }: Piece, events: readonly Event[]): void {
    this.#aliases.expanded += aliasExpansion(text, events);
    if (this.#aliases.expanded <= LIMITS.aliasExpansion) return;
    throw new Refusal(`The YAML aliases expand past ${mebibytes(LIMITS.aliasExpansion)}, which is the limit.`, line);
  }

  #construct(piece: Piece, events: Event[]): Entry | undefined {
    for (const event of events) {
      // kubectl passes over tags that it does not know.
      if (!('tagStart' in event) || event.tagStart < 0) continue;
      if (!KNOWN_TAG.test(piece.text.slice(event.tagStart, event.tagEnd))) event.tagStart = event.tagEnd = -1;
    }
    const [value, ...others] = constructFromEvents(events, { source: piece.text, schema: KUBECTL_SCHEMA, json: true });
    if (others.length > 0) {
      this.#complain('error', 'The `---` lines of this text are not all indented alike. Line them up.', piece.line);
      return undefined;
    }
    if (value === undefined || value === null) return undefined;
    let positions = events.some(hasAnchor) || lostKeys(events, value) ? positionsOf(piece, events) : undefined;
    for (const { key, line, topLevel } of positions?.repeated ?? []) {
      if (topLevel && (key === 'kind' || key === 'apiVersion')) {
        this.#complain('error', 'A second object starts here. Put a line of `---` between the two.', line);
        return undefined;
      }
      this.#complain('warning', `${quoted(key)} is written twice. As with kubectl, only this later one counts.`, line);
    }
    const lineOf: Entry['lineOf'] = (path) => {
      positions ??= positionsOf(piece, events);
      return positions.lineOf(path);
    };
    return { value, line: piece.line, lineOf };
  }
}
