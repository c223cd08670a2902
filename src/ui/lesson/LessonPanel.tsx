import { ArrowLeft, ArrowRight, BookOpen, ChevronsDownUp, ChevronsUpDown, SlidersHorizontal, X } from 'lucide-react';
import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { LESSONS } from '../../examples/catalog.ts';
import { placeIn } from '../../scenario/lesson.ts';
import type { Lesson, Place } from '../../scenario/types.ts';
import { store, useStore } from '../../store/index.ts';
import { Button, IconButton } from '../controls/Button.tsx';
import { openEntry } from '../gallery/open.ts';
import { isTaken } from '../header/keys.ts';
import { openOverlay } from '../palette/overlay.ts';
import { setEditor } from '../present/mode.ts';
import { useScreen } from '../screen.ts';
import { Goals } from './Goals.tsx';
import { Highlight } from './Highlight.tsx';
import styles from './Lesson.module.css';
import { followLesson, highlightAt, leaveLesson, turnBy, turnTo } from './navigation.ts';
import { Prose } from './Prose.tsx';
import { Question } from './Question.tsx';

/** A presenter's remote sends these keys. Going on from an open question reveals its answer. */
function onKeyDown(event: KeyboardEvent): void {
  const { scenario, view } = store.getState();
  if (!view.present || !['PageDown', 'PageUp'].includes(event.key) || isTaken(event)) return;
  event.preventDefault();
  const page = view.lesson ?? 1;
  const { predict } = scenario.spec.lesson?.pages[page - 1] ?? {};
  if (event.key === 'PageUp') turnBy(-1);
  else if (predict && !view.answer) turnTo({ page, answer: predict.choices.indexOf(predict.answer) + 1 });
  else turnBy(1);
}

function openEditor(): void {
  setEditor(true);
  useScreen.setState({ pane: 'scenario' });
}

function Onward({ lesson, place }: { lesson: Lesson; place: Place }): ReactNode {
  const title = useStore(({ scenario }) => scenario.spec.title);
  const embed = useStore(({ view }) => view.embed);
  if (place.page < lesson.pages.length) {
    const waiting = lesson.pages[place.page - 1].predict && !place.answer;
    return (
      <Button variant={waiting ? 'default' : 'primary'} onClick={() => turnBy(1)}>
        Next <ArrowRight aria-hidden />
      </Button>
    );
  }
  if (embed) return null;
  const next = LESSONS.find((_, index) => LESSONS[index - 1]?.title === title && index > 0);
  return next ? (
    <Button title={next.title} onClick={() => openEntry(next)}>
      Next lesson <ArrowRight aria-hidden />
    </Button>
  ) : (
    <Button icon={BookOpen} aria-label="More examples" onClick={() => openOverlay('gallery')}>
      More
    </Button>
  );
}

function Page({ lesson, place }: { lesson: Lesson; place: Place }): ReactNode {
  const { title, text, predict, challenge } = lesson.pages[place.page - 1];
  const { length } = lesson.pages;
  const region = highlightAt(lesson, place);
  const opened = useStore((state) => state.opened);
  const [folded, setFolded] = useState(false);
  const panel = useRef<HTMLElement>(null);
  const heading = useRef<HTMLHeadingElement>(null);
  const key = `${opened} ${place.page}`;
  const shown = useRef(key);
  // Reading and tabbing start again from the top of each new page.
  useEffect(() => {
    const { activeElement } = document;
    const inside = activeElement === document.body || panel.current?.contains(activeElement);
    if (shown.current !== key && inside) heading.current?.focus({ preventScroll: true });
    shown.current = key;
  }, [key]);
  return (
    <section ref={panel} aria-label="Lesson" className={styles.panel} data-folded={folded || undefined}>
      <div className={styles.top}>
        <span className={styles.eyebrow}>{challenge ? 'Challenge' : length > 1 ? 'Lesson' : 'Example'}</span>
        {length > 1 && <span className="muted">{`Page ${place.page} of ${length}`}</span>}
        <IconButton
          size="sm"
          className={styles.fold}
          icon={folded ? ChevronsUpDown : ChevronsDownUp}
          label={folded ? 'Show the text' : 'Hide the text'}
          onClick={() => setFolded(!folded)}
        />
        <IconButton size="sm" icon={X} label="Leave the lesson and keep the cluster" onClick={leaveLesson} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold nothing else to focus */}
      <div key={key} tabIndex={0} className={styles.body}>
        <h2 ref={heading} tabIndex={-1}>
          {title}
        </h2>
        <Prose>{text}</Prose>
        {predict && (
          <Question prediction={predict} answer={place.answer} onAnswer={(answer) => turnTo({ ...place, answer })} />
        )}
        {challenge && <Goals challenge={challenge} place={place} />}
      </div>
      <nav aria-label="Pages" className={styles.bottom}>
        {length === 1 && (
          <Button icon={SlidersHorizontal} variant="ghost" className={styles.change} onClick={openEditor}>
            Try a change
          </Button>
        )}
        {length > 1 && (
          <>
            <IconButton icon={ArrowLeft} label="Previous page" disabled={place.page === 1} onClick={() => turnBy(-1)} />
            <progress aria-label="Pages read" value={place.page} max={length} />
          </>
        )}
        <Onward lesson={lesson} place={place} />
      </nav>
      {region && <Highlight key={`${key} ${place.answer}`} region={region} />}
    </section>
  );
}

export function LessonPanel(): ReactNode {
  const lesson = useStore(({ scenario }) => scenario.spec.lesson);
  useLayoutEffect(followLesson, []);
  useEffect(() => {
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);
  return lesson && <Page lesson={lesson} place={placeIn(lesson, lesson.progress)} />;
}
