import type { Amounts } from '../../../scenario/quantity.ts';
import type { Taint } from '../../../scenario/types.ts';
import type { PodInfo } from '../../state/pod-info.ts';
import { type HostPort, portsConflict } from '../../state/template.ts';
import { type PodCompiler, type PodData, untolerated } from './pod-data.ts';
import type { Pool } from './pools.ts';
import type { Requirements } from './requirements.ts';
import type { Overhead } from './snapshot.ts';
import type { TopologyGroup } from './topology-group.ts';
import { TypeOptions } from './type-options.ts';
import { sum, type Usage } from './usage.ts';

/** A pod at one step of relaxation, with what binds it in one simulation. */
export interface Attempt {
  pod: PodData;
  groups: readonly TopologyGroup[];
  volumes: readonly Requirements[];
  /** The existing nodes before this slot cannot take it, whatever else is placed. */
  firstSlot: number;
}

/** Why a NodeClaim cannot take a pod. `options` are the claim's, as far as they had narrowed. */
export type Refusal =
  | { by: 'taint'; taint: Taint }
  | { by: 'port'; port: HostPort }
  | { by: 'hostname' }
  | { by: 'requirements' | 'volume'; options: TypeOptions; wanted: Requirements }
  | { by: 'topology'; options: TypeOptions; group: TopologyGroup }
  | { by: 'types'; options: TypeOptions; from: TypeOptions; usage: Usage }
  | { by: 'limits'; remaining: Amounts }
  | { by: 'pool' };

export const takenPort = (wanted: readonly HostPort[], used: readonly HostPort[]): HostPort | undefined =>
  wanted.length ? wanted.find((port) => used.some((other) => portsConflict(port, other))) : undefined;

/** A node that is yet to be launched, whose possibilities narrow with each pod that it takes. */
export class NodeClaim {
  readonly pool: Pool;
  readonly overhead: Overhead;
  /** What the pool's limits left when the claim was opened. */
  readonly remaining: Amounts | undefined;
  readonly pods: PodInfo[] = [];
  /** The topology key whose value it got by chance, if there is one. */
  rolled: string | undefined = undefined;
  /** Whether it has no room for even the smallest pod of its batch. */
  full = false;
  options: TypeOptions;
  usage: Usage;
  private ports: readonly HostPort[];

  constructor(pool: Pool, overhead: Overhead, remaining: Amounts | undefined) {
    this.pool = pool;
    this.overhead = overhead;
    this.remaining = remaining;
    this.options = remaining ? pool.options.within(remaining) : pool.options;
    this.usage = overhead.usage;
    this.ports = overhead.ports;
  }

  /** A quick test that most claims fail, before `tryPod` gives a reason. */
  mayTake({ pod, groups }: Attempt): boolean {
    if (!this.options.mayHold(this.usage, pod.usage)) return false;
    for (let i = 0; i < groups.length; i++) if (groups[i].perHost && !groups[i].admitsHost(pod, this)) return false;
    return true;
  }

  /** The options that would be left with the pod on it: upstream's CanAdd. */
  tryPod(attempt: Attempt, compiler: PodCompiler): TypeOptions | Refusal {
    const { pod, volumes } = attempt;
    const taint = untolerated(this.pool.taints, pod.tolerations);
    if (taint) return { by: 'taint', taint };
    const port = takenPort(pod.template.ports, this.ports);
    if (port) return { by: 'port', port };
    if (pod.hostname && !pod.hostname.has('hostname-placeholder')) return { by: 'hostname' };
    const options = this.options.and(pod.requirements);
    if (!options) return { by: 'requirements', options: this.options, wanted: pod.requirements };
    let result = this.tryVolumes(attempt, options, volumes[0], compiler);
    for (let i = 1; i < volumes.length && !(result instanceof TypeOptions); i++) {
      result = this.tryVolumes(attempt, options, volumes[i], compiler);
    }
    return result;
  }

  add(pod: PodInfo, { pod: { usage }, groups }: Attempt, options: TypeOptions): void {
    for (let i = 0; i < groups.length; i++) if (groups[i].rolled) this.rolled = groups[i].rule.key;
    this.pods.push(pod);
    this.options = options;
    this.usage = sum(this.usage, usage);
    if (pod.template.ports.length) this.ports = [...this.ports, ...pod.template.ports];
  }

  private tryVolumes(
    { pod, groups }: Attempt,
    from: TypeOptions,
    wanted: Requirements,
    compiler: PodCompiler,
  ): TypeOptions | Refusal {
    const base = from.and(wanted);
    if (!base) return { by: 'volume', options: from, wanted };
    let options = base;
    for (const group of groups) {
      const { key } = group.rule;
      if (group.perHost && group.admitsHost(pod, this)) continue;
      const domains = group.perHost ? [] : group.domainsFor(pod, base.requirements.get(key));
      const narrowed = domains.length > 0 && options.and(compiler.oneOf(key, domains));
      if (!narrowed) return { by: 'topology', options: base, group };
      options = narrowed;
    }
    if (options.holds(this.usage, pod.usage)) return options;
    return { by: 'types', options, from: this.options, usage: sum(this.usage, pod.usage) };
  }
}
