import { useStore } from '../../store/index.ts';
import { type Palette, paletteOf } from './colours.ts';

/** The workloads' colours. It changes only when a workload is added, renamed or removed. */
export const usePalette = (): Palette => useStore(({ scenario }) => paletteOf(scenario.objects));
