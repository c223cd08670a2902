import { Children, type ReactNode, useEffect, useState } from 'react';

/**
 * Mounts a chart's parts one to a task, since Recharts takes too long over a whole chart.
 * ChartWithTable keeps the chart out of sight until the last is in.
 */
export function Staged({ children }: { children: ReactNode }): ReactNode {
  const parts = Children.toArray(children);
  const [mounted, setMounted] = useState(0);
  const { length } = parts;
  useEffect(() => {
    if (mounted >= length) return;
    const timer = setTimeout(() => setMounted(mounted + 1 < length ? mounted + 1 : Number.POSITIVE_INFINITY));
    return () => clearTimeout(timer);
  }, [mounted, length]);
  return [...parts.slice(0, mounted), mounted < length && <g key="staging" data-staging />];
}
