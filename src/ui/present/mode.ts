import { type State, store } from '../../store/index.ts';
import './present.css';

/** A lesson or a presentation leaves out the scenario panel until it is wanted. */
export const isPaged = ({ scenario, view }: State): boolean => Boolean(view.present || scenario.spec.lesson);

export const showsEditor = (state: State): boolean => !isPaged(state) || Boolean(state.view.edit || state.view.object);

export function setEditor(edit: boolean): void {
  store.getState().setView(edit ? { edit } : { edit, object: undefined });
}

export function setPresenting(present: boolean): void {
  const { scenario, setView } = store.getState();
  setView(present && !scenario.spec.lesson ? { present, tab: undefined, edit: false, object: undefined } : { present });
}

store.subscribe((state) => {
  const { present = false, edit, object } = state.view;
  document.documentElement.toggleAttribute('data-present', present);
  // Going back from a form to the list must not close the panel.
  if (object && !edit && isPaged(state)) queueMicrotask(() => store.getState().view.object && setEditor(true));
});
