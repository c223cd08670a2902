// The scenario says where the lesson stands, so that undo turns pages back. The view repeats it, for the link.
import { placeIn, scenesOf, stage } from '../../scenario/lesson.ts';
import type { Lesson, Place, Region, Scenario } from '../../scenario/types.ts';
import { type State, session, store } from '../../store/index.ts';
import { ask } from '../../store/query.ts';
import { mergeView } from '../../store/view.ts';
import type { Pane } from '../Layout.tsx';
import { useScreen } from '../screen.ts';
import { pause } from '../timeline/actions.ts';

const IN_CLUSTER: Region[] = ['summary', 'pending', 'nodes', 'switches', 'timeline', 'checks'];

const paneOf = (region: Region): Pane =>
  IN_CLUSTER.includes(region) ? 'cluster' : region === 'scenario' ? 'scenario' : 'inspector';

export const highlightAt = ({ pages }: Lesson, { page, answer }: Place): Region | undefined =>
  scenesOf(pages[page - 1], answer !== undefined).findLast(({ highlight }) => highlight)?.highlight;

/** Set while the scenario and the view are being changed together. */
let turning = false;

async function seekStep(afterStep: number): Promise<void> {
  const { scenario, setView } = store.getState();
  // A run that fails says so under the header.
  const run = await ask('timeline.overview', {}).catch(() => undefined);
  if (!run || store.getState().scenario !== scenario) return;
  const position = afterStep === 0 ? run.settled : (run.steps[afterStep - 1]?.end ?? run.length);
  setView({ position: position < run.length ? position : undefined });
}

function look(lesson: Lesson, place: Place): void {
  const { view, replaceView } = store.getState();
  const page = lesson.pages[place.page - 1];
  const revealed = place.answer === undefined ? undefined : page.predict?.reveal;
  // A reveal keeps its page's selection, but plays on to the end of the timeline.
  const { position, afterStep: _, ...selection } = page.view ?? {};
  const { afterStep, ...own } = (revealed ?? page).view ?? {};
  const shown = mergeView(selection, own);
  const edit = page.challenge !== undefined || shown.object !== undefined;
  pause();
  replaceView({ lesson: place.page, answer: place.answer, ...shown, edit, embed: view.embed, present: view.present });
  useScreen.setState({ pane: paneOf(highlightAt(lesson, place) ?? (edit ? 'scenario' : 'nodes')), search: '' });
  if (afterStep !== undefined) void seekStep(afterStep);
}

function show(wanted: Partial<Place>, put: (scenario: Scenario) => void, keepView = false): void {
  const { scenario, setView } = store.getState();
  const { lesson } = scenario.spec;
  if (!lesson) return;
  const place = placeIn(lesson, wanted);
  turning = true;
  try {
    put(stage(scenario, place));
    if (keepView) setView({ lesson: place.page, answer: place.answer });
    else look(lesson, place);
  } finally {
    turning = false;
  }
}

/** Shows a place as its author left it. Undo brings back the page before, with any edits. */
export const turnTo = (place: Place): void =>
  show(place, (staged) => {
    session.derive(staged);
    store.getState().commit(staged, { facts: true });
  });

/** One page on or back. */
export function turnBy(pages: 1 | -1): void {
  const { lesson } = store.getState().scenario.spec;
  const page = (lesson?.progress?.page ?? 1) + pages;
  if (lesson?.pages[page - 1]) turnTo({ page });
}

/** Keeps the cluster as an ordinary scenario. */
export function leaveLesson(): void {
  const { scenario, commit, setView } = store.getState();
  const { lesson, ...spec } = scenario.spec;
  commit({ ...scenario, spec });
  setView({ lesson: undefined, answer: undefined, edit: undefined });
}

function follow({ scenario, view }: State, scenarioLeads: boolean): void {
  const { lesson } = scenario.spec;
  if (!lesson || turning) return;
  const { lesson: page, answer, embed, present, ...selection } = view;
  if (!lesson.progress) {
    // Opening is not an edit, so there is nothing to undo.
    const open = (staged: Scenario): void => {
      session.derive(staged);
      store.setState({ scenario: staged });
    };
    show({ page, answer }, open, !scenarioLeads && page !== undefined && Object.keys(selection).length > 0);
    return;
  }
  const place = placeIn(lesson, lesson.progress);
  if (page === place.page && answer === place.answer) return;
  if (scenarioLeads || page === undefined) show(place, () => {});
  else turnTo({ page, answer });
}

/** Keeps the scenario and the view at the same place, until the result is called. */
export function followLesson(): () => void {
  follow(store.getState(), false);
  return store.subscribe((state, before) => {
    // The others hear of this change first.
    if (turning || (state.scenario === before.scenario && state.view === before.view)) return;
    const scenarioLeads = state.scenario !== before.scenario && state.opened === before.opened;
    queueMicrotask(() => follow(store.getState(), scenarioLeads));
  });
}
