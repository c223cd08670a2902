import type { NodeState, PodState } from '../../engine/types.ts';
import { remember } from '../../scenario/remember.ts';
import type { Labels } from '../../scenario/types.ts';

type Matcher = (name: string, labels: Labels) => boolean;

function labelTest(word: string): (labels: Labels) => boolean {
  const [key, value] = word.split('=');
  const [part, suffix] = [word.toLowerCase(), `/${key}`];
  // `zone=a` stands for `topology.kubernetes.io/zone=a`, and `zone=` for any value while it is being typed.
  const fits = (label: string, text: string): boolean =>
    value === undefined
      ? label === word || text.toLowerCase().includes(part)
      : (value === '' || text === value) && (label === key || label.endsWith(suffix));
  // Replicas share their labels, so most are tested once.
  const known = new Map<Labels, boolean>();
  const test = (labels: Labels): boolean => Object.keys(labels).some((label) => fits(label, labels[label]));
  return (labels) => remember(known, labels, test);
}

/** Every word must match. `key=value` matches a label; any other word, part of a name or label value, or a whole key. */
function matcherOf(search: string): Matcher {
  const words = search
    .replace(/\s*=+\s*/g, '=')
    .split(/[\s,]+/)
    .filter(Boolean);
  const tests = words.map((word) => ({ part: word.toLowerCase(), hasLabel: labelTest(word) }));
  return (name, labels) => tests.every(({ part, hasLabel }) => name.includes(part) || hasLabel(labels));
}

/** The nodes that match, or that hold a pod that does. */
export function searchNodes(nodes: readonly NodeState[], search: string): readonly NodeState[] {
  if (search.trim() === '') return nodes;
  const matches = matcherOf(search);
  return nodes.filter(
    (node) => matches(node.name, node.labels) || node.pods.some((pod) => matches(pod.id, pod.labels)),
  );
}

/** The pods that match, or whose node does. */
export function searchPods(pods: readonly PodState[], search: string): readonly PodState[] {
  if (search.trim() === '') return pods;
  const matches = matcherOf(search);
  return pods.filter(
    (pod) => matches(pod.id, pod.labels) || (pod.node !== null && matches(pod.node.name, pod.node.labels)),
  );
}
