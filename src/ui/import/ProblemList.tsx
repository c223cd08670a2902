import { CircleAlert, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Problem } from '../../scenario/types.ts';
import { formatCount } from '../../scenario/words.ts';
import { ProblemText } from '../controls/ProblemText.tsx';
import styles from './ProblemList.module.css';

const placeOf = ({ file, line, object, field }: Problem): string =>
  [file, line && `line ${line}`, object, field].filter(Boolean).join(' · ');

/** Errors first. */
export function ProblemList({ problems, most }: { problems: Problem[]; most: number }): ReactNode {
  const shown = problems.toSorted((a, b) => a.severity.localeCompare(b.severity)).slice(0, most);
  return (
    <ul className={styles.problems}>
      {shown.map((problem, index) => {
        const isError = problem.severity === 'error';
        const Icon = isError ? CircleAlert : TriangleAlert;
        return (
          <li key={index} data-tone={isError ? 'danger' : 'warning'}>
            <Icon role="img" aria-label={problem.severity} />
            <span>
              <ProblemText>{problem.message}</ProblemText>
              <small>{placeOf(problem)}</small>
            </span>
          </li>
        );
      })}
      {problems.length > most && <li className="muted">and {formatCount(problems.length - most)} more</li>}
    </ul>
  );
}
