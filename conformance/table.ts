/** A Markdown table that is also aligned for a terminal: the first column to the left, the rest to the right. */
export function table(headers: string[], rows: string[][]): string {
  const widths = headers.map((header, column) => Math.max(3, header.length, ...rows.map((row) => row[column].length)));
  const line = (cells: string[]): string =>
    `| ${cells.map((cell, column) => cell[column ? 'padStart' : 'padEnd'](widths[column])).join(' | ')} |`;
  const rule = widths.map((width, column) => '-'.repeat(width - 1) + (column ? ':' : '-'));
  return [headers, rule, ...rows].map(line).join('\n');
}
