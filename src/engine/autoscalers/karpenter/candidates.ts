// Which of Karpenter's nodes may be disrupted, and what holds the others.

import { dequal as deepEqual } from 'dequal';
import { ANNOTATION, idOf, LABEL } from '../../../scenario/names.ts';
import { isTolerated, labelOf } from '../../../scenario/selectors.ts';
import type { KarpenterNodePool } from '../../../scenario/types.ts';
import { NONE } from '../../collections.ts';
import { mix } from '../../hash.ts';
import type { Hold } from '../../scaling-types.ts';
import type { Budget } from '../../state/budgets.ts';
import type { PodInfo } from '../../state/pod-info.ts';
import { formatDuration, secondsOf } from '../time.ts';
import type { InstanceType } from './instance-types.ts';
import { DISRUPTED } from './labels.ts';
import type { Pool } from './pools.ts';
import type { NodeRecord, Round } from './round.ts';
import type { StateNode } from './state-node.ts';

export interface Candidate {
  state: StateNode;
  pool: Pool;
  record: NodeRecord;
  /** Its pods' eviction costs, scaled by the share of its life that is left. */
  cost: number;
  /** Breaks ties of cost, as the order of a Go map does upstream. */
  tieBreak: number;
  /** Set if a pod on it cannot be evicted. Only drift, with a terminationGracePeriod, goes ahead then. */
  podHold: Hold | undefined;
}

/** The clock until which the pod's `do-not-disrupt` annotation holds. It may be `true`, or a duration from the pod's start. */
export function protectedUntil(pod: PodInfo, { calendar }: Pick<Round, 'calendar'>): number {
  const value = pod.annotations?.[ANNOTATION.doNotDisrupt];
  if (value === undefined || pod.terminating) return -Infinity;
  if (value === 'true') return Infinity;
  const seconds = secondsOf(value);
  return seconds > 0 && seconds < Infinity ? calendar.startOf(pod) + seconds : -Infinity;
}

/** Pods that tolerate Karpenter's taint are never evicted: they go with the node. */
export const isDrainable = (pod: PodInfo): boolean =>
  !pod.template.mirror && !isTolerated(DISRUPTED, pod.spec.tolerations);

/** The budgets that stop the pod's eviction: several that overlap, or one that `blocks`. */
function blockingBudgets(pod: PodInfo, { snapshot }: Round, blocks: (budget: Budget) => boolean): readonly Budget[] {
  const budgets = snapshot.setup.cluster.budgets.covering(pod.template);
  if (budgets.length === 0 || pod.terminating || !isDrainable(pod)) return NONE;
  if (budgets.length > 1) return budgets;
  const exempt = budgets[0].source.spec.unhealthyPodEvictionPolicy === 'AlwaysAllow' && !pod.ready;
  return !exempt && blocks(budgets[0]) ? budgets : NONE;
}

const allowsNone = ({ disruptionsAllowed }: Budget): boolean => disruptionsAllowed === 0;

const neverAllows = ({ source: { spec } }: Budget): boolean =>
  spec.maxUnavailable === 0 || spec.maxUnavailable === '0%' || spec.minAvailable === '100%';

/** The pods that would leave the node now, so that capacity is not launched for those that cannot. */
export const currentlyReschedulable = ({ reschedulable }: StateNode, round: Round): PodInfo[] =>
  reschedulable.filter(
    (pod) => protectedUntil(pod, round) <= round.now && blockingBudgets(pod, round, neverAllows).length === 0,
  );

function podHoldOf({ node, annotated }: StateNode, round: Round): Hold | undefined {
  for (const pod of annotated) {
    const until = protectedUntil(pod, round);
    if (until <= round.now) continue;
    round.recheckAt(until);
    return {
      heldBy: 'pod',
      pod: pod.id,
      ...(until < Infinity && { until }),
      detail: `${pod.id} has the annotation ${ANNOTATION.doNotDisrupt}.`,
      message: `Pod has "${ANNOTATION.doNotDisrupt}" annotation (Pod=${pod.id})`,
    };
  }
  if (round.snapshot.setup.cluster.budgets.all.length === 0) return undefined;
  for (const pod of node.pods) {
    const budgets = blockingBudgets(pod, round, allowsNone);
    if (budgets.length === 0) continue;
    const ids = budgets.map(({ source }) => idOf(source));
    const [detail, message] =
      ids.length > 1
        ? [
            `${pod.id} is covered by several disruption budgets, so it cannot be evicted.`,
            `Eviction does not support multiple PDBs (PodDisruptionBudget(s)=[${ids.join(' ')}])`,
          ]
        : [
            `The disruption budget ${ids[0]} allows no eviction of ${pod.id}.`,
            `Pdb prevents pod evictions (PodDisruptionBudget=[${ids[0]}])`,
          ];
    return { heldBy: 'budget', pod: pod.id, budget: ids[0], detail, message };
  }
  return undefined;
}

const byRule = (detail: string, message: string): Hold => ({ heldBy: 'rule', detail, message });

