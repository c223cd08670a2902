import { ANNOTATION } from '../../scenario/names.ts';
import type { Amounts } from '../../scenario/quantity.ts';
import type { Annotations, Container, Labels, OwnerReference, Pod, PodSpec } from '../../scenario/types.ts';
import { NONE, plus } from '../collections.ts';
import { type AffinityTerm, holdTerms } from './affinity-terms.ts';
import type { Claim } from './claim.ts';
import type { Cluster } from './cluster.ts';
import type { PodInfo } from './pod-info.ts';
import type { PodSet } from './pod-set.ts';
import { isSidecar, podRequests } from './requests.ts';
import { resizedSpec } from './resize.ts';
import type { Charge } from './resources.ts';

export interface HostPort {
  port: number;
  protocol: string;
  ip: string;
}

/** A pod as submitted, but for its name. */
export interface PodDraft {
  namespace: string;
  labels: Labels;
  annotations: Annotations | undefined;
  owner: OwnerReference | undefined;
  terminating: boolean;
  spec: PodSpec;
  /** A listed pod's status, while it is being resized in place. */
  resize?: Pod['status'];
}

const ANY_ADDRESS = '0.0.0.0';

export const portsConflict = (a: HostPort, b: HostPort): boolean =>
  a.port === b.port && a.protocol === b.protocol && (a.ip === b.ip || a.ip === ANY_ADDRESS || b.ip === ANY_ADDRESS);

function hostPortsOf({ containers, initContainers }: PodSpec, sidecars: boolean): readonly HostPort[] {
  const running: Container[] =
    initContainers && sidecars ? [...initContainers.filter(isSidecar), ...containers] : containers;
  let found: readonly HostPort[] = NONE;
  for (let index = 0; index < running.length; index++) {
    const { ports } = running[index];
    if (!ports) continue;
    for (const { hostPort, protocol = 'TCP', hostIP } of ports) {
      if (hostPort) found = [...found, { port: hostPort, protocol, ip: hostIP || ANY_ADDRESS }];
    }
  }
  return found;
}

export interface Admitted {
  spec: PodSpec;
  /** Why the API server would refuse the pod. */
  refusal: string | undefined;
  notes: readonly string[];
}

/** What the API server does to a pod before the scheduler sees it. */
export interface Admitter {
  admit(draft: PodDraft): Admitted;
}

/** What a pod asks of a node's resources. Templates with the same containers share one. */
export class Demand {
  readonly spec: PodSpec;
  /** What must be free for it to fit. */
  readonly requests: Amounts;
  /** What resource scores take it to ask for. */
  readonly scoredRequests: Amounts;
  /** What it adds to a node's totals. */
  readonly charges: readonly Charge[];
  shared = false;
  /** How many of the pods that ask for it are waiting for their first try. */
  untried = 0;

  constructor({ release, resources }: Cluster, spec: PodSpec) {
    this.spec = spec;
    this.requests = podRequests(spec);
    const { held, nonZero, scored } = release.accounting(spec, this.requests, resources);
    this.scoredRequests = scored;
    this.charges = resources.charges(held, nonZero);
  }
}

const sameDemand = (a: PodSpec, b: PodSpec): boolean =>
  a.containers === b.containers &&
  a.initContainers === b.initContainers &&
  a.resources === b.resources &&
  a.overhead === b.overhead &&
  // On 1.9 the size limit of an emptyDir is a request.
  (a.volumes === b.volumes || ![a, b].some(({ volumes }) => volumes?.some(({ emptyDir }) => emptyDir?.sizeLimit)));

/** Everything that equal pods share, compiled once. */
export class Template {
  readonly draft: PodDraft;
  /** What admitted it. A step that changes a LimitRange or a class replaces that. */
  readonly admission: Admitter;
  readonly namespace: string;
  readonly labels: Labels;
  readonly terminating: boolean;
  /** After defaulting and admission. */
  readonly spec: PodSpec;
  readonly priority: number;
  /** Why the API server would refuse such a pod. */
  readonly refusal: string | undefined;
  notes: readonly string[];
  readonly demand: Demand;
  readonly ports: readonly HostPort[];
  readonly claims: readonly Claim[];
  readonly volumeCount: number;
  readonly terms: readonly AffinityTerm[];
  /** The sets that its pods count in. */
  sets: readonly PodSet[] = NONE;
  pods: PodInfo[] = [];
  running = 0;
  pending = 0;
  /** The previous template with the same labels object: a linked list that `Templates.of` searches. */
  earlier: Template | undefined = undefined;

