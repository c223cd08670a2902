import type { RefCallback } from 'react';

/** A ref that reports whether its element is in view, at first and on each change. Keep it between renders. */
export const watchInView =
  (report: (inView: boolean) => void): RefCallback<HTMLElement> =>
  (element) => {
    const observer = new IntersectionObserver((entries) => report(entries[entries.length - 1].isIntersecting));
    if (element) observer.observe(element);
    return () => observer.disconnect();
  };