/** Upstream's NewCandidate. */
export function candidateOf(state: StateNode, round: Round): Candidate | Hold {
  const { node } = state;
  const { setup } = round.snapshot;
  const record = round.recordOf(node);
  const pool = setup.byName.get(state.pool ?? '');
  if (!state.initialized) return byRule('It has not finished starting.', "Node isn't initialized");
  if (record.nominatedUntil > round.now || round.nominated.has(node)) {
    const message = 'Node is nominated for a pending pod';
    if (round.nominated.has(node))
      return byRule(
        'Karpenter expects a Pending pod to land on it, though the scheduler does not put it there.',
        message,
      );
    round.recheckAt(record.nominatedUntil);
    return { heldBy: 'time', until: record.nominatedUntil, detail: 'It has only just been launched.', message };
  }
  if (node.resolved.annotations?.[ANNOTATION.doNotDisrupt] === 'true')
    return byRule(
      `It has the annotation ${ANNOTATION.doNotDisrupt}.`,
      `Disruption is blocked through the "${ANNOTATION.doNotDisrupt}" annotation`,
    );
  if (!pool)
    return byRule(
      `Its NodePool, ${state.pool}, is not in the scenario.`,
      `NodePool not found (NodePool=${state.pool})`,
    );
  if (pool.source.spec.replicas !== undefined)
    return { heldBy: 'rule', detail: 'Its NodePool has a fixed number of replicas.' };
  const { createdAt, expiresAt } = record;
  const lifeLeft =
    expiresAt === Infinity ? 1 : Math.max(0, Math.min(1, (expiresAt - round.now) / (expiresAt - createdAt)));
  const tieBreak = mix(setup.seed, setup.cluster.nodeKeys[node.index]);
  return {
    state,
    pool,
    record,
    cost: state.reschedulingCost * lifeLeft || 0,
    tieBreak,
    podHold: podHoldOf(state, round),
  };
}

export const typeOf = ({ labels }: StateNode, { catalogue }: Pool): InstanceType | undefined =>
  catalogue.named(labelOf(labels, LABEL.instanceType));

/** The price of the offering that the node's labels name. */
export function priceOf(state: StateNode, pool: Pool): number | undefined {
  const { [LABEL.zone]: zone, [LABEL.capacityType]: capacityType } = state.labels;
  return typeOf(state, pool)?.offerings.find((one) => one.zone === zone && one.capacityType === capacityType)?.price;
}

/** What keeps a candidate from being consolidated, or removed if it is empty. */
export function consolidationHold({ state, pool, record, podHold }: Candidate, round: Round): Hold | undefined {
  if (podHold) return podHold;
  const { name, consolidateAfter } = pool;
  if (consolidateAfter === Infinity)
    return byRule('Its NodePool has consolidateAfter: Never.', `NodePool "${name}" has consolidation disabled`);
  if (state.reschedulable.length > 0) {
    if (pool.onlyWhenEmpty)
      return byRule(
        'Its NodePool removes only empty nodes.',
        `NodePool "${name}" has non-empty consolidation disabled`,
      );
    const missing = [LABEL.instanceType, LABEL.capacityType, LABEL.zone].find(
      (key) => labelOf(state.labels, key) === undefined,
    );
    if (missing)
      return byRule(`It has no label ${missing}, so it has no price.`, `Node does not have label "${missing}"`);
    if (!typeOf(state, pool)) {
      const type = state.labels[LABEL.instanceType];
      const detail = `Podfit has no price for ${type}, so it does not consolidate nodes of that type. List the InstanceTypes.`;
      if (pool.catalogue.builtIn) round.doubt('InstanceType', pool.source, detail);
      return byRule(
        pool.catalogue.builtIn ? detail : `Its type, ${type}, is not among the InstanceTypes.`,
        `Instance Type "${type}" not found`,
      );
    }
  }
  const until = record.lastPodEvent + consolidateAfter;
  if (until <= round.now) return undefined;
  round.recheckAt(until);
  return {
    heldBy: 'time',
    until,
    detail: `Its NodePool waits ${formatDuration(consolidateAfter)} after a pod comes or goes.`,
  };
}

const staticFields = ({ spec: { template } }: KarpenterNodePool): unknown => ({
  ...template,
  spec: { ...template.spec, requirements: undefined, expireAfter: template.spec.expireAfter ?? '720h' },
});

/** How the node differs from what its NodePool would launch now, if it does. */
export function driftOf({ state, pool, record }: Candidate): string | undefined {
  if (record.drifted) return 'its NodeClaim says so';
  if (record.pool && record.pool !== pool.source && !deepEqual(staticFields(record.pool), staticFields(pool.source)))
    return 'its NodePool’s template has changed';
  if (record.nodeClass !== pool.nodeClass && !deepEqual(record.nodeClass?.spec ?? {}, pool.nodeClass?.spec ?? {}))
    return 'its node class has changed';
  for (const requirement of pool.requirements.all) {
    const { key } = requirement;
    const value = labelOf(state.labels, key) ?? labelOf(typeOf(state, pool)?.labels, key);
    // A node written by hand may lack labels that a real one would have.
    if (
      value === undefined &&
      pool.catalogue.isWellKnown(key) &&
      !(typeOf(state, pool) && pool.catalogue.describesType(key))
    )
      continue;
    if (!requirement.admits(value)) return `it does not meet ${requirement}`;
  }
  return undefined;
}
