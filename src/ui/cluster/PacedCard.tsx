import { type ReactNode, startTransition, useEffect, useMemo, useState } from 'react';
import { useStore } from '../../store/index.ts';
import { watchInView } from '../controls/in-view.ts';
import styles from './NodeCard.module.css';
import { NodeCard, type NodeCardProps } from './NodeCard.tsx';

// A card in view is drawn at once. The rest follow one by one once the result has come to rest, so that the time to
// paint depends on the window and not on the cluster.

/** Longer than a key takes to repeat. It passes once before hidden cards are asked for, and once before they are drawn. */
const REST_MS = 150;
const MS_BETWEEN_CARDS = 6;

/** Cards keep their names in `hidden` while out of view. `skim` lists them during a burst of edits. */
export function useSkimming(): { hidden: Set<string>; skim: string[] | undefined } {
  const [hidden] = useState(() => new Set<string>());
  const scenario = useStore((state) => state.scenario);
  const opened = useStore((state) => state.opened);
  const [rested, setRested] = useState({ scenario, opened });
  useEffect(() => {
    const timer = setTimeout(() => setRested({ scenario, opened }), REST_MS);
    return () => clearTimeout(timer);
  }, [scenario, opened]);
  const editing = rested.scenario !== scenario && rested.opened === opened;
  return { hidden, skim: editing && hidden.size > 0 ? [...hidden] : undefined };
}

interface Pace {
  /** Stands in for being in view until the browser says. */
  early: boolean;
  turn: number;
  /** The keyboard is about to visit it, in view or not. */
  urgent: boolean;
  hidden: Set<string>;
}

export function PacedCard({ early, turn, urgent, hidden, card, ...rest }: NodeCardProps & Pace): ReactNode {
  const [inView, setInView] = useState(early);
  const watch = useMemo(() => watchInView(setInView), []);
  const [drawn, setDrawn] = useState(early && !card.skimmed ? card : undefined);
  const due = card.skimmed || drawn === card ? undefined : card;
  if (due && (inView || urgent)) setDrawn(due);
  useEffect(() => {
    if (!due) return;
    const timer = setTimeout(
      () => startTransition(() => setDrawn(due)),
      (drawn ? REST_MS : 0) + turn * MS_BETWEEN_CARDS,
    );
    return () => clearTimeout(timer);
  }, [due, drawn, turn]);
  const { name } = card;
  useEffect(() => {
    if (!inView && !urgent) hidden.add(name);
    return () => void hidden.delete(name);
  }, [hidden, name, inView, urgent]);
  return drawn ? (
    <NodeCard ref={watch} card={drawn} {...rest} />
  ) : (
    <article ref={watch} aria-busy className={styles.card} />
  );
}
