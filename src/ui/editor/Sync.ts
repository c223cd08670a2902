import { recordEdit } from '../../scenario/changes.ts';
import type { Problem, Scenario } from '../../scenario/types.ts';
import { client, store } from '../../store/index.ts';
import { messageOf } from '../../worker/protocol.ts';
import { MOST_OBJECTS, type Subject, samePart } from './subject.ts';

const TYPING_PAUSE_MS = 250;
const LONGEST_TEXT = 1_000_000;

export interface Status {
  problems: Problem[];
  /** The text has an error, so the scenario is the last good one. */
  broken: boolean;
  /** The scenario has changed since, and fixing the text would overwrite that. */
  diverged: boolean;
}

export interface SyncOptions {
  subject: Subject;
  /** Under which the text is remembered when the editor closes. */
  id(): string;
  showText(text: string): void;
  showStatus(status: Status): void;
}

interface Memory {
  text: string;
  /** The part of the scenario that the text last agreed with. */
  part: Scenario;
  /** False while the text has changes that the scenario lacks. */
  applied: boolean;
}

/** Typed text outlives the editor, but only in memory: comments and dropped fields are never stored. */
const remembered = new Map<string, Memory>();
store.subscribe(({ opened }, before) => opened !== before.opened && remembered.clear());

let spells = 0;

const refusal = (cause: unknown): { problems: Problem[] } => ({
  problems: [{ severity: 'error', message: messageOf(cause) }],
});

/** Keeps a text and a part of the scenario in step. Text that was typed is never rewritten while it still agrees. */
export class Sync {
  private readonly options: SyncOptions;
  private readonly opened = store.getState().opened;
  private readonly unsubscribe: () => void;
  private memory: Memory;
  private status: Status = { problems: [], broken: false, diverged: false };
  private timer: ReturnType<typeof setTimeout> | undefined;
  /** Each request to the worker takes a number; only the newest is heeded. */
  private request = 0;
  private spell = ++spells;
  private imported = false;
  private closed = false;

  constructor(options: SyncOptions) {
    this.options = options;
    const part = this.part();
    const earlier = remembered.get(options.id());
    const usable = earlier && (!earlier.applied || samePart(earlier.part, part));
    this.memory = usable ? earlier : { text: '', part, applied: true };
    this.unsubscribe = store.subscribe(({ scenario }, before) => scenario !== before.scenario && this.follow());
    if (usable) {
      options.showText(earlier.text);
      this.status.diverged = !samePart(earlier.part, part);
      void this.check(false);
    } else void this.rewrite();
  }

  /** `imported`: a manifest was pasted, which keeps the scenario out of the address bar as Import does. */
  typed(text: string, imported: boolean): void {
    Object.assign(this.memory, { text, applied: false });
    this.imported ||= imported;
    this.request++;
    remembered.set(this.options.id(), this.memory);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.flush(), TYPING_PAUSE_MS);
  }

  /** Applies what is waiting, and ends the undo step. */
  finish(): void {
    this.flush();
    this.spell = ++spells;
  }

  /** Gives up the text for the scenario's own. */
  async rewrite(): Promise<void> {
    const request = ++this.request;
    const part = this.part();
    this.memory = { ...this.memory, part, applied: true };
    remembered.delete(this.options.id());
    const text = await client.command('yaml.write', { part, withSpec: this.options.subject.withSpec }).catch(refusal);
    if (request !== this.request || this.closed) return;
    if (typeof text !== 'string') return this.report({ ...text, broken: true });
    this.memory.text = text;
    this.options.showText(text);
    await this.check(false);
  }

  close(): void {
    this.closed = true;
    this.unsubscribe();
    this.finish();
  }

  private part(): Scenario {
    return this.options.subject.partOf(store.getState().scenario);
  }

  private flush(): void {
    if (this.timer === undefined) return;
    clearTimeout(this.timer);
    this.timer = undefined;
    void this.check(true);
  }

  private follow(): void {
    const part = this.part();
    if (samePart(part, this.memory.part) || part.objects.length > MOST_OBJECTS) return;
    if (this.memory.applied) void this.rewrite();
    else this.report({ diverged: true });
  }

  private report(change: Partial<Status>): void {
    this.status = { ...this.status, ...change };
    if (!this.closed) this.options.showStatus(this.status);
  }

  private async read(text: string): Promise<{ scenario?: Scenario; problems: Problem[] }> {
    if (text.trim() === '') return refusal('There is nothing here yet.');
    if (text.length > LONGEST_TEXT) return refusal('This is too long for the editor. Use Import.');
    return client.command('yaml.read', text).catch(refusal);
  }

  private async check(apply: boolean): Promise<void> {
    const [request, gesture] = [++this.request, `yaml-${this.spell}`];
    const { scenario: part, problems } = await this.read(this.memory.text);
    const { scenario, opened, commit } = store.getState();
    if (request !== this.request || opened !== this.opened) return;
    const sound = part && !problems.some(({ severity }) => severity === 'error');
    const result = sound ? this.options.subject.put(scenario, part) : undefined;
    if (!result || 'error' in result) {
      const misfit = result ? refusal(result.error).problems : [];
      return this.report({ problems: [...misfit, ...problems], broken: true });
    }
    if (apply) {
      const marked =
        this.imported && result !== scenario ? { ...result, spec: { ...result.spec, imported: true } } : result;
      // Recorded here, or the store's record would look like a change from outside and rewrite the text.
      const next = recordEdit(scenario, marked);
      Object.assign(this.memory, { part: this.options.subject.partOf(next), applied: true });
      commit(next, { gesture });
      remembered.set(this.options.id(), this.memory);
    }
    this.report({ problems, broken: false, diverged: this.status.diverged && !this.memory.applied });
  }
}
