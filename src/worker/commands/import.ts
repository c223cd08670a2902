import { type ImportReport, importFiles, mergeScenarios } from '../../scenario/import/index.ts';
import type { Problem } from '../../scenario/types.ts';
import type { Context } from '../host.ts';

export interface NamedBlob {
  name: string;
  blob: Blob;
}

export interface ImportOutcome {
  /** False if nothing could be taken, which leaves the scenario as it was. */
  done: boolean;
  problems: Problem[];
  report?: ImportReport;
}

/** Proposes the scenario with the files merged in, or the files alone. */
export async function files(
  { scenario: current, signal, onProgress, propose }: Context,
  { files, replace }: { files: NamedBlob[]; replace: boolean },
): Promise<ImportOutcome> {
  const base = replace ? undefined : current;
  const sources = files.map(({ name, blob }) => ({ name, size: blob.size, stream: () => blob.stream() }));
  const { scenario, problems, report } = await importFiles(sources, { signal, onProgress, base });
  const done = report.taken.length > 0;
  if (done) await propose(mergeScenarios(base, scenario), replace);
  return { done, problems, report };
}
