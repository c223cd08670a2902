import { useStore as useZustand } from 'zustand';
import { Client } from '../worker/client.ts';
import { spawnWorker } from '../worker/spawn.ts';
import { createAppStore, type State } from './create.ts';
import { browserTab } from './tab.ts';

export type { State } from './create.ts';
export type { View } from './view.ts';

export const client = new Client(spawnWorker);

/** The page's store. Outside a render, use `store.getState()`. */
export const { store, session } = createAppStore(client, browserTab);

export const useStore = <Slice>(selector: (state: State) => Slice): Slice => useZustand(store, selector);
