import type { Scenario, ScenarioSpec } from '../scenario/types.ts';
import { pack, STORED_FORMAT, Unpacker } from '../worker/pack.ts';

/** Scenarios up to this many objects can be written out at once as the page unloads. */
const MOST_STASHED = 2_000;

/** Where an address says a scenario is. */
export interface Source {
  link?: string;
  example?: string;
  local?: string;
}

/** An open scenario and the state of its saving. */
export interface Document {
  id: string;
  scenario: Scenario;
  /** The scenario that needs no saving: as it was opened, or as last saved. */
  safe: Scenario | undefined;
  /** The save under way, if any. */
  saving?: { scenario: Scenario; done: Promise<void> };
  /** The revisions in storage that this tab may replace. Empty until it is first saved. */
  revisions: string[];
  /** Takes the place of `id` if another tab saves there first. */
  spareId: string;
  /** Whether the last save failed. */
  failed: boolean;
  /** What the address bar says, and of which scenario. */
  source?: Source & { of?: Scenario };
}

export const randomId = (): string => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

export function newDocument(scenario: Scenario, rest?: Partial<Document>): Document {
  return { id: randomId(), spareId: randomId(), scenario, safe: scenario, revisions: [], failed: false, ...rest };
}

/** Also after undoing back to `safe` while a save of something else is under way. */
export const isUnsaved = ({ scenario, safe, saving }: Document): boolean => scenario !== safe || saving !== undefined;

export const canStash = ({ scenario }: Document): boolean => scenario.objects.length <= MOST_STASHED;

interface Stash {
  format: number;
  documents: { id: string; revisions: string[]; spec: ScenarioSpec; chunks: string[] }[];
}

export function toStash(documents: Document[]): string {
  const packed = documents.map(({ id, revisions, scenario: { spec, objects } }) => ({
    id,
    revisions,
    spec,
    chunks: [...pack(objects)],
  }));
  return JSON.stringify({ format: STORED_FORMAT, documents: packed } satisfies Stash);
}

export function fromStash(text: string | null): Document[] {
  const stash = JSON.parse(text ?? 'null') as Stash | null;
  if (stash?.format !== STORED_FORMAT) return [];
  return stash.documents.map(({ id, revisions, spec, chunks }) => {
    const unpacker = new Unpacker();
    for (const chunk of chunks) unpacker.add(chunk);
    return newDocument({ spec, objects: unpacker.objects }, { id, revisions, safe: undefined });
  });
}
