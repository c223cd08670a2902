import { LIMITS } from '../scenario/limits.ts';
import { formatFragment, parseFragment } from '../scenario/link.ts';
import type { Problem, Scenario } from '../scenario/types.ts';
import type { Client } from '../worker/client.ts';
import { messageOf } from '../worker/protocol.ts';
import type { Entry } from '../worker/storage.ts';
import { save } from './autosave.ts';
import { canStash, type Document, fromStash, isUnsaved, newDocument, type Source, toStash } from './document.ts';
import type { Editing } from './editing.ts';
import { DEFAULT_EXAMPLE, DEFAULT_VIEW, loadExample } from './examples.ts';
import type { Notices } from './notices.ts';
import type { Mark, Tab } from './tab.ts';
import { type View, viewFromPairs, viewToPairs } from './view.ts';

/** Milliseconds of quiet after an edit before it is saved and linked, and more for each object. */
const QUIET = { base: 200, perObject: 1 / 100 };
/** Browsers refuse to change the address much more often than this. */
const ADDRESS_EVERY = 350;
/** With more objects, a link would be too long for the address bar, and making it would hold up the next edit. */
const MOST_IN_ADDRESS = 500;

export interface Recent extends Pick<Entry, 'id' | 'title' | 'objects'> {
  /** Absent for one that could not be saved, and is held in this tab. */
  savedAt?: number;
  current: boolean;
}

type Show = (document: Document) => void;
type Timer = ReturnType<typeof setTimeout>;

/** Opens scenarios, and keeps the address bar and storage in step with the open one. */
export class Session {
  onOpening: (opening: boolean) => void = () => {};
  private readonly client: Client;
  private readonly tab: Tab;
  private readonly state: () => Editing & Notices;
  private document: Document | undefined;
  /** Documents that were left before they were safely saved. */
  private held: Document[] = [];
  private opening: AbortController | undefined;
  private quietTimer: Timer | undefined;
  private addressTimer: Timer | undefined;
  private written = '';

  constructor(client: Client, tab: Tab, state: () => Editing & Notices) {
    this.client = client;
    this.tab = tab;
    this.state = state;
  }

  start(): Promise<void> {
    this.client.connect();
    this.held = fromStash(this.tab.unstash());
    return this.follow();
  }

  /** Opens what the address bar names. */
  async follow(): Promise<void> {
    const { hash, mark } = this.tab.address();
    const { view: pairs, ...source } = parseFragment(hash);
    const view = viewFromPairs(pairs);
    const { document } = this;
    this.written = '';
    if (document && isNamedBy(document, source, mark)) {
      this.opening?.abort();
      this.setOpening(undefined);
      this.state().replaceView(view);
      this.writeAddress();
    } else await this.open(source, view, false, mark);
    if (!this.document && !this.opening) await this.open({}, { embed: view.embed }, false);
  }

  /** On failure the open scenario stays, with a notice. */
  async open(source: Source, view: View, push = true, mark: Mark | null = null): Promise<void> {
    if (push) this.writeAddress();
    this.opening?.abort();
    const opening = new AbortController();
    this.setOpening(opening);
    if (this.document) this.state().dismiss('open');
    const show: Show = (document) => {
      this.setOpening(undefined);
      this.leave();
      this.document = document;
      const welcoming = document.source?.example === DEFAULT_EXAMPLE && Object.keys(view).length === 0;
      this.state().load(document.scenario, welcoming ? DEFAULT_VIEW : view);
      this.writeAddress(push);
      this.settleSoon();
    };
    try {
      const problems = await this.find(source, mark, show, opening.signal);
      if (this.opening === opening) this.report('danger', 'This link holds nothing that could be opened.', problems);
      else if (problems.length > 0) this.report('warning', 'This link opened, but it has problems.', problems);
    } catch (error) {
      if (!opening.signal.aborted) this.report('danger', messageOf(error));
    }
    if (this.opening !== opening) return;
    this.setOpening(undefined);
    this.writeAddress();
  }

  /** Carries on under a new id, so that the next edit does not replace what is saved. */
  branchOff(): void {
    this.leave();
    if (this.document) this.document = newDocument(this.document.scenario, { source: this.document.source });
  }

  /** Announces a scenario that the address's source and view would give again, so that it is no edit to save. */
  derive(scenario: Scenario): void {
    const { document } = this;
    if (!document?.source || document.source.of !== document.scenario) return;
    if (isUnsaved(document) || document.revisions.length > 0) return;
    document.source = { ...document.source, of: scenario };
    document.safe = scenario;
  }

  /** Follows each change to the store. */
  changed(): void {
    const { document } = this;
    const { scenario } = this.state();
    // The first unsaved edit marks the address at once: after a reload, the mark is what finds that edit.
    const urgent = document?.scenario !== scenario && document?.scenario === document?.safe;
    if (document && document.scenario !== scenario) {
      document.scenario = scenario;
      this.settleSoon();
    }
    if (urgent || this.addressTimer === undefined) this.writeAddress();
  }

  /** Saves and links the open scenario now. */
  async settle(): Promise<void> {
    clearTimeout(this.quietTimer);
    const { document } = this;
    if (!document) return;
    const parts = [this.link(document), save(document, this.client, this.state())];
    await Promise.all(parts.map((part) => part.then(() => this.writeAddress())));
    if (document === this.document && isUnsaved(document) && !document.failed) this.settleSoon();
  }

