const plain = (word: string): string =>
  word
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_-]/g, '');

/** Whether at most `edits` insertions, deletions, changes or swaps turn `a` into `b`. */
function isWithin(a: string, b: string, edits: number): boolean {
  if (a === b) return true;
  if (edits === 0 || Math.abs(a.length - b.length) > edits) return false;
  let same = 0;
  while (a[same] === b[same]) same++;
  const [left, right] = [a.slice(same + 1), b.slice(same + 1)];
  const swapped = a[same] === b[same + 1] && a[same + 1] === b[same];
  return (
    isWithin(left, right, edits - 1) ||
    isWithin(left, b.slice(same), edits - 1) ||
    isWithin(a.slice(same), right, edits - 1) ||
    (swapped && isWithin(left.slice(1), right.slice(1), edits - 1))
  );
}

/** The known word that `written` is probably a slip for. */
export function nearest(written: string, known: Iterable<string>): string | undefined {
  const word = plain(written);
  const words = [...known];
  for (let edits = 0; edits <= (word.length >= 8 ? 2 : word.length >= 3 ? 1 : 0); edits++) {
    const found = words.find((candidate) => isWithin(word, plain(candidate), edits));
    if (found) return found;
  }
  // A long name that was not finished, such as `topologySpread`.
  return word.length >= 12 ? words.find((candidate) => plain(candidate).startsWith(word)) : undefined;
}
