import { ArrowUpRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { GLOSSARY, type TermName } from './glossary.ts';
import { Popover } from './Popover.tsx';
import styles from './Term.module.css';

/** A term of art that opens to its explanation. It is a button, so keep it out of labels and other buttons. */
export function Term({ name, children }: { name: TermName; children?: ReactNode }): ReactNode {
  const [sentence, path] = GLOSSARY[name];
  return (
    <Popover
      role="note"
      className={styles.card}
      trigger={(props) => (
        <button type="button" title={sentence} className={styles.term} {...props}>
          {children ?? name}
        </button>
      )}
    >
      {() => (
        <>
          <strong>{name}</strong>
          {sentence}
          <a href={`https://kubernetes.io/docs/${path}`} target="_blank" rel="noreferrer">
            Kubernetes documentation
            <ArrowUpRight aria-hidden />
          </a>
        </>
      )}
    </Popover>
  );
}
