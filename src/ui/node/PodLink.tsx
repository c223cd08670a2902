import type { ReactNode } from 'react';
import { LinkButton } from '../controls/Button.tsx';
import { PodName } from '../controls/Name.tsx';
import { selectPod } from '../screen.ts';
import styles from './node.module.css';

/** A pod's name, which selects it. */
export function PodLink({ id }: { id: string }): ReactNode {
  return (
    <LinkButton className={styles.pod} onClick={() => selectPod(id)}>
      <PodName id={id} />
    </LinkButton>
  );
}
