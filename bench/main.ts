import { readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import type { Part } from './part.ts';

const parts = new Map<string, Part>();
for (const file of readdirSync(join(import.meta.dirname, 'parts'))) {
  parts.set(basename(file, '.ts'), (await import(`./parts/${file}`)).part);
}

const HELP = `Usage: npm run bench -- [PART...] [options]

Builds Podfit and prints its timings beside their targets. With no part, runs them all.

${[...parts].map(([name, { summary }]) => `  ${name.padEnd(12)}${summary}`).join('\n')}

  --only NAME  only this workload or row; may be repeated
  --nodes N    default 5000
  --pods N     default 20000
  --runs N     take the median of N runs (default 3)`;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string', multiple: true },
    nodes: { type: 'string', default: '5000' },
    pods: { type: 'string', default: '20000' },
    runs: { type: 'string', default: '3' },
    help: { type: 'boolean', short: 'h' },
  },
});
const [nodes, pods, runs] = [values.nodes, values.pods, values.runs].map(Number);
const valid = [nodes, pods, runs].every((count) => Number.isInteger(count) && count > 0);

if (values.help || !valid || positionals.some((name) => !parts.has(name))) {
  console.log(HELP);
  process.exitCode = values.help ? 0 : 2;
} else {
  console.log(`Node ${process.version} on ${availableParallelism()} × ${cpus()[0].model}`);
  const wants = (row: string): boolean => values.only?.includes(row) ?? true;
  for (const name of positionals.length ? positionals : parts.keys())
    await parts.get(name)?.run({ nodes, pods, runs, wants });
}
