import { useLayoutEffect, useMemo, useSyncExternalStore } from 'react';
import type { CallOptions } from '../worker/client.ts';
import type { QueryArgs, QueryName, QueryResult } from '../worker/query-types.ts';
import { client } from './index.ts';
import { IDLE, type QueryState, Watch } from './watch.ts';

export interface QueryHandle<Data> extends QueryState<Data> {
  cancel(): void;
  retry(): void;
}

/**
 * Keeps a query answered, after each run and each move of the position. `null` asks nothing.
 * Arguments are compared as JSON, so they can be written inline, and should be small.
 */
export function useQuery<Name extends QueryName>(
  name: Name,
  args: QueryArgs<Name> | null,
): QueryHandle<QueryResult<Name>> {
  const watch = useMemo(() => new Watch<QueryResult<Name>>(client, name), [name]);
  const key = args === null ? undefined : JSON.stringify([args]);
  useLayoutEffect(() => (key === undefined ? watch.stop() : watch.ask(args, key)), [watch, key]);
  useLayoutEffect(() => watch.stop, [watch]);
  const state = useSyncExternalStore(watch.subscribe, watch.getState);
  const shown = key === undefined ? IDLE : { ...state, stale: state.stale || key !== watch.key };
  return { ...shown, cancel: watch.cancel, retry: watch.retry };
}

/** Asks once, about the newest scenario. */
export function ask<Name extends QueryName>(
  name: Name,
  args: QueryArgs<Name>,
  options?: Pick<CallOptions, 'signal' | 'onProgress'>,
): Promise<QueryResult<Name>> {
  return client.call('once', name, args, options) as Promise<QueryResult<Name>>;
}
