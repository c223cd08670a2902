import { TAINT } from '../../../scenario/names.ts';
import { formatTaint } from '../../../scenario/selectors.ts';
import type { Taint } from '../../../scenario/types.ts';
import { counted } from '../../../scenario/words.ts';
import type { World } from '../../controllers/world.ts';
import { ScenarioError } from '../../errors.ts';
import { type NodeInfo, statusNotice } from '../../state/node-info.ts';
import { done, nodesPhrase, presentNodes, type StepOf, type StepOutcome } from './outcome.ts';

export function setCordon(world: World, nodes: readonly NodeInfo[], unschedulable: boolean): StepOutcome {
  for (const node of nodes) {
    if (node.unschedulable === unschedulable) continue;
    // A node imported while cordoned lists the taint itself.
    const taints = node.settings.taints.filter(({ key }) => key !== TAINT.unschedulable);
    world.configure(
      node,
      { unschedulable, taints },
      statusNotice(node, unschedulable ? 'NodeNotSchedulable' : 'NodeSchedulable'),
    );
  }
  return done(`${nodesPhrase(nodes)} ${unschedulable ? 'cordoned' : 'uncordoned'}.`);
}

/** How many pods the taint manager has deleted since this position. */
export const evictedSince = ({ journal }: World, position: number): number =>
  journal.events.slice(position).filter(({ reason }) => reason === 'TaintManagerEviction').length;

export function taint(world: World, { taint: { nodes: labels, ...added } }: StepOf<'taint'>): StepOutcome {
  const [nodes, { position }] = [presentNodes(world, labels), world.journal];
  for (const node of nodes) {
    const { settings } = node;
    // The same taint again restarts no timer.
    if (settings.taints.some((one) => formatTaint(one) === formatTaint(added))) continue;
    const taints = [
      ...settings.taints.filter(({ key, effect }) => key !== added.key || effect !== added.effect),
      added,
    ];
    const message = `node/${node.name} tainted ${formatTaint(added)}`;
    world.configure(node, { taints }, { type: 'Normal', reason: 'Tainted', message });
  }
  if (added.effect !== 'NoExecute') return done(`${nodesPhrase(nodes)} tainted. Running pods stay.`);
  world.manager.reconcile();
  const next = nodes.reduce(
    (soonest, node) => Math.min(soonest, world.taintEviction.nextEviction(node)),
    Number.POSITIVE_INFINITY,
  );
  const later = Number.isFinite(next) ? ` More go after a wait of ${Math.max(0, next - world.clock.now)}s.` : '';
  return done(`${nodesPhrase(nodes)} tainted; ${counted(evictedSince(world, position), 'pod')} evicted.${later}`);
}

export function untaint(world: World, { untaint: { nodes: labels, key, effect } }: StepOf<'untaint'>): StepOutcome {
  const isNamed = (one: Taint): boolean => one.key === key && (!effect || one.effect === effect);
  const nodes = presentNodes(world, labels).filter(({ settings }) => settings.taints.some(isNamed));
  if (nodes.length === 0)
    throw new ScenarioError(`None of those nodes has the taint ${key}${effect ? `:${effect}` : ''}.`);
  for (const node of nodes) {
    const taints = node.settings.taints.filter((one) => !isNamed(one));
    world.configure(
      node,
      { taints },
      { type: 'Normal', reason: 'Untainted', message: `node/${node.name} untainted ${key}` },
    );
  }
  return done(`${nodesPhrase(nodes)} untainted.`);
}
