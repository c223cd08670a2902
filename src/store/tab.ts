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

const KEY = 'podfit.unsaved';

/** Where storage is blocked or full, the first save says so. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | null {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

export const browserTab: Tab = {
  address: () => ({ hash: location.hash, mark: history.state }),
  setAddress: (hash, mark, push) => history[push ? 'pushState' : 'replaceState'](mark, '', hash),
  stash: (text) => withStorage((storage) => storage.setItem(KEY, text)),
  unstash: () =>
    withStorage((storage) => {
      const text = storage.getItem(KEY);
      storage.removeItem(KEY);
      return text;
    }),
};
