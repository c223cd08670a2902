import { atMost, figure, type Part, report } from '../part.ts';
import { timeEngine } from '../time-engine.ts';

export const part: Part = {
  summary: 'fleet at 15,000 and at 150,000 pods, with peak memory',
  run({ nodes, runs }) {
    const [small, large] = [15_000, 150_000].map((pods) => timeEngine('fleet', { nodes, pods }, runs));
    report(
      `Scaling: fleet on ${figure(nodes)} nodes`,
      ['what', 'measured', 'target'],
      [
        ...[small, large].map(({ pods, placed, seconds }) => [
          `${figure(pods)} pods, ${figure(placed)} placed`,
          figure(seconds, ' s'),
          '',
        ]),
        ['time for ten times the pods', ...atMost(large.seconds / small.seconds, 12, '×')],
        ['peak memory, reading included', ...atMost(large.peakMiB, 1536, ' MiB')],
      ],
    );
  },
};
