import { createStore, type StoreApi } from 'zustand';
import type { Client } from '../worker/client.ts';
import type { RunStatus } from '../worker/protocol.ts';
import { createEditing, type Editing } from './editing.ts';
import { createNotices, type Notices } from './notices.ts';

export interface State extends Editing, Notices {
  /** The run of the present scenario. */
  run: RunStatus;
}

export type Store = StoreApi<State>;

export function createAppStore(client: Client): Store {
  const store = createStore<State>((set, get) => ({
    ...createEditing(set, get),
    ...createNotices(set, get),
    run: { state: 'running' },
  }));
  store.subscribe(({ scenario, view }) => client.update(scenario, view.position));
  client.onRun = (run) => store.setState({ run });
  return store;
}
