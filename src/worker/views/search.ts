import type { NodeState, PodState } from '../../engine/types.ts';
import { labelOf } from '../../scenario/selectors.ts';
import type { Labels } from '../../scenario/types.ts';

type Matcher = (name: string, labels: Labels) => boolean;

/** Every word must match. `key=value` matches a label; any other word, part of the name, a label's value or a whole key. */
function matcherOf(search: string): Matcher {
  const words = search
    .replace(/\s*=+\s*/g, '=')
    .split(/[\s,]+/)
    .filter(Boolean);
  const tests = words.map((word): Matcher => {
    const [key, value] = word.split('=');
    if (value === undefined) {
      const part = word.toLowerCase();
      return (name, labels) => {
        if (name.includes(part) || labelOf(labels, word) !== undefined) return true;
        for (const label in labels) if (labels[label].toLowerCase().includes(part)) return true;
        return false;
      };
    }
    // `zone=a` stands for `topology.kubernetes.io/zone=a`, and `zone=` for any value while it is being typed.
    const suffix = `/${key}`;
    return (_, labels) => {
      for (const label in labels) {
        if ((value === '' || labels[label] === value) && (label === key || label.endsWith(suffix))) return true;
      }
      return false;
    };
  });
  return (name, labels) => tests.every((test) => test(name, labels));
}

/** The nodes that match, or that hold a pod that does. */
export function searchNodes(nodes: readonly NodeState[], search: string): readonly NodeState[] {
  if (search.trim() === '') return nodes;
  const matches = matcherOf(search);
  return nodes.filter(
    (node) => matches(node.name, node.labels) || node.pods.some((pod) => matches(pod.id, pod.labels)),
  );
}

/** The pods that match, or whose node's name does. */
export function searchPods(pods: readonly PodState[], search: string): readonly PodState[] {
  if (search.trim() === '') return pods;
  const matches = matcherOf(search);
  return pods.filter((pod) => matches(pod.id, pod.labels) || (pod.node !== null && matches(pod.node.name, {})));
}
