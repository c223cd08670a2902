import { useEffect } from 'react';
import { store } from '../../store/index.ts';
import type { Overview } from '../../worker/queries/timeline.ts';
import { moveTo, pause, useTimeline } from './actions.ts';
import { boundaryFrom, nextTick } from './segments.ts';

/** As long as a pod's flight from card to card. */
const TICK_MS = 450;

/** Moves the position while playing, each time that the worker has caught up, and follows the pod if asked to. */
export function usePlayback(run: Overview, stale: boolean, speed: number): void {
  const playing = useTimeline((state) => state.playing);
  const follow = useTimeline((state) => state.follow);
  useEffect(() => {
    if (!playing || stale) return;
    const { position, length } = run;
    if (position >= Math.min(length, useTimeline.getState().until ?? length)) return pause();
    // It lingers at the end of a step, so that the outcome can be read.
    const beats = position > 0 && boundaryFrom(run, position - 1, 1) === position ? 3 : 1;
    const timer = setTimeout(() => moveTo(nextTick(run, position), length), (beats * TICK_MS) / speed);
    return () => clearTimeout(timer);
  }, [playing, stale, run, speed]);

  const pod = run.event?.pod;
  useEffect(() => {
    if (follow && pod) store.getState().setView({ pod });
  }, [follow, pod]);
}
