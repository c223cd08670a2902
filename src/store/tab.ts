/** Kept with an entry of the browser's history, to tie it to the scenario that was edited there. */
export interface Mark {
  id: string;
  /** False after a failed save, when the link is newer than what storage holds. */
  stored: boolean;
}

/** What the store needs of the browser tab. */
export interface Tab {
  address(): { hash: string; mark: Mark | null };
  setAddress(hash: string, mark: Mark | null, push: boolean): void;
  /** Text that outlives a reload. Written at once, unlike the database. */
  stash(text: string): void;
  /** Takes it out again. */
  unstash(): string | null;
}

const STASH_KEY = 'podfit.unsaved';
const ADDRESS_KEY = 'podfit.address';

/** Where storage is blocked or full, the first save says so. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | null {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

const put = (key: string, text: string): unknown => withStorage((storage) => storage.setItem(key, text));

const take = (key: string): string | null =>
  withStorage((storage) => {
    const text = storage.getItem(key);
    storage.removeItem(key);
    return text;
  });

let justReloaded = performance
  .getEntriesByType('navigation')
  .some((entry) => (entry as PerformanceNavigationTiming).type === 'reload');

// An address that is set while a reload is under way is lost, with its mark, so the last one is also kept aside.
// Not in a frame, since frames share their tab's storage.
export const browserTab: Tab = {
  address() {
    const last = self === top && take(ADDRESS_KEY);
    const address = justReloaded && last ? JSON.parse(last) : { hash: location.hash, mark: history.state };
    justReloaded = false;
    return address;
  },
  setAddress(hash, mark, push) {
    if (self === top) put(ADDRESS_KEY, JSON.stringify({ hash, mark }));
    history[push ? 'pushState' : 'replaceState'](mark, '', hash);
  },
  stash: (text) => put(STASH_KEY, text),
  unstash: () => take(STASH_KEY),
};
