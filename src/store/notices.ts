import type { Problem } from '../scenario/types.ts';

/** A message for the whole page, shown under the header. */
export interface PageNotice {
  /** A later notice on the same topic replaces this one. */
  topic: string;
  tone: 'accent' | 'success' | 'warning' | 'danger';
  message: string;
  problems?: Problem[];
  /** It speaks of the scenario as it is now, and goes at the next change. */
  fleeting?: boolean;
  actions?: { label: string; run(): void }[];
}

export interface Notices {
  notices: PageNotice[];
  notify(notice: PageNotice): void;
  dismiss(topic: string): void;
}

export function createNotices(set: (change: Partial<Notices>) => void, get: () => Notices): Notices {
  const without = (topic: string): PageNotice[] => get().notices.filter((notice) => notice.topic !== topic);
  return {
    notices: [],
    notify: (notice) => set({ notices: [...without(notice.topic), notice] }),
    dismiss(topic) {
      const notices = without(topic);
      if (notices.length < get().notices.length) set({ notices });
    },
  };
}
