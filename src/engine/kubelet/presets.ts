import type { Provider } from '../../scenario/kubelet-settings.ts';
import { type Amounts, amountOf } from '../../scenario/quantity.ts';
import type { KubeletSettings, ProviderInputs } from '../../scenario/types.ts';
import type { WorkingLine } from '../explanation-types.ts';
import type { Preset } from '../resolved-node.ts';
import { bootDiskGiB, GI, MI, nominalMemoryMiB } from './clouds.ts';
import type { InstanceType } from './instance-types.ts';

export interface Machine {
  /** Has `pods` only if the scenario lists it. */
  capacity: Amounts;
  type: InstanceType | undefined;
  inputs: ProviderInputs;
  /** Set by the Reservation or the listed capacity. */
  maxPods: number | undefined;
}

export type { Preset };

export const DEFAULT_MAX_PODS = 110;

/** Up to each edge, this many hundredths of what lies in that tier. */
type Tiers = [edge: number, percent: number][];

const REST = Number.POSITIVE_INFINITY;
const CPU_TIERS: Tiers = [
  [1000, 6],
  [2000, 1],
  [4000, 0.5],
  [REST, 0.25],
];
const AKS_CPU_TIERS: Tiers = [
  [1000, 6],
  [2000, 4],
  [4000, 2],
  [REST, 1],
];
const memoryTiers = (gigabyte: number): Tiers => [
  [4 * gigabyte, 25],
  [8 * gigabyte, 20],
  [16 * gigabyte, 10],
  [128 * gigabyte, 6],
  [REST, 2],
];

interface Sum {
  formula: string;
  value: number;
}

function tiered(amount: number, tiers: Tiers, unit: string): Sum {
  const terms = tiers
    .map(([edge, percent], index) => ({ percent, part: Math.min(amount, edge) - (tiers[index - 1]?.[0] ?? 0) }))
    .filter(({ part }) => part > 0);
  return {
    formula: terms.map(({ percent, part }) => `${percent}% × ${part}${unit}`).join(' + ') || '0',
    value: terms.reduce((sum, { percent, part }) => sum + percent * part, 0) / 100,
  };
}

const line = (label: string, { formula, value }: Sum, unit: string): WorkingLine => ({
  label,
  formula,
  value: `${Math.floor(value)}${unit}`,
});
const fixed = (label: string, value: string, why = 'fixed'): WorkingLine => ({ label, formula: why, value });

function preset(field: 'kubeReserved' | 'systemReserved', working: WorkingLine[], rest: KubeletSettings): Preset {
  const reserved = Object.fromEntries(working.map(({ label, value }) => [label, String(value)]));
  return { settings: { [field]: reserved, ...rest }, working };
}

const cpuLine = ({ capacity }: Machine, tiers: Tiers): WorkingLine =>
  line('cpu', tiered(capacity.cpu ?? 0, tiers, 'm'), 'm');

const soldMiB = ({ capacity, type, inputs }: Machine): number =>
  inputs.nominalMemory
    ? Math.floor(amountOf('memory', inputs.nominalMemory) / MI)
    : nominalMemoryMiB(capacity.memory ?? 0, type);

const thresholds = (memory: string): Record<string, string> => ({
  'memory.available': memory,
  'nodefs.available': '10%',
  'nodefs.inodesFree': '5%',
});

export const eksReservedCpu = (millicores: number): number => Math.floor(tiered(millicores, CPU_TIERS, 'm').value);
export const eksReservedMemoryMiB = (pods: number): number => 255 + 11 * pods;

function eks(machine: Machine): Preset {
  // The reservation follows the network interfaces' limit, even when the kubelet is given another maxPods.
  const pods = machine.inputs.eniMaxPods ?? machine.type?.eniMaxPods ?? machine.capacity.pods ?? DEFAULT_MAX_PODS;
  const memory = line('memory', { formula: `255Mi + 11Mi × ${pods} pods`, value: eksReservedMemoryMiB(pods) }, 'Mi');
  const working = [cpuLine(machine, CPU_TIERS), memory, fixed('ephemeral-storage', '1Gi')];
  return {
    ...preset('kubeReserved', working, { evictionHard: thresholds('100Mi'), maxPods: pods }),
    ...(machine.maxPods === undefined && { managedMaxPods: (machine.capacity.cpu ?? 0) < 30_000 ? 110 : 250 }),
  };
}

