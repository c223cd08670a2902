import { type Client, WorkerStopped } from '../worker/client.ts';
import { messageOf } from '../worker/protocol.ts';
import { type Document, isUnsaved, randomId } from './document.ts';
import type { Notices } from './notices.ts';

/** Saves a document, which must hold the scenario that the worker has. Failures become notices. */
export async function save(document: Document, client: Client, notices: Notices): Promise<void> {
  const { scenario, saving } = document;
  if (saving?.scenario === scenario) return saving.done;
  if (!isUnsaved(document)) return;
  const done = write(document, client, notices);
  document.saving = { scenario, done };
  await done;
  if (document.saving?.done === done) document.saving = undefined;
}

async function write(document: Document, client: Client, { notify, dismiss }: Notices): Promise<void> {
  const { scenario, id, spareId, revisions: replaces } = document;
  const revision = randomId();
  // The page may unload before it hears whether this save went through.
  document.revisions = [...replaces, revision];
  try {
    const savedAs = await client.command('saved.save', { id, spareId, revision, replaces });
    document.revisions = document.revisions.slice(document.revisions.indexOf(revision));
    document.safe = scenario;
    document.failed = false;
    dismiss('storage');
    if (savedAs !== document.spareId) return;
    document.id = savedAs;
    document.spareId = randomId();
    const message = 'Another tab changed this scenario, so your edits here are saved as a copy. Both are under Recent.';
    notify({ topic: 'copy', tone: 'accent', message });
  } catch (error) {
    if (error instanceof WorkerStopped) return;
    document.revisions = document.revisions.filter((known) => known !== revision);
    if (document.failed) return;
    document.failed = true;
    const message = `${messageOf(error)} Your edits are kept in this tab only: use Share to keep a link or a file.`;
    notify({ topic: 'storage', tone: 'warning', message });
  }
}
