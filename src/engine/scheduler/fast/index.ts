import type { Cluster } from '../../state/cluster.ts';
import type { NodeInfo } from '../../state/node-info.ts';
import type { PodInfo } from '../../state/pod-info.ts';
import type { Diagnosis } from '../fit-error.ts';
import type { Phases } from '../phases.ts';
import type { Plan } from '../plan.ts';
import type { DryRun } from '../victims.ts';
import { Diagnoser } from './diagnose.ts';
import { DryRunCache } from './dry-run-cache.ts';
import { type Found, Search } from './search.ts';
import { HostSelector } from './select-host.ts';

/** The accelerators. They know plugins only by their hints, and must answer exactly as `PlainPhases` does. */
export class FastPhases implements Phases {
  private readonly search: Search;
  private readonly selector: HostSelector;
  private readonly diagnoser: Diagnoser;
  private readonly dryRuns: DryRunCache;

  constructor(cluster: Cluster) {
    this.search = new Search(cluster);
    this.selector = new HostSelector(cluster);
    this.diagnoser = new Diagnoser(cluster);
    this.dryRuns = new DryRunCache(cluster);
  }

  findNodesThatPassFilters(plan: Plan, pod: PodInfo, start: number, wanted: number): Found {
    return this.search.run(plan, pod, start, wanted);
  }

  selectHost(plan: Plan, found: Found, dice: number): number {
    return this.selector.select(plan, found, dice);
  }

  diagnose(plan: Plan, pod: PodInfo): Diagnosis {
    return this.diagnoser.run(plan, pod);
  }

  dryRunPreemption(plan: Plan, pod: PodInfo): (node: NodeInfo) => DryRun {
    return this.dryRuns.begin(plan, pod);
  }
}
