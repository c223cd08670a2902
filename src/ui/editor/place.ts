/** Where the cursor is in a YAML document. */
export interface Place {
  kind: string | undefined;
  /** Keys from the top down; `-` is an item of a list. */
  path: string[];
  /** `item`: after a dash, where either could follow. */
  wants: 'key' | 'value' | 'item';
  /** The part of the word that is already typed. */
  typed: string;
  /** The keys already written beside it. */
  siblings: string[];
}

const LINE = /^( *)((?:- +|-$)*)(?:([^\s#:{["'][^\s:]*):(?: +|$))?(.*)$/;
const SEPARATOR = /^---(\s|$)/;

interface Line {
  /** The columns of its dashes. */
  dashes: number[];
  /** Where its key or value starts. */
  column: number;
  key: string | undefined;
  rest: string;
}

function lineOf(text: string): Line {
  const [, indent = '', dashes = '', key, rest = ''] = LINE.exec(text) ?? [];
  return {
    dashes: [...dashes.matchAll(/-/g)].map(({ index }) => indent.length + index),
    column: indent.length + dashes.length,
    key,
    rest,
  };
}

const hasContent = ({ dashes, key, rest }: Line): boolean =>
  dashes.length > 0 || key !== undefined || /^[^#]/.test(rest);

/**
 * Goes by indentation, not by a parser: a document is nearly always broken while a key is half typed.
 * Undefined in a comment, a quoted text or a flow collection.
 */
export function placeAt(text: string, offset: number): Place | undefined {
  const above = text.slice(0, offset).split('\n');
  const start = above.pop() ?? '';
  const [, ...after] = text.slice(offset).split('\n');
  const current = lineOf(start);
  if (!/^[\w./-]*$/.test(current.rest) || /^ *-+$|:$/.test(start)) return undefined;
  const before = above.slice(above.findLastIndex((line) => SEPARATOR.test(line)) + 1);
  const end = after.findIndex((line) => SEPARATOR.test(line));
  const following = end < 0 ? after : after.slice(0, end);

  const open: { column: number; step: string; keys: string[] }[] = [{ column: -1, step: '', keys: [] }];
  function enter({ dashes, column }: Line): void {
    for (const dash of dashes) {
      // A list may stand in the same column as its key.
      while (open.some((level) => level.column > dash || (level.column === dash && level.step === '-'))) open.pop();
      open.push({ column: dash, step: '-', keys: [] });
    }
    while (open.some((level) => level.column >= column)) open.pop();
  }
  for (const line of before.map(lineOf).filter(hasContent)) {
    enter(line);
    if (line.key === undefined) continue;
    open.at(-1)?.keys.push(line.key);
    open.push({ column: line.column, step: line.key, keys: [] });
  }
  enter(current);

  const siblings = open.at(-1)?.keys ?? [];
  for (const { dashes, column, key } of following.map(lineOf).filter(hasContent)) {
    if ((dashes[0] ?? column) < current.column) break;
    if (column === current.column && key) siblings.push(key);
  }
  return {
    kind: /^kind: *["']?(\w+)/m.exec([...before, ...following].join('\n'))?.[1],
    path: [...open.slice(1).map(({ step }) => step), ...(current.key ? [current.key] : [])],
    wants: current.key ? 'value' : current.dashes.length > 0 ? 'item' : 'key',
    typed: current.rest,
    siblings,
  };
}