  /** `name` is needed only for generic ephemeral volumes, whose claims are named after their pod. A `sibling` was submitted with the same containers. */
  constructor(cluster: Cluster, draft: PodDraft, name: string, sibling: Template | undefined) {
    const { spec, refusal, notes } = cluster.admission.admit(draft);
    this.draft = draft;
    this.admission = cluster.admission;
    this.namespace = draft.namespace;
    this.labels = draft.labels;
    this.terminating = draft.terminating;
    this.spec = spec;
    this.priority = spec.priority ?? 0;
    this.refusal = refusal;
    this.notes = notes;
    const counted = draft.resize && cluster.release.scheduler.inPlaceResize ? resizedSpec(spec, draft.resize) : spec;
    this.demand = sibling ? cluster.templates.demandOf(counted, sibling.demand) : new Demand(cluster, counted);
    this.ports = hostPortsOf(spec, cluster.release.scheduler.sidecarPorts);
    this.claims = spec.volumes ? cluster.volumes.claimsOf(this, name) : NONE;
    this.volumeCount = spec.volumes?.length ?? 0;
    cluster.podIndex.add(this);
    this.terms = spec.affinity?.podAffinity || spec.affinity?.podAntiAffinity ? holdTerms(cluster, this) : NONE;
  }

  adopt(pod: PodInfo): void {
    this.pods = plus(this.pods, pod);
  }

  note(text: string): void {
    if (!this.notes.includes(text)) this.notes = [...this.notes, text];
  }

  get mirror(): boolean {
    return this.draft.annotations?.[ANNOTATION.mirror] !== undefined || this.draft.owner?.kind === 'Node';
  }
}

function sameSpec(a: PodSpec, b: PodSpec): boolean {
  if (a === b) return true;
  if (a.containers !== b.containers) return false;
  let key: keyof PodSpec;
  for (key in a) if (a[key] !== b[key] && key !== 'nodeName') return false;
  for (key in b) if (a[key] === undefined && b[key] !== undefined && key !== 'nodeName') return false;
  return true;
}

const sameDraft = (a: PodDraft, b: PodDraft): boolean =>
  a.labels === b.labels &&
  a.namespace === b.namespace &&
  a.annotations === b.annotations &&
  a.owner === b.owner &&
  a.terminating === b.terminating &&
  a.resize === b.resize &&
  sameSpec(a.spec, b.spec);

/** Pods of equal labels mostly come from a few revisions or namespaces. */
const MAX_EARLIER_COMPARED = 4;

/** Interns templates, comparing a draft's parts by identity. A miss only costs a second, equal template. */
export class Templates {
  /** No pod has a lower priority, which spares most Pending pods a search for victims. */
  lowestPriority = Number.POSITIVE_INFINITY;
  private readonly cluster: Cluster;
  /** A pod with containers of its own is entered here and nowhere else. */
  private readonly firstByContainers = new Map<Container[], Template>();
  private readonly latestByLabels = new Map<Labels, Template>();
  private readonly demands = new Map<Container[], Demand>();

  constructor(cluster: Cluster) {
    this.cluster = cluster;
  }

  demandOf(spec: PodSpec, likely: Demand): Demand {
    const known = sameDemand(likely.spec, spec) ? likely : this.demands.get(spec.containers);
    if (known && sameDemand(known.spec, spec)) {
      known.shared = true;
      return known;
    }
    const demand = new Demand(this.cluster, spec);
    this.demands.set(spec.containers, demand);
    return demand;
  }

  of(draft: PodDraft, name: string): Template {
    const { containers, volumes } = draft.spec;
    const { admission } = this.cluster;
    const first = this.firstByContainers.get(containers);
    const latest = first && this.latestByLabels.get(draft.labels);
    // The claim of a generic ephemeral volume is named after its pod.
    if (first && !volumes?.some(({ ephemeral }) => ephemeral)) {
      for (let known = latest, tried = 0; known && tried < MAX_EARLIER_COMPARED; known = known.earlier, tried++)
        if (sameDraft(known.draft, draft) && known.admission === admission) return known;
      if (sameDraft(first.draft, draft) && first.admission === admission) return first;
    }
    const template = new Template(this.cluster, draft, name, first);
    template.earlier = latest;
    if (first) this.latestByLabels.set(draft.labels, template);
    else this.firstByContainers.set(containers, template);
    this.lowestPriority = Math.min(this.lowestPriority, template.priority);
    return template;
  }
}
