import { nextTurn } from '../../scenario/next-turn.ts';
import { counted, countedKind } from '../../scenario/words.ts';
import { client, session, store } from '../../store/index.ts';
import type { ImportOutcome, NamedBlob } from '../../worker/commands/import.ts';
import { messageOf } from '../../worker/protocol.ts';
import { type Job, type Mode, useImport } from './state.ts';

/** Milliseconds after which a paste or a drop opens the dialog, to show progress and Cancel. */
const SLOW = 700;

/** Reads the files in the worker and, unless that fails, changes the scenario in one undo step. */
export async function startImport(files: NamedBlob[], mode: Mode): Promise<void> {
  const { open: inDialog, job: earlier } = useImport.getState();
  earlier?.cancel();
  const controller = new AbortController();
  const { signal } = controller;
  let job: Job = { files, mode, cancel: () => controller.abort() };
  const update = (change: Partial<Job>): void => {
    job = { ...job, ...change };
    useImport.setState({ job });
  };
  update({});
  store.getState().dismiss('import');
  const slow = setTimeout(() => signal.aborted || useImport.setState({ open: true }), SLOW);
  let cleared: Promise<void> | undefined;
  const outcome = await client
    .command(
      'import.files',
      { files, replace: mode === 'replace' },
      {
        signal,
        onProgress: (progress) => update({ progress }),
        onScenario(scenario) {
          if (mode === 'replace') session.branchOff();
          store.getState().commit(scenario, { facts: true });
          // Taking the inspector down is a task's work too.
          if (mode === 'replace') cleared = nextTurn().then(() => store.getState().replaceView({}));
        },
      },
    )
    .catch((error): ImportOutcome => ({ done: false, problems: [{ severity: 'error', message: messageOf(error) }] }));
  clearTimeout(slow);
  await cleared;
  // Drawing a large scenario is work enough for one task.
  await nextTurn();
  if (signal.aborted) return;
  update({ outcome });
  const open = inDialog || !outcome.done || outcome.problems.some(({ severity }) => severity === 'error');
  useImport.setState({ open });
  if (!open) announce(job, outcome);
}

/** After a clean paste or drop the cluster stays in view, with a line about what joined it. */
function announce(job: Job, { report, problems }: ImportOutcome): void {
  const { notify, dismiss } = store.getState();
  const taken = report?.taken.map(countedKind).join(', ');
  const notes = problems.length + (report?.assumed.length ?? 0);
  const bringsNodes = report?.taken.some(({ kind }) => kind === 'Node' || kind === 'NodePool');
  const showReport = (): void => {
    dismiss('import');
    useImport.setState({ open: true, job });
  };
  notify({
    topic: 'import',
    tone: problems.length > 0 ? 'warning' : 'success',
    message: `${job.mode === 'merge' ? 'Added' : 'Imported'} ${taken}.${notes > 0 ? ` The report has ${counted(notes, 'note')}.` : ''}`,
    actions: [
      // Someone who brings nodes may well mean a cluster of their own.
      ...(bringsNodes && job.mode === 'merge' ? [{ label: 'Replace instead', run: () => replaceInstead(job) }] : []),
      { label: 'Show report', run: showReport },
    ],
    fleeting: true,
  });
}

/** Takes back the import that was just merged, and lets its files stand alone. */
export function replaceInstead({ files }: Job): Promise<void> {
  store.getState().undo();
  return startImport(files, 'replace');
}
