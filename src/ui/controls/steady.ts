import { startTransition, useEffect, useMemo, useState } from 'react';
import { useStore } from '../../store/index.ts';

/** Longer than a key takes to repeat, so that a chart is not drawn between the steps of a slider. */
const CHART_REST_MS = 200;

/**
 * Plain `data`, once it has stopped changing for `delay` ms, and undefined until then at first.
 * While `held`, the wait does not begin. For what is costly to draw, or tiresome to hear, on every step of a slider.
 */
export function useSettled<Data>(data: Data, delay: number, held = false): Data | undefined {
  const json = useMemo(() => JSON.stringify(data), [data]);
  const [settled, setSettled] = useState<string>();
  useEffect(() => {
    if (held) return;
    const timer = setTimeout(() => startTransition(() => setSettled(json)), delay);
    return () => clearTimeout(timer);
  }, [json, delay, held]);
  return useMemo(() => (settled === undefined ? undefined : (JSON.parse(settled) as Data)), [settled]);
}

/** `data` once edits have paused and their run has ended. Drawing beside a run is slow, and soon out of date. */
export function useRested<Data>(data: Data): Data | undefined {
  const running = useStore(({ run }) => run.state === 'running');
  return useSettled(data, CHART_REST_MS, running);
}
