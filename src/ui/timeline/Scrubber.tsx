import { type CSSProperties, type KeyboardEvent, type PointerEvent, type ReactNode, useEffect, useRef } from 'react';
import { formatCount } from '../../scenario/words.ts';
import type { Overview } from '../../worker/queries/timeline.ts';
import { moveTo, pause } from './actions.ts';
import { OUTCOMES } from './outcomes.ts';
import styles from './Scrubber.module.css';
import { boundaryFrom, segmentAt, segmentsOf } from './segments.ts';

const clamp = (fraction: number): number => Math.max(0, Math.min(1, fraction));

/**
 * A rail for the first placement and one for each step. Their lengths do not follow their events, or a drain would
 * vanish beside 150,000 placements; so the pointer is read here, and a hidden range input serves the keyboard.
 */
export function Scrubber({ run, position }: { run: Overview; position: number }): ReactNode {
  const ref = useRef<HTMLOListElement>(null);
  const segments = segmentsOf(run);
  const current = segmentAt(run, position);
  const seek = (to: number): void => {
    pause();
    moveTo(to, run.length);
  };

  function drag({ clientX }: PointerEvent): void {
    const boxes = Array.from(ref.current?.children ?? [], (child) => child.getBoundingClientRect());
    const index = Math.max(
      0,
      boxes.findLastIndex(({ left }) => left <= clientX),
    );
    const [{ left, width }, { start, end }] = [boxes[index], segments[index]];
    seek(start + Math.round(clamp((clientX - left) / width) * (end - start)));
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'PageUp' && event.key !== 'PageDown') return;
    event.preventDefault();
    seek(boundaryFrom(run, position, event.key === 'PageUp' ? 1 : -1));
  }

  useEffect(() => {
    const list = ref.current;
    if (list && list.scrollWidth > list.clientWidth)
      list.children[current]?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [current]);

  return (
    <div className={styles.scrubber}>
      <input
        type="range"
        aria-label="Position"
        aria-valuetext={`Event ${formatCount(position)} of ${formatCount(run.length)}, ${run.steps[current - 1]?.title ?? 'first placement'}`}
        max={run.length}
        value={position}
        disabled={run.length === 0}
        onChange={({ target }) => seek(target.valueAsNumber)}
        onKeyDown={onKeyDown}
      />
      <ol ref={ref} aria-label="Steps on the timeline">
        {segments.map(({ start, end }, index) => {
          const step = run.steps.at(index - 1);
          const { title, outcome, message } = index && step ? step : FIRST_PLACEMENT;
          const { label, tone, icon: Icon } = OUTCOMES[outcome];
          const done = end > start ? clamp((position - start) / (end - start)) : 1;
          return (
            <li key={index} data-tone={tone} data-outcome={outcome} style={{ '--done': done } as CSSProperties}>
              <button
                type="button"
                title={`${title}: ${message}`}
                aria-label={outcome === 'done' ? title : `${title}: ${label}`}
                aria-current={index === current ? 'step' : undefined}
                onClick={() => seek(end)}
              >
                {outcome !== 'done' && <Icon aria-hidden />}
                <span className="truncate">{title}</span>
              </button>
              <span
                className={styles.rail}
                data-rail={index}
                onPointerDown={(event) => {
                  event.currentTarget.setPointerCapture(event.pointerId);
                  drag(event);
                }}
                onPointerMove={(event) => event.currentTarget.hasPointerCapture(event.pointerId) && drag(event)}
              >
                {index === current && run.length > 0 && <span className={styles.thumb} />}
              </span>
            </li>
          );
        })}
      </ol>
    </div>
  );
}

const FIRST_PLACEMENT = {
  title: 'First placement',
  outcome: 'done',
  message: 'the scenario as it is written, before any step',
} as const;
