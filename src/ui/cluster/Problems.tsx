import { CircleAlert, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Problem } from '../../scenario/types.ts';
import { counted, formatCount } from '../../scenario/words.ts';
import { LinkButton } from '../controls/Button.tsx';
import { Disclosure } from '../controls/Disclosure.tsx';
import { editObject } from '../screen.ts';
import styles from './ClusterView.module.css';

/** What the run assumed, could not model, or found wrong. Errors come first. */
export function Problems({ problems, total }: { problems: Problem[]; total: number }): ReactNode {
  if (total === 0) return null;
  const failed = problems[0].severity === 'error';
  return (
    <section aria-label="Problems and assumptions" className={styles.problems} data-region="problems">
      <Disclosure
        summary={
          <span className={styles.problemsTitle} data-tone={failed ? 'danger' : 'warning'}>
            {failed ? <CircleAlert aria-hidden /> : <TriangleAlert aria-hidden />}
            {counted(total, failed ? 'problem' : 'note')}
            <span className="truncate muted">
              {[problems[0].object, problems[0].message].filter(Boolean).join(': ')}
            </span>
          </span>
        }
      >
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
        <ul tabIndex={0}>
          {problems.map(({ severity, object, message }, index) => (
            <li key={index} data-tone={severity === 'error' ? 'danger' : 'warning'}>
              {severity === 'error' && <strong>Error: </strong>}
              {object && <LinkButton onClick={() => editObject(object)}>{object}</LinkButton>} {message}
            </li>
          ))}
        </ul>
        {total > problems.length && <p className="muted">And {formatCount(total - problems.length)} more.</p>}
      </Disclosure>
    </section>
  );
}
