import { atMost, figure, type Part, report } from '../part.ts';
import { type EngineTiming, timeEngine } from '../time-engine.ts';
import { AWKWARD } from '../workloads.ts';

const microseconds = ({ seconds, pods }: EngineTiming): number => (seconds * 1e6) / pods;
const cells = (timing: EngineTiming): string[] =>
  [timing.pods, timing.placed, timing.examined, microseconds(timing)].map((value) => figure(value));

export const part: Part = {
  summary: 'overfull clusters, preemption, DaemonSets, 1.9 and more, against fleet',
  run({ runs, wants, ...size }) {
    const names = Object.keys(AWKWARD).filter(wants);
    if (names.length === 0) return;
    const fleet = timeEngine('fleet', size, runs);
    const rows = names.map((name) => {
      const timing = timeEngine(name, size, runs);
      const slowdown = microseconds(timing) / microseconds(fleet);
      // Looking at more nodes is an excuse; looking at fewer is not held against a workload.
      const allowance = Math.max(1, timing.examined / fleet.examined);
      return [name, ...cells(timing), figure(slowdown, '×'), ...atMost(slowdown / allowance, 5, '×')];
    });
    report(
      `Awkward workloads: ${figure(size.nodes)} nodes`,
      ['workload', 'pods', 'placed', 'nodes examined', 'µs a pod', 'against fleet', 'allowing for nodes', 'target'],
      [['fleet', ...cells(fleet), '', '', ''], ...rows],
    );
  },
};
