import { figure, type Part, report } from '../part.ts';
import { timeEngine } from '../time-engine.ts';
import { RACED } from '../workloads.ts';

export const part: Part = {
  summary: 'the engine alone on the raced workloads',
  run({ runs, wants, ...size }) {
    const rows = Object.keys(RACED)
      .filter(wants)
      .map((name) => {
        const { seconds, readSeconds, pods, placed, peakMiB } = timeEngine(name, size, runs);
        return [
          name,
          figure(pods / seconds),
          figure(seconds, ' s'),
          figure(readSeconds, ' s'),
          figure(placed),
          figure(peakMiB, ' MiB'),
        ];
      });
    const title = `Engine: ${figure(size.nodes)} nodes, ${figure(size.pods)} pods. The targets are those of the race.`;
    report(title, ['workload', 'pods/s', 'simulate', 'read', 'placed', 'peak memory'], rows);
  },
};
