import { amountsOf } from '../../scenario/quantity.ts';
import type { Container, PodSpec } from '../../scenario/types.ts';
import type { RequestLine } from '../explanation-types.ts';
import { isSidecar, podRequests } from './requests.ts';
import { isInfeasible } from './resize.ts';
import type { Template } from './template.ts';

/** Where the requests that the container did not write came from. */
function origins(admitted: Container, written: Container | undefined): string[] {
  const filled = Object.keys(admitted.resources?.requests ?? {}).filter(
    (name) => !written?.resources?.requests?.[name],
  );
  const fromLimit = filled.filter((name) => written?.resources?.limits?.[name]);
  const fromRange = filled.filter((name) => !fromLimit.includes(name));
  return [
    ...(fromLimit.length ? [`${fromLimit.join(', ')}: no request, so the limit`] : []),
    ...(fromRange.length ? [`${fromRange.join(', ')}: the LimitRange's default`] : []),
    ...(Object.keys(admitted.resources?.requests ?? {}).length ? [] : ['requests nothing']),
  ];
}

function containerLine(
  kind: string,
  container: Container,
  written: Container | undefined,
  ...rules: string[]
): RequestLine {
  const note = [...rules, ...origins(container, written)].join('; ') || undefined;
  return { label: `${kind} ${container.name}`, note, amounts: amountsOf(container.resources?.requests) };
}

function totalLines(spec: PodSpec): RequestLine[] {
  const lines: RequestLine[] = [];
  const total = (label: string, note: string, skipInitContainers: boolean): void => {
    const running = { ...spec, containers: [...spec.containers, ...(spec.initContainers ?? []).filter(isSidecar)] };
    const options = { skipInitContainers, skipPodLevel: true, skipOverhead: true };
    lines.push({ label, note, amounts: podRequests(skipInitContainers ? running : spec, options) });
  };
  if (spec.initContainers?.some((container) => !isSidecar(container))) {
    total('While running', 'containers and sidecars together', true);
    total('At its largest', 'the larger of that and each init container with the sidecars before it', false);
  }
  if (spec.resources?.requests) {
    const amounts = amountsOf(spec.resources.requests);
    lines.push({ label: 'Pod-level resources', note: 'replace the containers’ total', amounts });
  }
  if (spec.overhead)
    lines.push({ label: 'Overhead', note: 'added for its RuntimeClass', amounts: amountsOf(spec.overhead) });
  return lines;
}

function resizeLines({ spec, draft: { resize }, demand }: Template): RequestLine[] {
  if (!resize || demand.spec.containers === spec.containers) return [];
  const note = isInfeasible(resize)
    ? 'it can never fit, so what the pod holds now counts'
    : 'until it is done, the larger of the old and the new request counts';
  return [{ label: 'In-place resize', note, amounts: demand.requests }];
}

export function requestWorking(template: Template): RequestLine[] {
  const { spec, draft, demand } = template;
  return [
    ...(spec.initContainers ?? []).map((container, index) => {
      const written = draft.spec.initContainers?.[index];
      return isSidecar(container)
        ? containerLine('Sidecar', container, written, 'keeps running, so it adds')
        : containerLine('Init container', container, written, 'ends before the next starts');
    }),
    ...spec.containers.map((container, index) => containerLine('Container', container, draft.spec.containers[index])),
    ...totalLines(spec),
    ...resizeLines(template),
    { label: 'Effective request', amounts: demand.requests },
  ];
}