  /** Whether closing the page now would lose work. */
  get atRisk(): boolean {
    return this.unsaved().some((document) => document.failed || !canStash(document));
  }

  /** As the page unloads, when there is no time to reach the database. */
  stash(): void {
    const documents = this.unsaved().filter(canStash);
    if (documents.length > 0) this.tab.stash(toStash(documents));
  }

  async recent(): Promise<{ entries: Recent[]; error?: string }> {
    void this.settle();
    const [stored] = await Promise.allSettled([this.client.command('saved.list', {})]);
    const unsaved = this.unsaved().map(({ id, scenario }) => ({
      id,
      title: scenario.spec.title,
      objects: scenario.objects.length,
    }));
    const saved = stored.status === 'fulfilled' ? stored.value : [];
    const entries = [...unsaved, ...saved.filter(({ id }) => !unsaved.some((other) => other.id === id))];
    return {
      entries: entries.map((entry) => ({ ...entry, current: entry.id === this.document?.id })),
      error: stored.status === 'rejected' ? messageOf(stored.reason) : undefined,
    };
  }

  /** Deleting the open scenario puts the default example in its place. */
  async remove(id: string): Promise<void> {
    if (this.document?.id === id) await this.open({}, {}, false);
    this.held = this.held.filter((document) => document.id !== id);
    await this.client.command('saved.remove', id);
  }

  private async find(source: Source, mark: Mark | null, show: Show, signal: AbortSignal): Promise<Problem[]> {
    const id = mark?.id ?? source.local;
    const held = this.unsaved().find((document) => document.id === id);
    // The link stays in the address bar until a fresh one is made.
    const standIn = source.link === undefined ? undefined : { link: source.link };
    if (held) {
      held.source ??= standIn;
      show(held);
      return [];
    }
    if (id !== undefined && (source.local !== undefined || mark?.stored)) {
      const onScenario = (scenario: Scenario, revision: string): void =>
        show(newDocument(scenario, { id, revisions: [revision], source: standIn }));
      try {
        await this.client.command('saved.open', id, { signal, onScenario });
        return [];
      } catch (error) {
        if (source.local !== undefined) throw error;
      }
    }
    const { link, example = DEFAULT_EXAMPLE } = source;
    const onScenario = (scenario: Scenario): void => {
      // Imported material leaves the address bar even when it came in a link, so it has to be saved.
      if (scenario.spec.imported) show(newDocument(scenario, { safe: undefined }));
      else show(newDocument(scenario, { source: { ...(link ? { link } : { example }), of: scenario } }));
    };
    if (link) return this.client.command('open.link', link, { signal, onScenario });
    const scenario = await loadExample(example);
    signal.throwIfAborted();
    onScenario(scenario);
    return [];
  }

  private setOpening(opening: AbortController | undefined): void {
    this.opening = opening;
    this.onOpening(opening !== undefined);
  }

  private report(tone: 'warning' | 'danger', message: string, problems?: Problem[]): void {
    const instead = this.document ? '' : ' An example is shown instead.';
    this.state().notify({ topic: 'open', tone, message: message + instead, problems });
  }

  private unsaved(): Document[] {
    this.held = this.held.filter((document) => document !== this.document && isUnsaved(document));
    return [...(this.document && isUnsaved(this.document) ? [this.document] : []), ...this.held];
  }

  private leave(): void {
    this.held = this.unsaved();
    if (this.document) void save(this.document, this.client, this.state());
  }

  private settleSoon(): void {
    clearTimeout(this.quietTimer);
    const delay = QUIET.base + QUIET.perObject * this.state().scenario.objects.length;
    this.quietTimer = setTimeout(() => void this.settle(), delay);
  }

  private async link(document: Document): Promise<void> {
    const { scenario } = document;
    if (document.source?.of === scenario || !mayLink(scenario)) return;
    const link = await this.client.command('share.link', {}).catch(() => undefined);
    if (document.scenario !== scenario) return;
    document.source = link && link.length <= LIMITS.dependableLink ? { link, of: scenario } : undefined;
  }

  /** Between an edit and its link, a moment later, this is still the last link. */
  private source(): Source {
    const { id, source, scenario } = this.document ?? {};
    return source && (source.of === scenario || (scenario && mayLink(scenario))) ? source : { local: id };
  }

  private writeAddress(push = false): void {
    const { document } = this;
    if (!document || this.opening) return;
    const hash = formatFragment({ ...this.source(), view: viewToPairs(this.state().view) });
    const touched = isUnsaved(document) || document.revisions.length > 0;
    const mark = touched ? { id: document.id, stored: !document.failed } : null;
    const written = JSON.stringify([hash, mark]);
    if (written === this.written) return;
    this.written = written;
    this.tab.setAddress(hash, mark, push);
    clearTimeout(this.addressTimer);
    this.addressTimer = setTimeout(() => {
      this.addressTimer = undefined;
      this.writeAddress();
    }, ADDRESS_EVERY);
  }
}

/** Browsers sync their history, so imported material stays out of it. */
const mayLink = ({ spec, objects }: Scenario): boolean => !spec.imported && objects.length <= MOST_IN_ADDRESS;

function isNamedBy({ id, source, scenario }: Document, named: Source, mark: Mark | null): boolean {
  if (mark || named.local) return (mark?.id ?? named.local) === id;
  return source?.of === scenario && formatFragment(source) === formatFragment(named);
}
