import { type RefObject, useEffect, useState } from 'react';

/** Rows kept on each side of those in view, so that neither the Tab key nor a quick scroll finds a gap. */
const SPARE_ROWS = 12;
/** Fills a tall window, until the list has been measured. */
const FIRST_ROWS = 32;

/**
 * Which rows to draw, from `first` up to `end`, of a list whose rows all have one height. A virtualiser would lay the
 * page out in the middle of its first render, and keep a record for each of 150,000 rows.
 */
export function useRowsInView(list: RefObject<HTMLElement | null>, count: number): { first: number; end: number } {
  const [first, setFirst] = useState(0);
  const [end, setEnd] = useState(FIRST_ROWS);
  useEffect(() => {
    const rows = list.current;
    const scroller = rows?.parentElement;
    if (!rows || !scroller) return;
    const measure = (): void => {
      const height = rows.offsetHeight / count;
      if (!(height > 0)) return;
      setFirst(Math.max(0, Math.floor(scroller.scrollTop / height) - SPARE_ROWS));
      setEnd(Math.ceil((scroller.scrollTop + scroller.clientHeight) / height) + SPARE_ROWS);
    };
    const observer = new ResizeObserver(measure);
    observer.observe(scroller);
    observer.observe(rows);
    scroller.addEventListener('scroll', measure);
    return () => {
      observer.disconnect();
      scroller.removeEventListener('scroll', measure);
    };
  }, [list, count]);
  return { first, end };
}
