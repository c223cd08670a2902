import type { Part, WaterfallStep } from '../../engine/kubelet/waterfall.ts';

/** Fills are CSS backgrounds, so that the reserved parts have the patterns of the node cards. */
export const PARTS: Record<Part, { label: string; fill: string; total?: true }> = {
  capacity: { label: 'Capacity', fill: 'var(--reserved)', total: true },
  kubeReserved: { label: 'kube-reserved', fill: 'var(--pattern-kube-reserved)' },
  systemReserved: { label: 'system-reserved', fill: 'var(--pattern-system-reserved)' },
  eviction: { label: 'Eviction threshold', fill: 'var(--pattern-eviction)' },
  hugePages: { label: 'Huge pages', fill: 'var(--pattern-reserved)' },
  unexplained: { label: 'Held back', fill: 'var(--pattern-reserved)' },
  refused: { label: 'No kubelet', fill: 'var(--danger)' },
  allocatable: { label: 'Allocatable', fill: 'var(--accent-solid)', total: true },
  daemonSets: { label: 'DaemonSets', fill: 'var(--series-4)' },
  otherPods: { label: 'Other pods', fill: 'var(--series-5)' },
  free: { label: 'Free', fill: 'var(--series-2)', total: true },
};

export interface WaterfallProps {
  resource: string;
  steps: WaterfallStep[];
}

export const signed = ({ part, amount }: WaterfallStep, text: string): string =>
  amount > 0 && !PARTS[part].total ? `−${text}` : text.replace('-', '−');
