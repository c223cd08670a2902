import { enableArrayMethods, produce, setAutoFreeze } from 'immer';
import type { StoreApi } from 'zustand';
import { keepBaseline } from '../scenario/baseline.ts';
import { recordEdit } from '../scenario/changes.ts';
import type { Scenario } from '../scenario/types.ts';
import { EMPTY_SCENARIO } from '../worker/patch.ts';
import { History } from './history.ts';
import { mergeView, type View } from './view.ts';

// Freezing would walk every object, and without the plugin `find` and `splice` would make a draft of each.
setAutoFreeze(false);
enableArrayMethods();

export interface Editing {
  scenario: Scenario;
  view: View;
  /** Counts the scenarios opened so far: 0 until the first has loaded. A handy React key. */
  opened: number;
  canUndo: boolean;
  canRedo: boolean;
  /**
   * The only write path. Edits with the same `gesture` are one undo step until `endGesture`.
   * On `draft.objects`, `find`, `findIndex`, `some`, `push` and `splice` are cheap at any size; loops are not.
   */
  edit(recipe: (draft: Scenario) => void, options?: { gesture?: string }): void;
  /** As `edit`, for a scenario that is already made. With `facts`, what it brings is the cluster's own, and no edit. */
  commit(scenario: Scenario, options?: { gesture?: string; facts?: boolean }): void;
  endGesture(): void;
  undo(): void;
  redo(): void;
  setView(change: View): void;
  replaceView(view: View): void;
  /** Starts on another scenario, with no history. */
  load(scenario: Scenario, view: View): void;
}

export function createEditing(set: (change: Partial<Editing>) => void, get: StoreApi<Editing>['getState']): Editing {
  let history = new History();
  const show = (scenario: Scenario, rest?: Partial<Editing>): void =>
    set({ scenario, canUndo: history.canUndo, canRedo: history.canRedo, ...rest });

  return {
    scenario: EMPTY_SCENARIO,
    view: {},
    opened: 0,
    canUndo: false,
    canRedo: false,
    edit(recipe, options) {
      get().commit(
        produce(get().scenario, (draft) => void recipe(draft)),
        options,
      );
    },
    commit(next, options) {
      const before = get().scenario;
      if (next === before) return;
      const scenario = keepBaseline(before, options?.facts ? next : recordEdit(before, next));
      history.record(before, scenario, options?.gesture);
      show(scenario);
    },
    endGesture: () => history.endGesture(),
    undo: () => show(history.undo(get().scenario)),
    redo: () => show(history.redo(get().scenario)),
    setView: (change) => set({ view: mergeView(get().view, change) }),
    replaceView: (view) => set({ view }),
    load(scenario, view) {
      history = new History();
      show(scenario, { view, opened: get().opened + 1 });
    },
  };
}
