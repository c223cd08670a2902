// Karpenter's reasons, found by asking the code that decides.

import { LABEL } from '../../../scenario/names.ts';
import { formatRounded } from '../../../scenario/quantity.ts';
import { labelOf } from '../../../scenario/selectors.ts';
import { counted } from '../../../scenario/words.ts';
import type {
  Hold,
  LaunchExplanation,
  NoLaunchExplanation,
  PodMove,
  PricedType,
  RuledOutType,
  StayExplanation,
} from '../../scaling-types.ts';
import type { PodInfo } from '../../state/pod-info.ts';
import { allowanceOf, type DisruptionReason } from './budgets.ts';
import { type Candidate, candidateOf, consolidationHold, driftOf, priceOf } from './candidates.ts';
import { homelessPods, judgeConsolidation, replaceDrifted, simulateScheduling } from './consolidation.ts';
import { mayDrift } from './disruption.ts';
import { type InstanceType, isOffered, lacking, type Offering, overLimit } from './instance-types.ts';
import { cheapestOfferings, chosenType, type Order, orderOf } from './launch.ts';
import { whyIgnored } from './provisionable.ts';
import { describeRefusals } from './refusals.ts';
import type { Requirements } from './requirements.ts';
import type { Round } from './round.ts';
import { type Results, solve } from './scheduler.ts';
import type { StateNode } from './state-node.ts';
import type { Choice } from './type-options.ts';
import { amountsIn } from './usage.ts';

function priced(choice: Choice): PricedType {
  const [{ capacityType, price }] = cheapestOfferings(choice);
  return { instanceType: choice.type.name, capacityType, price };
}

/** The first thing that ruled out a type in these offerings, in the order in which Karpenter narrows. */
function ruledOutBy(
  order: Order,
  type: InstanceType,
  offerings: readonly Offering[],
): Pick<RuledOutType, 'by' | 'detail'> {
  const { pool, remaining, usage } = order.claim;
  const unmet = (requirements: Requirements): string | undefined => {
    const label = pool.catalogue.unmet(type, requirements);
    if (label)
      return `has ${label.key}${labelOf(type.labels, label.key) === undefined ? ' unset' : `=${type.labels[label.key]}`}, against ${label}`;
    if (offerings.some((offering) => isOffered(offering, requirements))) return undefined;
    const key = requirements.allows(LABEL.capacityType, offerings[0].capacityType) ? LABEL.zone : LABEL.capacityType;
    return `has no such offering under ${requirements.get(key)}`;
  };
  const byPool = unmet(pool.options.requirements);
  if (byPool) return { by: 'pool', detail: byPool };
  const limit = remaining && overLimit(type, remaining);
  if (limit) return { by: 'limits', detail: `would pass the NodePool’s limit for ${limit}` };
  const byPods = unmet(order.options.requirements);
  if (byPods) return { by: 'pods', detail: byPods };
  const name = lacking(type, usage);
  if (name) {
    const [has, needed] = [type.allocatable[name] ?? 0, amountsIn(usage)[name]].map((amount) =>
      formatRounded(name, amount),
    );
    return {
      by: 'resources',
      detail:
        name === 'pods'
          ? `takes ${has} pods, and ${needed} must fit`
          : `has ${has} of ${name}, and ${needed} is needed`,
    };
  }
  if (order.choices.some((choice) => choice.type === type && choice.price === offerings[0].price))
    return { by: 'provider', detail: 'is metal or has accelerators, which Amazon’s provider avoids' };
  return order.ceiling < Infinity
    ? { by: 'price', detail: 'could launch at no less than the price of what it replaces' }
    : { by: 'provider', detail: 'is offered at that price only in a zone that has failed' };
}

export function explainOrder(order: Order): Omit<LaunchExplanation, 'by' | 'node' | 'action'> {
  const { claim, options, choices } = order;
  const chosen = chosenType(order);
  const offerings = cheapestOfferings(chosen);
  const cheaper = claim.pool.catalogue.all.flatMap((type): RuledOutType[] => {
    const alike = type.offerings.filter(
      ({ capacityType, price }) => capacityType === offerings[0].capacityType && price < chosen.price,
    );
    if (alike.length === 0) return [];
    alike.sort((a, b) => a.price - b.price);
    return [
      {
        instanceType: type.name,
        capacityType: alike[0].capacityType,
        price: alike[0].price,
        ...ruledOutBy(order, type, alike),
      },
    ];
  });
  const [all, daemonRequests] = [claim.usage, claim.overhead.usage].map(amountsIn);
  const tiedTypes = choices.filter(({ price }) => price === chosen.price).length;
  return {
    pods: claim.pods.map(({ id }) => id),
    requests: Object.fromEntries(
      Object.entries(all).map(([name, amount]) => [name, amount - (daemonRequests[name] ?? 0)]),
    ),
    daemonRequests,
    requirements: options.requirements.all.map(String).sort(),
    remaining: choices.map(priced),
    cheaper: cheaper.sort((a, b) => a.price - b.price),
    options: [],
    chance: [
      ...(claim.rolled ? [`its ${claim.rolled}, among those that suit a pod’s spread or affinity alike`] : []),
      ...(tiedTypes > 1 ? [`the type, among ${tiedTypes} at the same price`] : []),
      ...(offerings.length > 1 ? [`the zone, among ${offerings.length} at the same price`] : []),
    ],
  };
}

