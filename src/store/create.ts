import { createStore, type StoreApi } from 'zustand';
import { encodeLink } from '../scenario/link.ts';
import type { Client } from '../worker/client.ts';
import type { RunStatus } from '../worker/protocol.ts';
import { createEditing, type Editing } from './editing.ts';
import { createNotices, type Notices } from './notices.ts';
import { keepPlacements } from './placements.ts';
import { Session } from './session.ts';
import type { Tab } from './tab.ts';
import type { View } from './view.ts';

/** What New starts from: somewhere for pods to land. */
const STARTER = JSON.stringify({
  apiVersion: 'podfit/v1',
  kind: 'NodePool',
  metadata: { name: 'general' },
  spec: {
    count: 3,
    zones: ['zone-a', 'zone-b', 'zone-c'],
    capacity: { cpu: '4', memory: '16Gi', 'ephemeral-storage': '100Gi' },
  },
});

export interface State extends Editing, Notices {
  /** The run of the present scenario. */
  run: RunStatus;
  /** Whether another scenario is being read. */
  opening: boolean;
  /** Whatever was open stays under Recent, and Back returns to it. */
  openExample(name: string, view?: View): Promise<void>;
  openRecent(id: string): Promise<void>;
  openNew(): Promise<void>;
  keepPlacements(): Promise<void>;
}

export type Store = StoreApi<State>;

export function createAppStore(client: Client, tab: Tab): { store: Store; session: Session } {
  const session = new Session(client, tab, () => store.getState());
  const store: Store = createStore<State>((set, get) => ({
    ...createEditing(set, get),
    ...createNotices(set, get),
    run: { state: 'running' },
    opening: false,
    openExample: (example, view = {}) => session.open({ example }, view),
    openRecent: (local) => session.open({ local }, {}),
    openNew: async () => session.open({ link: await encodeLink(STARTER) }, {}),
    keepPlacements: () => keepPlacements(client, get),
  }));
  store.subscribe(({ scenario, view, notices, dismiss }, before) => {
    if (scenario === before.scenario && view === before.view) return;
    session.changed();
    client.update(scenario, view.position);
    if (scenario !== before.scenario) for (const { fleeting, topic } of notices) if (fleeting) dismiss(topic);
  });
  session.onOpening = (opening) => store.setState({ opening });
  client.onRun = (run) => store.setState({ run });
  return { store, session };
}
