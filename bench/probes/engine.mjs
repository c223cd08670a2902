// Times one run of the built library over the scenario in a file. Plain JavaScript, so that no loader is measured.
import { readFileSync } from 'node:fs';
import { readScenario, simulate } from 'podfit';

const SAMPLES = 24;

/** A node that a PreFilter plugin rules out, as for a DaemonSet's pod, is never looked at. */
const wasExamined = ({ verdict, failures }) => verdict !== 'not-examined' && !failures[0]?.reason.includes('plugin(s)');

const text = readFileSync(process.argv[2], 'utf8');
const start = performance.now();
const { scenario, problems } = readScenario(text);
const read = performance.now();
const simulation = simulate(scenario);
const end = performance.now();
const peakMiB = process.resourceUsage().maxRSS / 1024;
if (problems.some(({ severity }) => severity === 'error')) throw new Error(JSON.stringify(problems[0]));

const queued = simulation.run.pods.filter(({ source }) => source.kind !== 'Pod' || !source.spec.nodeName);
const examined = Array.from({ length: SAMPLES }, (_, index) => {
  const { nodes } = simulation.explain(queued[Math.floor(((index + 0.5) * queued.length) / SAMPLES)].id);
  return nodes.filter(wasExamined).length;
});

console.log(
  JSON.stringify({
    readSeconds: (read - start) / 1000,
    seconds: (end - read) / 1000,
    peakMiB,
    pods: queued.length,
    placed: queued.filter(({ node }) => node).length,
    examined: examined.reduce((sum, count) => sum + count) / SAMPLES,
  }),
);