export function explainPending(pod: PodInfo, round: Round): NoLaunchExplanation {
  const by = 'karpenter';
  const ignored = whyIgnored(pod.template);
  if (ignored) return { by, ignored, pools: [] };
  const { errors, arrivals } = solve(round.snapshot, homelessPods(round), []);
  const refusals = errors.get(pod);
  if (refusals)
    return {
      by,
      ...(refusals.length === 0 && { ignored: 'No NodePool launches nodes for pods.' }),
      pools: describeRefusals(refusals),
    };
  const node = arrivals.find(({ pods }) => pods.includes(pod))?.state.node;
  return {
    by,
    pools: [],
    ignored: node
      ? `Karpenter expects it to land on ${node.name}, so it launches nothing.`
      : 'Karpenter is about to launch a node for it.',
  };
}

function budgetHold({ pool }: Candidate, reason: DisruptionReason, round: Round): Hold | undefined {
  const { left, budget, disrupting } = allowanceOf(pool, reason, round);
  if (left > 0 || !budget) return undefined;
  const when = budget.schedule ? ` on the schedule “${budget.schedule}”` : '';
  const used = disrupting > 0 && Number.parseInt(budget.nodes, 10) > 0;
  return {
    heldBy: 'budget',
    detail: `Its NodePool’s budget of ${budget.nodes}${budget.nodes.endsWith('%') ? ' of its' : ''} nodes${when} ${used ? `is used up by ${counted(disrupting, 'node')} deleting or not Ready` : 'allows no disruption'}.`,
    message: `No allowed disruptions for disruption reason ${reason} due to blocking budget`,
  };
}

const goes = (detail: string): Hold => ({ heldBy: 'nothing', detail });

/** What holds the node, and the nodes that would replace it if nothing does. */
function holdOf(state: StateNode, results: Results, round: Round): [Hold, Order[]?] {
  const candidate = candidateOf(state, round);
  if ('heldBy' in candidate) return [candidate];
  const drift = driftOf(candidate);
  if (drift) {
    const outcome =
      (!mayDrift(candidate) && candidate.podHold) ||
      budgetHold(candidate, 'Drifted', round) ||
      replaceDrifted(candidate, round);
    if (Array.isArray(outcome)) return [goes(`It has drifted, since ${drift}, and goes as time passes.`), outcome];
    return [{ ...outcome, detail: `It has drifted, since ${drift}. ${outcome.detail}` }];
  }
  const empty = state.reschedulable.length === 0;
  const hold = consolidationHold(candidate, round);
  const outcome = hold && hold.heldBy !== 'time' ? hold : empty ? [] : judgeConsolidation([candidate], results, round);
  if (!Array.isArray(outcome)) return [outcome];
  const fate = empty ? 'It is empty' : outcome.length ? 'A cheaper node would do' : 'Its pods fit on other nodes';
  const held = budgetHold(candidate, empty ? 'Empty' : 'Underutilized', round) ?? hold;
  return [held ? { ...held, detail: `${fate}. ${held.detail}` } : goes(`${fate}, so it goes as time passes.`), outcome];
}

function movesOf({ reschedulable }: StateNode, { arrivals, claims, errors }: Results): PodMove[] {
  return reschedulable.map((pod): PodMove => {
    const node = arrivals.find(({ pods }) => pods.includes(pod))?.state.node.name;
    const replacement = claims.findIndex(({ pods }) => pods.includes(pod));
    if (node !== undefined || replacement >= 0)
      return { pod: pod.id, to: node === undefined ? { replacement } : { node } };
    const reasons = describeRefusals(errors.get(pod) ?? []).map(({ pool, detail }) => `${pool}: ${detail}`);
    return { pod: pod.id, to: null, detail: ['No other node has room for it.', ...reasons].join(' ') };
  });
}

/** `draining` is what holds a node that is already being deleted. */
export function explainStay(state: StateNode, round: Round, draining: Hold | undefined): StayExplanation {
  const results = draining
    ? solve(round.snapshot, [...new Set([...homelessPods(round), ...state.reschedulable])], [])
    : simulateScheduling(round, [state], state.reschedulable);
  const [hold, orders] = draining ? [draining] : holdOf(state, results, round);
  const pool = round.snapshot.setup.byName.get(state.pool ?? '');
  const price = pool && priceOf(state, pool);
  const replacements = orders?.length === results.claims.length ? orders : results.claims.map(orderOf);
  return {
    by: 'karpenter',
    ...hold,
    ...(price !== undefined && { price }),
    moves: movesOf(state, results),
    replacements: replacements.map((order) => ({ pool: order.claim.pool.name, ...priced(chosenType(order)) })),
  };
}
