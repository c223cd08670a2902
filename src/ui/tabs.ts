import { type ComponentType, lazy } from 'react';
import { ClusterView } from './cluster/ClusterView.tsx';
import type { Choice } from './controls/Tabs.tsx';

const CapacityView = lazy(async () => ({ default: (await import('./review/CapacityView.tsx')).CapacityView }));
const ResilienceView = lazy(async () => ({ default: (await import('./review/ResilienceView.tsx')).ResilienceView }));
const CompareView = lazy(async () => ({ default: (await import('./review/CompareView.tsx')).CompareView }));

/** The centre's tabs. A `View` may be `lazy`. */
export const TABS: (Choice<string> & { label: string; View: ComponentType })[] = [
  { value: 'cluster', label: 'Cluster', View: ClusterView },
  { value: 'capacity', label: 'Capacity', View: CapacityView },
  { value: 'resilience', label: 'Resilience', View: ResilienceView },
  { value: 'compare', label: 'Compare', View: CompareView },
];