function gkeMemory(machine: Machine): Sum {
  const sold = soldMiB(machine);
  // Real nodes match only with tiers that end at 4000, 8000 and 16000 MiB, whatever the documentation says.
  const base = sold < 1024 ? { formula: '255Mi under 1Gi', value: 255 } : tiered(sold, memoryTiers(1000), 'Mi');
  if (!machine.inputs.imageStreaming) return base;
  const streaming = Math.floor(Math.floor(base.value) * 0.04);
  return { formula: `${base.formula} + ${streaming}Mi for image streaming`, value: base.value + streaming };
}

function gke(machine: Machine): Preset {
  const { inputs, type, capacity } = machine;
  const disk = inputs.bootDisk
    ? Math.floor(amountOf('memory', inputs.bootDisk) / GI)
    : bootDiskGiB(capacity['ephemeral-storage'] ?? 0);
  const storage = {
    formula: `min(50% × ${disk}Gi, 6Gi + 35% × ${disk}Gi, 100Gi)`,
    value: Math.min(disk / 2, 6 + (35 * disk) / 100, 100),
  };
  const cpu =
    (inputs.sharedCore ?? type?.sharedCore) ? fixed('cpu', '1060m', 'shared-core E2') : cpuLine(machine, CPU_TIERS);
  const working = [cpu, line('memory', gkeMemory(machine), 'Mi'), line('ephemeral-storage', storage, 'Gi')];
  return preset('kubeReserved', working, { evictionHard: thresholds('100Mi') });
}

function aks(machine: Machine): Preset {
  const [maxPods, sold] = [machine.maxPods ?? 250, soldMiB(machine)];
  const memory = {
    formula: `min(20Mi × ${maxPods} pods + 50Mi, 25% × ${sold}Mi)`,
    value: Math.min(20 * maxPods + 50, sold / 4),
  };
  return preset('kubeReserved', [cpuLine(machine, AKS_CPU_TIERS), line('memory', memory, 'Mi')], {
    evictionHard: thresholds('100Mi'),
    maxPods,
  });
}

function olderAks(machine: Machine): Preset {
  const memory = line('memory', tiered(soldMiB(machine), memoryTiers(1024), 'Mi'), 'Mi');
  return preset('kubeReserved', [cpuLine(machine, AKS_CPU_TIERS), memory], { evictionHard: thresholds('750Mi') });
}

const openShift = (cpu: WorkingLine, memory: WorkingLine): Preset =>
  preset('systemReserved', [cpu, memory, fixed('ephemeral-storage', '1Gi')], { maxPods: 250 });

function autoSized({ capacity }: Machine, memoryOf: (visibleGiB: number) => Sum): Preset {
  const others = Math.max(0, Math.ceil((capacity.cpu ?? 0) / 1000) - 1);
  const cpu = {
    formula: `max(500m, 60m + 12m × ${others}), to the nearest 10m`,
    value: Math.max(500, 10 * Math.round((60 + 12 * others) / 10)),
  };
  const { formula, value } = memoryOf(Math.floor((capacity.memory ?? 0) / GI));
  const memory = { formula: `${formula}, to the nearest Gi`, value: Math.round(value) };
  return openShift(line('cpu', cpu, 'm'), line('memory', memory, 'Gi'));
}

function openShiftMemory(size: number): Sum {
  if (size <= 8) return { formula: '1Gi up to 8Gi', value: 1 };
  if (size <= 128) return { formula: `1Gi + 6% × ${size - 8}Gi`, value: (100 + 6 * (size - 8)) / 100 };
  return { formula: `7.72Gi + 2% × ${size - 120}Gi`, value: (772 + 2 * (size - 120)) / 100 };
}

export const PRESETS: Record<Provider, { title: string; apply(machine: Machine): Preset }> = {
  eks: { title: 'Amazon EKS', apply: eks },
  gke: { title: 'Google GKE', apply: gke },
  aks: { title: 'Azure AKS, from 1.29', apply: aks },
  'aks-before-1.29': { title: 'Azure AKS, before 1.29', apply: olderAks },
  openshift: { title: 'OpenShift 4.21, auto-sized', apply: (machine) => autoSized(machine, openShiftMemory) },
  'openshift-4.20-auto': {
    title: 'OpenShift 4.20, auto-sized',
    apply: (machine) => autoSized(machine, (size) => tiered(size, memoryTiers(1), 'Gi')),
  },
  'openshift-static': {
    title: 'OpenShift, static',
    apply: () => openShift(fixed('cpu', '500m'), fixed('memory', '1Gi')),
  },
  kubeadm: { title: 'kubeadm', apply: () => ({ settings: {}, working: [] }) },
};
