import { startTransition, useEffect, useMemo, useState } from 'react';

/** Longer than a key takes to repeat, so that a chart is not drawn between the steps of a slider. */
export const CHART_REST_MS = 200;

/**
 * Plain `data`, once it has stopped changing for `delay` ms, and undefined until then at first.
 * For what is costly to draw, or tiresome to hear, on every step of a slider.
 */
export function useSettled<Data>(data: Data, delay: number): Data | undefined {
  const json = useMemo(() => JSON.stringify(data), [data]);
  const [settled, setSettled] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => startTransition(() => setSettled(json)), delay);
    return () => clearTimeout(timer);
  }, [json, delay]);
  return useMemo(() => (settled === undefined ? undefined : (JSON.parse(settled) as Data)), [settled]);
}
