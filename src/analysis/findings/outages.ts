import type { Task, WorkloadState } from '../../engine/types.ts';
import { counted, formatCount } from '../../scenario/words.ts';
import type { Loss } from '../losses.ts';
import { outageSteps } from '../outage-steps.ts';
import { everyPod, firstFew, shortId } from '../phrases.ts';
import { poolsOf } from '../pools.ts';
import { type Domain, domainsOf, MOMENTS, type Moment, type Outage, Outages } from '../resilience.ts';
import { type Evidence, type Finding, finding, inDoubt, WHOLE_CLUSTER } from './finding.ts';
import { blameText } from './pending.ts';
import type { Probe, Survey } from './survey.ts';

/** Only this many nodes are looked over for a head start, since nothing else can run meanwhile. */
const MAX_SCREENED = 500;
const REPLICATED = ['Deployment', 'StatefulSet', 'ReplicaSet', 'ReplicationController', 'Rollout'];

/** An operator often gives each of its pods an owner of its own, so such an owner with one pod tells nothing. */
const isService = ({ kind, ready }: WorkloadState): boolean => REPLICATED.includes(kind) || ready > 1;

const evidenceAt = ({ name, labels }: Outage, moment: Moment): Pick<Evidence, 'steps' | 'place'> => ({
  steps: outageSteps(labels, moment),
  place: name,
});

const whileGone = ({ name }: Outage, moment: Moment): string =>
  moment === 'unreachable' ? `While ${name} is unreachable` : `Once ${name} is removed`;

/** Lack of room is the fault of a pool or of the cluster, and is told once however many nodes and workloads it hits. */
function noRoom(outage: Outage, moment: Moment, subject: string): Finding[] {
  const losses = outage.moments[moment].losses.filter(({ cause }) => cause === 'capacity');
  if (losses.length === 0) return [];
  const workloads = losses.map(({ workload }) => workload);
  const pods = counted(
    losses.reduce((sum, { count }) => sum + count, 0),
    'pod',
  );
  const detail = `Without ${outage.name} there is no room for ${pods} of ${firstFew(workloads.map(shortId))}. ${blameText(losses[0])}`;
  const evidence = {
    ...evidenceAt(outage, moment),
    detail,
    workloads,
    pod: losses[0].pod,
    checks: [{ noPending: {} }],
  };
  return [finding(`${outage.scope}-no-room`, subject, evidence)];
}

/**
 * Whether the loss is more than Kubernetes' ordinary way: every StatefulSet waits for an unreachable node, as does a
 * disk that is attached to it, and one replica of several is meant to stay with its volume.
 */
const isAvoidable = ({ cause, after }: Loss, moment: Moment): boolean =>
  cause === 'rule' || (cause === 'volume' && moment === 'removed' && after === 0);

function heldBack(outage: Outage, moment: Moment): Finding[] {
  const losses = outage.moments[moment].losses.filter((loss) => isAvoidable(loss, moment));
  return losses.map(({ workload, before, after, node, detail, pod }) =>
    finding(after === 0 ? `lost-with-${outage.scope}` : 'short-after-loss', workload, {
      ...evidenceAt(outage, moment),
      detail: `${whileGone(outage, moment)}, ${formatCount(after)} of ${counted(before, 'pod')} can run. ${blameText({ node, detail })}`,
      workloads: [workload],
      pod,
      checks: [{ running: { workload, atLeast: before } }],
    }),
  );
}

function doubted(outage: Outage, subject: string, { nodes }: Domain): Finding[] {
  const { doubt, down, worse } = outage;
  if (!doubt || down > 0) return [];
  const workloads = [...new Set(nodes.flatMap(({ pods }) => pods.map(({ workload }) => workload)))];
  return inDoubt(doubt, subject, whileGone(outage, worse), { ...evidenceAt(outage, worse), workloads });
}

function interruptions(outage: Outage, ready: ReadonlyMap<string, number>): Finding[] {
  const { scope, name, interrupted, moments } = outage;
  return interrupted.flatMap((workload) => {
    const count = ready.get(workload);
    // One replica is no worse off in a zone than on its node.
    if (count === undefined || (count === 1 && scope === 'zone')) return [];
    const waits = moments.unreachable.losses.some((loss) => loss.workload === workload && loss.after === 0);
    const until = waits ? 'until the node is back or removed' : 'by default for five minutes';
    return finding(count === 1 ? 'one-replica' : scope === 'node' ? 'on-one-node' : 'in-one-zone', workload, {
      ...evidenceAt(outage, 'unreachable'),
      detail: `Losing ${name} stops ${everyPod(count)}, ${until}.`,
      workloads: [workload],
      checks: [{ running: { workload, atLeast: 1, throughout: true } }],
    });
  });
}

const onlyNode = ({ name, labels }: Domain, workloads: string[]): Finding =>
  finding('only-node', name, {
    detail: 'Losing or draining it stops everything.',
    workloads,
    steps: outageSteps(labels, 'removed'),
    place: name,
    checks: [{ noPending: {} }],
  });

/** Takes each node, and each zone if there are several, through an outage. */
export function outageProbes(survey: Survey): Probe[] {
  const { run, focus, workloads, nodes } = survey;
  const zones = domainsOf(run, 'zone');
  const outages = new Outages(run, []);
  const ready = new Map(workloads.filter(isService).map(({ id, ready: count }) => [id, count]));
  const interrupted = (domain: Domain): string[] => outages.interruptedBy(domain.nodes).filter((id) => ready.has(id));
  if (nodes.length === 1) {
    const lost = interrupted(nodes[0]);
    return lost.length > 0 ? [{ likely: true, run: () => [onlyNode(nodes[0], lost)] }] : [];
  }
  const poolNames = new Map(poolsOf(run).flatMap(({ name, nodes: own }) => own.map((node) => [node, name])));
  function* findingsOf(domain: Domain): Task<Finding[]> {
    const subject = (domain.scope === 'node' && poolNames.get(domain.nodes[0])) || WHOLE_CLUSTER;
    const outage = yield* outages.try(domain);
    return [
      ...MOMENTS.flatMap((moment) => [...noRoom(outage, moment, subject), ...heldBack(outage, moment)]),
      ...doubted(outage, subject, domain),
      ...interruptions(outage, ready),
    ];
  }
  // A zone's outage moves a good part of the cluster, so a narrow search tries only one that it has reason to.
  const hasRules = survey.subjects.some(
    ({ id, pods }) => ready.has(id) && (pods.at(-1)?.spec.topologySpreadConstraints ?? pods.at(-1)?.spec.affinity),
  );
  const isWorthTrying = (zone: Domain, index: number): boolean =>
    !focus.workloads || (hasRules && index === 0) || interrupted(zone).some((id) => ready.get(id) !== 1);
  const inFocus = survey.nodeFilter();
  return [
    ...(focus.scope === 'zone' ? [] : nodes.filter((domain) => inFocus(domain.nodes[0]))),
    ...(zones.length > 1 && focus.scope !== 'node' ? zones.filter(isWorthTrying) : []),
  ].map((domain, index) => ({
    // If the cluster is short of room, the busiest node shows it.
    likely: domain.scope === 'node' && (index === 0 || (index < MAX_SCREENED && interrupted(domain).length > 0)),
    run: () => findingsOf(domain),
  }));
}
