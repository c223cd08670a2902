import type { RunCache } from '../../engine/run/run-with.ts';
import { subjectOf } from '../../engine/run/what-if/subjects.ts';
import { trying } from '../../engine/run/what-if/trial.ts';
import type { Run, Task } from '../../engine/types.ts';
import { applyEdit, type Edit } from '../../scenario/edit.ts';
import { keyOf } from '../../scenario/objects.ts';
import { amountsOf, formatQuantity } from '../../scenario/quantity.ts';
import { countOf } from '../edits.ts';
import { type Effect, effectOf, harmOf } from '../effect.ts';
import { type Fix, findFixes } from '../fixes.ts';
import { autoscalerGrowths, isKarpenters, leastGrowth, moreNodes } from '../growth.ts';
import { isControlPlane, type NodeGroup, poolsOf } from '../pools.ts';
import { rerun } from '../rerun.ts';
import { atEnd, mapTask } from '../tasks.ts';
import { type Candidate, candidatesFor, objectOf, withSpec } from './candidates.ts';
import { findFindings } from './find.ts';
import { type Cause, type Finding, WHOLE_CLUSTER } from './finding.ts';

/** A change that a re-run has shown to put a finding right. Only one that places a Pending pod has a `node`. */
export type FindingFix = Omit<Fix, 'node'> & Partial<Pick<Fix, 'node'>>;

const MAX_POOLS = 3;
const SEVERITIES = ['low', 'medium', 'high'];
const WANTING_ROOM: Cause[] = [
  'drain-blocked',
  'node-no-room',
  'zone-no-room',
  'peak-too-large',
  'rollout-stalls',
  'short-after-loss',
  'only-node',
  'in-doubt',
];

class Verifier {
  private readonly run: Run;
  private readonly finding: Finding;
  private readonly cache: RunCache = {};
  private known: Set<string> | undefined;

  constructor(run: Run, finding: Finding) {
    this.run = run;
    this.finding = finding;
  }

  /** The edit's effect, if it ends the finding, its own pods run, and the same search finds nothing new as bad. */
  *effectOf(edit: Edit): Task<Effect | undefined> {
    const { run, finding } = this;
    this.known ??= new Set((yield* this.search(run)).map(({ key }) => key));
    const after = yield* rerun(applyEdit(run.scenario, edit), this.cache);
    const waiting = (one: Run): number =>
      one
        .workloads()
        .reduce((sum, { id, pending, refused }) => sum + (finding.workloads.includes(id) ? pending + refused : 0), 0);
    const stuck = ({ stalledEdits, steps }: Run): number =>
      stalledEdits.length + steps.filter(({ outcome }) => outcome !== 'done').length;
    if (stuck(after) > stuck(run) || waiting(after) > waiting(run)) return undefined;
    const isAsBad = ({ key, severity }: Finding): boolean =>
      key === finding.key ||
      (!this.known?.has(key) && SEVERITIES.indexOf(severity) >= SEVERITIES.indexOf(finding.severity));
    return (yield* this.search(after)).some(isAsBad) ? undefined : effectOf(run, after);
  }

  /** The harmed workloads' pods may be elsewhere after an edit, so the search follows them. */
  private search(run: Run): Task<Finding[]> {
    const { cause, subject, workloads } = this.finding;
    if (cause === 'zone-no-room') return findFindings(run, { cause, scope: 'zone' });
    if (cause === 'only-node' || cause === 'open-pool' || subject === WHOLE_CLUSTER)
      return findFindings(run, { cause });
    const scope = cause === 'node-no-room' ? 'node' : undefined;
    return findFindings(run, { cause, scope, workloads: new Set(workloads) });
  }
}

/** First those in which most of the first harmed workload's pods run. */
function poolsToGrow(run: Run, { workloads: [id] }: Finding): NodeGroup[] {
  const hosts = new Set(subjectOf(run, id)?.pods.map(({ node }) => node));
  const share = ({ nodes }: NodeGroup): number => nodes.filter((node) => hosts.has(node)).length;
  const pools = poolsOf(run);
  return pools
    .filter((pool) => (!isControlPlane(pool) || pools.length === 1) && !isKarpenters(pool, run.scenario))
    .sort((a, b) => share(b) - share(a))
    .slice(0, MAX_POOLS);
}

