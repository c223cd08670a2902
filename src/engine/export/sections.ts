import type { Run, Task } from '../types.ts';

/** A part of the report that takes further runs to work out, and so is there only when asked for. */
export interface ReportSection {
  /** What `podfit run --with` calls it. */
  name: string;
  title: string;
  /** Markdown, without the heading. The run is at its end, and must be left there. */
  write(run: Run): Task<string>;
}

export const REPORT_SECTIONS: readonly ReportSection[] = [];
