import { execFileSync, execSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { table } from '../conformance/table.ts';
import type { Size } from './clusters.ts';

export interface Options extends Size {
  /** Timings are the median of this many. */
  runs: number;
  /** Whether `--only` lets this row through. */
  wants(row: string): boolean;
}

/** A file in parts/ exports one as `part`, and is run by its name. */
export interface Part {
  summary: string;
  run(options: Options): void | Promise<void>;
}

export const ROOT = join(import.meta.dirname, '..');

export function report(title: string, headers: string[], rows: string[][]): void {
  if (rows.length) console.log(`\n${title}\n\n${table(headers, rows)}`);
}

/** With thousands separated, and three significant digits at least. */
export const figure = (value: number, unit = ''): string =>
  value.toLocaleString('en', Math.abs(value) < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 }) +
  unit;

/** Two cells: the figure, and its target with whether it was met. */
export const atMost = (value: number, limit: number, unit: string): string[] => [
  figure(value, unit),
  `≤ ${figure(limit, unit)} ${value <= limit ? '   met' : 'MISSED'}`,
];
export const atLeast = (value: number, limit: number, unit: string): string[] => [
  figure(value, unit),
  `≥ ${figure(limit, unit)} ${value >= limit ? '   met' : 'MISSED'}`,
];

/** By nearest rank. */
export function percentile<Item>(items: Item[], percent: number, key: (item: Item) => number = Number): Item {
  return items.toSorted((a, b) => key(a) - key(b))[Math.ceil((items.length * percent) / 100) - 1];
}

const CONFIGS = { lib: 'vite.lib.config.ts', app: 'vite.config.ts' };
const built = new Set<string>();

/** Builds once a session, so that no figure comes from stale code. */
export function ensureBuilt(target: keyof typeof CONFIGS): void {
  if (!built.has(target))
    execSync(`npx vite build -c ${CONFIGS[target]}`, { cwd: ROOT, stdio: 'pipe', encoding: 'utf8' });
  built.add(target);
}

let scratch: string | undefined;

/** A path in a directory that is removed on exit. */
export function scratchFile(name: string): string {
  if (!scratch) {
    const directory = mkdtempSync(join(tmpdir(), 'podfit-bench-'));
    process.on('exit', () => rmSync(directory, { recursive: true, force: true }));
    scratch = directory;
  }
  return join(scratch, name);
}

/** Runs a script from probes/ in a new process, warm-up and all, and returns the JSON that it prints. */
export function probe<Figures>(script: string, ...args: string[]): Figures {
  const path = join(import.meta.dirname, 'probes', script);
  return JSON.parse(
    execFileSync(process.execPath, [path, ...args], { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] }),
  );
}