/** Where an autoscaler's limit is what holds the cluster back, that is the thing to raise. */
function* moreRoom(run: Run, finding: Finding, verifier: Verifier): Task<FindingFix[]> {
  const growths = autoscalerGrowths(run.scenario);
  // Past four times as many, lack of nodes is no longer the story.
  for (const pool of poolsToGrow(run, finding)) growths.push(moreNodes(run, pool, 3 * countOf(pool) + 3));
  for (const growth of WANTING_ROOM.includes(finding.cause) ? growths : []) {
    const found = yield* leastGrowth(growth, (edit) => verifier.effectOf(edit));
    if (found)
      return [
        { kind: 'nodes', title: growth.title(found.value), effect: found.result, edit: growth.edit(found.value) },
      ];
  }
  return [];
}

/** Candidates whose figures come from playing the finding's steps: a maximum that fits, and a quota that is enough. */
const measuredCandidates = (run: Run, { cause, subject, steps }: Finding): Task<Candidate[]> =>
  trying(run, function* (trial) {
    yield* trial.playAll(steps);
    const { ready = 0, refused = 0, autoscaler } = run.workload(subject) ?? {};
    const candidates: Candidate[] = [];
    const scaler = run.scenario.objects.find((one) => one.kind !== 'Pod' && keyOf(one) === autoscaler?.object);
    if (cause === 'peak-too-large' && autoscaler && ready >= autoscaler.min) {
      const title = `Lower the maximum from ${autoscaler.max} to ${ready}`;
      if (scaler?.kind === 'HorizontalPodAutoscaler')
        candidates.push({ kind: 'request', title, edit: withSpec(scaler, { maxReplicas: ready }) });
      if (scaler?.kind === 'ScaledObject')
        candidates.push({ kind: 'request', title, edit: withSpec(scaler, { maxReplicaCount: ready }) });
    }
    const pod = subjectOf(run, subject)?.pods.findLast(({ reason }) => reason === 'Forbidden');
    // The API server's refusal names the quota, and what one pod asks of each limit that it passes.
    const [, name, asked = ''] = /exceeded quota: ([^,]+), requested: (\S+), used/.exec(pod?.message ?? '') ?? [];
    const id = `${pod?.namespace}/${name}`;
    const [quota, state] = [objectOf(run, id, 'ResourceQuota'), run.quotas().find((one) => one.id === id)];
    if (!quota || !state) return candidates;
    const raised = asked.split(',').map((pair) => {
      const [key, amount] = pair.split('=');
      const resource = key.replace(/^(requests|limits)\./, '');
      return [key, formatQuantity(resource, state.used[key] + refused * amountsOf({ [resource]: amount })[resource])];
    });
    const title = `Raise the quota ${name} to ${raised.map((pair) => pair.join(' ')).join(', ')}`;
    return [
      ...candidates,
      {
        kind: 'request',
        title,
        edit: withSpec(quota, { hard: { ...quota.spec.hard, ...Object.fromEntries(raised) } }),
      },
    ];
  });

/** The changes that put a finding right, each checked by a replay. Those that harm nothing else come first. */
export const fixFinding = (run: Run, finding: Finding): Task<FindingFix[]> =>
  atEnd(run, function* () {
    const { cause, pod } = finding;
    const verifier = new Verifier(run, finding);
    const placing =
      pod !== undefined && (cause === 'pending' || cause === 'daemon-pending') ? yield* findFixes(run, pod) : [];
    const isMeasured = cause === 'refused' || cause === 'peak-too-large' || cause === 'rollout-stalls';
    const candidates = [...candidatesFor(run, finding), ...(isMeasured ? yield* measuredCandidates(run, finding) : [])];
    const verified = yield* mapTask(candidates, function* (candidate) {
      const effect = yield* verifier.effectOf(candidate.edit);
      return effect ? [{ ...candidate, effect }] : [];
    });
    const fixes: FindingFix[] = [...placing, ...verified.flat(), ...(yield* moreRoom(run, finding, verifier))];
    return fixes.sort((a, b) => Math.sign(harmOf(a.effect)) - Math.sign(harmOf(b.effect)));
  });
