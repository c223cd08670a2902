import { EVENT_ID, type Event, getScalarValue } from 'js-yaml';
import { MERGE_KEY } from '../yaml-schema.ts';
import type { Piece } from './cursor.ts';
import type { Path } from './raw.ts';

interface Position {
  line: number;
  inner?: Map<string | number, Position>;
}

export interface Positions {
  lineOf(path: Path): number;
  /** Keys written twice in one mapping, at their second place. */
  repeated: { key: string; line: number; topLevel: boolean }[];
}

function offsetOf(event: Event): number {
  if (event.type === EVENT_ID.SCALAR) return event.valueStart;
  if (event.type === EVENT_ID.ALIAS) return event.anchorStart;
  return 'start' in event ? event.start : -1;
}

/** Where each field of the one document in `events` was written. */
export function positionsOf({ text, line: firstLine }: Piece, events: readonly Event[]): Positions {
  const repeated: Positions['repeated'] = [];
  let [index, line, nextBreak] = [1, firstLine, text.indexOf('\n')];

  function visit(depth: number): Position {
    const event = events[index++];
    for (const offset = offsetOf(event); nextBreak >= 0 && nextBreak < offset; line++) {
      nextBreak = text.indexOf('\n', nextBreak + 1);
    }
    const position: Position = { line };
    if (event.type !== EVENT_ID.MAPPING && event.type !== EVENT_ID.SEQUENCE) return position;
    position.inner = new Map();
    for (let next = events[index]; next.type !== EVENT_ID.POP; next = events[index]) {
      const first = visit(depth + 1);
      if (event.type === EVENT_ID.SEQUENCE) {
        position.inner.set(position.inner.size, first);
        continue;
      }
      const key = next.type === EVENT_ID.SCALAR ? getScalarValue(text, next) : MERGE_KEY;
      if (key !== MERGE_KEY && position.inner.has(key)) repeated.push({ key, line: first.line, topLevel: depth === 0 });
      position.inner.set(key, { line: first.line, inner: visit(depth + 1).inner });
    }
    index++;
    return position;
  }

  const root = events.length > 2 ? visit(0) : { line };
  return {
    repeated,
    lineOf(path) {
      let position = root;
      for (const key of path) {
        const inner = position.inner?.get(key);
        if (!inner) break;
        position = inner;
      }
      return position.line;
    },
  };
}
