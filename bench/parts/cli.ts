import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { listOf, range } from '../clusters.ts';
import { writeDump } from '../dump.ts';
import { ensureBuilt, figure, type Part, percentile, ROOT, report, scratchFile } from '../part.ts';
import { build } from '../workloads.ts';

/** From the start of the process to its end. */
function timeRun(file: string): { seconds: number; peakMiB: number } {
  const args = ['--import', './bench/probes/peak-memory.mjs', 'dist/lib/cli.js', 'run', file];
  const start = performance.now();
  const { status, output } = spawnSync(process.execPath, args, {
    cwd: ROOT,
    stdio: ['ignore', 'ignore', 'ignore', 'pipe'],
  });
  // 1 only says that some pod is Pending.
  if (status !== 0 && status !== 1) throw new Error(`podfit run ${file} ended with status ${status}.`);
  return { seconds: (performance.now() - start) / 1000, peakMiB: Number(output[3]) };
}

export const part: Part = {
  summary: '`podfit run`, from an example to a dump of 150,000 pods',
  run({ runs, wants, ...size }) {
    ensureBuilt('lib');
    const inputs: Record<string, () => [file: string, about: string]> = {
      example: () => [join(ROOT, 'src/examples/welcome.yaml'), 'the welcome example'],
      fleet() {
        const file = scratchFile('fleet.json');
        writeFileSync(file, listOf(build('fleet', size)));
        return [file, `${figure(size.nodes)} nodes, ${figure(size.pods)} pods to place`];
      },
      dump() {
        const { file, megabytes } = writeDump({ nodes: size.nodes, pods: 30 * size.nodes }, 'json');
        return [
          file,
          `${figure(size.nodes)} nodes, ${figure(30 * size.nodes)} running pods, ${figure(megabytes, ' MB')}`,
        ];
      },
    };
    const rows = Object.keys(inputs)
      .filter(wants)
      .map((name) => {
        const [file, about] = inputs[name]();
        const { seconds, peakMiB } = percentile(
          range(runs, () => timeRun(file)),
          50,
          (timing) => timing.seconds,
        );
        return [`${name}: ${about}`, figure(seconds, ' s'), figure(peakMiB, ' MiB')];
      });
    report('Command line', ['podfit run', 'time', 'peak memory'], rows);
  },
};
