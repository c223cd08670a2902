import { range } from '../clusters.ts';
import { writeDump } from '../dump.ts';
import { atMost, ensureBuilt, figure, type Part, percentile, probe, report } from '../part.ts';

interface Reading {
  seconds: number;
  objects: number;
  peakMiB: number;
}

const DUMPS = [
  { name: 'json', format: 'json', parser: 'JSON.parse' },
  { name: 'json-padded', format: 'json', parser: 'JSON.parse', variables: 60 },
  { name: 'yaml', format: 'yaml', parser: 'js-yaml' },
] as const;

export const part: Part = {
  summary: 'importing a dump in Node, against the bare parser',
  run({ runs, wants, pods }) {
    ensureBuilt('lib');
    const size = { nodes: Math.ceil(pods / 30), pods };
    const read = (reader: string, file: string): Reading =>
      percentile(
        range(runs, () => probe<Reading>('import.mjs', reader, file)),
        50,
        ({ seconds }) => seconds,
      );
    const rows = DUMPS.filter(({ name }) => wants(name)).map(({ name, format, parser, ...options }) => {
      const { file, megabytes } = writeDump(size, format, options);
      const [bare, podfit] = [read(format, file), read('podfit', file)];
      if (podfit.objects !== bare.objects)
        throw new Error(`The import kept ${podfit.objects} of ${bare.objects} objects.`);
      const cost = ({ seconds, peakMiB }: Reading): string => `${figure(seconds, ' s')}, ${figure(peakMiB, ' MiB')}`;
      return [
        name,
        figure(megabytes, ' MB'),
        `${parser} ${cost(bare)}`,
        cost(podfit),
        ...atMost(podfit.seconds / bare.seconds, 2.5, '×'),
      ];
    });
    report(
      `Import: ${figure(size.nodes)} nodes, ${figure(pods)} pods. Padding adds only what is thrown away, and should add no memory.`,
      ['dump', 'size', 'bare parser', 'Podfit', 'ratio', 'target'],
      rows,
    );
  },
};
