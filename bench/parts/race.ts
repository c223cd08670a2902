import { setTimeout as sleep } from 'node:timers/promises';
import { Api } from '../../conformance/real/api.ts';
import { binary, isInstalled } from '../../conformance/real/binaries.ts';
import { withControlPlane } from '../../conformance/real/control-plane.ts';
import { Daemon, freePort, LOOPBACK } from '../../conformance/real/daemon.ts';
import { configurationFile } from '../../conformance/real/scheduler.ts';
import { isPod, type Manifest } from '../../conformance/recording.ts';
import { range } from '../clusters.ts';
import { atLeast, figure, type Part, report } from '../part.ts';
import { timeEngine } from '../time-engine.ts';
import { build, RACED } from '../workloads.ts';

const WRITERS = 16;
/** Pods are assumed onto their nodes at once, so slowing the bindings only leaves the cores to the algorithm. */
const BINDINGS_A_SECOND = 1;

/** Pods a second by the scheduler's own clock, which covers filtering and scoring and nothing else. */
function realSpeed(objects: Manifest[]): Promise<number> {
  return withControlPlane('1.34', async (plane) => {
    const unsent = objects.values();
    const write = async (): Promise<void> => {
      for (const object of unsent) await plane.api.create(object);
    };
    await Promise.all(range(WRITERS, write));
    const port = await freePort();
    const scheduler = new Daemon(binary('1.34', 'kube-scheduler'), {
      config: configurationFile(plane, undefined, BINDINGS_A_SECOND),
      'bind-address': LOOPBACK,
      'secure-port': port,
      'authorization-always-allow-paths': '/metrics',
    });
    const endpoint = new Api(`https://${LOOPBACK}:${port}`);
    const pods = objects.filter(isPod).length;
    try {
      for (;;) {
        await sleep(2000);
        scheduler.assertAlive();
        const metrics = await endpoint.send('GET', '/metrics').catch(() => '');
        const [count, seconds] = ['count', 'sum'].map((series) =>
          Number(new RegExp(`^scheduler_scheduling_algorithm_duration_seconds_${series} (.+)`, 'm').exec(metrics)?.[1]),
        );
        if (count >= pods) return count / seconds;
      }
    } finally {
      await scheduler.stop();
    }
  });
}

export const part: Part = {
  summary: 'the engine against kube-scheduler 1.34, if its binaries are present (minutes for each workload)',
  async run({ runs, wants, ...size }) {
    if (!isInstalled('1.34')) return console.log('\nRace: skipped. `npm run conformance` installs the real scheduler.');
    const rows: string[][] = [];
    for (const name of Object.keys(RACED).filter(wants)) {
      const real = await realSpeed(build(name, size));
      const { pods, seconds } = timeEngine(name, size, runs);
      rows.push([
        name,
        figure(real),
        figure(pods / seconds),
        ...atLeast(pods / seconds / real, RACED[name].target, '×'),
      ]);
      console.error(`raced ${rows[rows.length - 1].slice(0, 4).join('  ')}`);
    }
    const title = `Race: ${figure(size.nodes)} nodes, ${figure(size.pods)} pods`;
    report(title, ['workload', 'kube-scheduler, pods/s', 'Podfit, pods/s', 'ratio', 'target'], rows);
  },
};
