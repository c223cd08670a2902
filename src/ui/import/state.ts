import { create } from 'zustand';
import type { Progress } from '../../engine/types.ts';
import type { ImportOutcome, NamedBlob } from '../../worker/commands/import.ts';

export type Mode = 'merge' | 'replace';

/** One import, from its start to its report. */
export interface Job {
  files: NamedBlob[];
  mode: Mode;
  cancel(): void;
  progress?: Progress;
  outcome?: ImportOutcome;
}

interface ImportState {
  open: boolean;
  job?: Job;
}

export const useImport = create<ImportState>(() => ({ open: false }));

export const openImport = (): void => useImport.setState({ open: true, job: undefined });

export function closeImport(): void {
  useImport.getState().job?.cancel();
  useImport.setState({ open: false, job: undefined });
}
