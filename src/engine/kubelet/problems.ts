import { keyOf } from '../../scenario/objects.ts';
import type { Problem } from '../../scenario/types.ts';
import { VERSIONS } from '../versions/index.ts';
import { isListed, type Kubelet } from './allocatable.ts';
import { CLOUDS } from './clouds.ts';
import type { ResolvedNode } from './nodes.ts';

type Subject = Pick<ResolvedNode, 'source' | 'kubelet'>;

function* capacityProblems({ source, kubelet }: Subject): Generator<Problem> {
  const object = keyOf(source);
  const missing = ['cpu', 'memory'].filter((resource) => !(resource in kubelet.capacity)).join(' or ');
  if (source.kind === 'NodePool' && source.spec.instanceType && !kubelet.type) {
    const outcome = missing ? 'Choose another, or list its capacity.' : 'No preset is assumed for it.';
    const message = `Podfit does not know the instance type "${source.spec.instanceType}". ${outcome}`;
    yield { severity: missing ? 'error' : 'warning', object, field: 'spec.instanceType', message };
  } else if (missing) {
    const field = source.kind === 'Node' ? 'status.capacity' : 'spec.capacity';
    yield {
      severity: 'warning',
      object,
      field,
      message: `It lists no ${missing}, so pods that ask for any do not fit.`,
    };
  }
  if (
    source.kind === 'Node' &&
    isListed(kubelet) &&
    !source.status?.allocatable?.pods &&
    !source.status?.capacity?.pods
  ) {
    const message = `It lists no pod capacity, so the kubelet's default of ${kubelet.capacity.pods} is assumed.`;
    yield { severity: 'warning', object, field: 'status.capacity', message };
  }
}

function* settingProblems({ source, kubelet }: Subject): Generator<Problem> {
  const { reservation, refusals, version } = kubelet;
  const object = keyOf(reservation ?? source);
  for (const { field, message } of refusals) {
    const place = reservation ? `spec.kubelet.${field}` : 'spec.capacity';
    yield { severity: 'warning', object, field: place, message: `The kubelet would refuse to start: ${message}` };
  }
  for (const field of VERSIONS[version].kubelet.missingSettings.filter((name) => reservation?.spec.kubelet?.[name])) {
    const message = `The ${version} kubelet has no ${field}, so it is ignored.`;
    yield { severity: 'warning', object, field: `spec.kubelet.${field}`, message };
  }
}

/** A Reservation replaces the cloud's preset, which is easy to miss when it is written to set one other field. */
function* presetProblems({ kubelet }: Subject): Generator<Problem> {
  const { origin, reservation, type, settings } = kubelet;
  if (origin !== 'reservation' || !reservation || reservation.spec.provider || !type) return;
  if (settings.kubeReserved || settings.systemReserved || settings.reservedSystemCPUs) return;
  const { provider } = CLOUDS[type.cloud];
  const message = `It names no provider, so nothing is reserved on its nodes. Set provider to ${provider} for the cloud's reservations, or to kubeadm for none.`;
  yield { severity: 'warning', object: keyOf(reservation), field: 'spec.provider', message };
}

/** Most nodes have no settings and list all that they should, which this tells without building anything. */
const isPlain = ({ source, kubelet }: Subject): boolean =>
  source.kind === 'Node' &&
  kubelet.reservation === undefined &&
  'cpu' in kubelet.capacity &&
  'memory' in kubelet.capacity &&
  (source.status?.allocatable?.pods ?? source.status?.capacity?.pods) !== undefined;

/** What is assumed about the nodes or wrong with their settings, said once for all equal nodes. */
export function nodeProblems(nodes: readonly Subject[]): Problem[] {
  const seen = new Set<Kubelet>();
  const problems = new Map<string, Problem>();
  for (let index = 0; index < nodes.length; index++) {
    const node = nodes[index];
    if (isPlain(node) || seen.has(node.kubelet)) continue;
    seen.add(node.kubelet);
    for (const problem of [...capacityProblems(node), ...settingProblems(node), ...presetProblems(node)]) {
      // One Reservation can fail on thousands of nodes with messages that differ only in their figures.
      const key = `${problem.object} ${problem.message.replace(/\d\w*/g, '')}`;
      if (!problems.has(key)) problems.set(key, problem);
    }
  }
  return [...problems.values()];
}
