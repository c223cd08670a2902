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
  // Every edit makes every query stale, so only a component that reads `stale` is drawn again for that.
  const state = useSyncExternalStore(watch.subscribe, watch.getShown);
  const { cancel, retry } = watch;
  if (key === undefined) return { ...IDLE, cancel, retry };
  return {
    ...state,
    cancel,
    retry,
    get stale(): boolean {
      return watch.readStale() || key !== watch.key;
    },
  };
}

/** Asks once, about the newest scenario. */
export function ask<Name extends QueryName>(
  name: Name,
  args: QueryArgs<Name>,
  options?: Pick<CallOptions, 'signal' | 'onProgress'>,
): Promise<QueryResult<Name>> {
  return client.call('once', name, args, options) as Promise<QueryResult<Name>>;
}
