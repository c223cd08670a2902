import type { Check } from '../../scenario/types.ts';
import type { CheckKind } from '../timeline/actions.ts';

export const CHECKS: Record<CheckKind, { label: string; description: string }> = {
  noPending: { label: 'Nothing Pending', description: 'Of all pods, a workload, or from a priority up' },
  running: { label: 'Enough running', description: 'A workload keeps so many pods' },
  onlyOn: { label: 'Only on these nodes', description: 'Workloads keep to a pool, or have it to themselves' },
  skew: { label: 'Evenly spread', description: 'A bound on skew across zones, or any label' },
  fill: { label: 'Not too full', description: 'A bound on each node’s requests' },
};

export const CHECK_KINDS = Object.keys(CHECKS) as CheckKind[];

export const kindOf = (check: Check): CheckKind => CHECK_KINDS.find((kind) => kind in check) as CheckKind;
