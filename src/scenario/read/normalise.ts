import { KINDS, type Kind } from '../kinds.ts';
import { ANNOTATION } from '../names.ts';
import { podStatusOf } from './pod-status.ts';
import { asRaw, asText, type Finding, isRaw, type Path, type Raw, valueAt } from './raw.ts';

// Rewrites an object as today's API would have it, before validation. Aliases share values, so nothing is mutated.

const OLD = 'scheduler.alpha.kubernetes.io/';
const POD_ANNOTATIONS = {
  [`${OLD}tolerations`]: 'tolerations',
  [`${OLD}affinity`]: 'affinity',
  'pod.alpha.kubernetes.io/init-containers': 'initContainers',
  'pod.beta.kubernetes.io/init-containers': 'initContainers',
};
const NODE_ANNOTATIONS = { [`${OLD}taints`]: 'taints' };

/** Where each kind keeps its pod. */
export const podPath = (kind: Kind): Path | undefined => (kind === 'Pod' ? [] : KINDS[kind].template);

function withValue(raw: unknown, path: Path, value: unknown, depth = 0): Raw {
  const key = path[depth];
  // Adding the key after the spread would give each copy a hidden class of its own, and slow every later read.
  const copy: Raw = { [key]: undefined, ...asRaw(raw) };
  copy[key] = depth + 1 < path.length ? withValue(copy[key], path, value, depth + 1) : value;
  return copy;
}

/** Before 1.6 these fields were JSON in annotations. A field that is also written wins. */
function withOldFields(raw: Raw, path: Path, fields: Record<string, string>, findings: Finding[]): Raw {
  const annotations = valueAt(raw, [...path, 'metadata', 'annotations']);
  if (!isRaw(annotations)) return raw;
  let result = raw;
  for (const annotation in fields) {
    const text = annotations[annotation];
    if (text == null || text === '') continue;
    const target = [...path, 'spec', fields[annotation]];
    try {
      const [old, current] = [JSON.parse(asText(text)), valueAt(result, target)];
      const isUnset = current == null || (Array.isArray(current) && current.length === 0);
      if (isUnset || isRaw(current)) result = withValue(result, target, isUnset ? old : { ...old, ...current });
    } catch {
      const message = `This annotation must be JSON text. Correct it, or write spec.${fields[annotation]} instead.`;
      findings.push({ severity: 'error', message, path: [...path, 'metadata', 'annotations', annotation] });
    }
  }
  return result;
}

/** Another plugin's arguments may use the same names for other things. */
const MODELLED_ARGS =
  /^(NodeResourcesFit|NodeResourcesBalancedAllocation|InterPodAffinity|NodeAffinity|PodTopologySpread|DefaultPreemption)$/;

function withModelledArgs(profile: unknown): unknown {
  const { pluginConfig } = asRaw(profile);
  if (!Array.isArray(pluginConfig)) return profile;
  const kept = pluginConfig.map((plugin) =>
    isRaw(plugin) && !MODELLED_ARGS.test(asText(plugin.name)) ? { name: plugin.name } : plugin,
  );
  return withValue(profile, ['pluginConfig'], kept);
}

export function normalise(raw: Raw, kind: Kind, findings: Finding[]): Raw {
  if (kind === 'Node') return withOldFields(raw, [], NODE_ANNOTATIONS, findings);
  if (kind === 'KubeSchedulerConfiguration' && Array.isArray(raw.profiles)) {
    return { ...raw, profiles: raw.profiles.map(withModelledArgs) };
  }
  const path = podPath(kind);
  const result = path ? withOldFields(raw, path, POD_ANNOTATIONS, findings) : raw;
  if (kind !== 'Pod') return result;
  const pod = asRaw(raw.metadata).uid
    ? withValue(result, ['metadata', 'annotations', ANNOTATION.admitted], 'true')
    : result;
  const status = podStatusOf(result);
  return status === pod.status ? pod : withValue(pod, ['status'], status);
}
