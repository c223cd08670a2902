import type { ReactNode } from 'react';
import { LinkButton } from '../controls/Button.tsx';
import { selectPod } from '../screen.ts';
import styles from './node.module.css';

/** A pod's name, which selects it. The default namespace goes unsaid. */
export function PodLink({ id }: { id: string }): ReactNode {
  return (
    <LinkButton className={styles.pod} title={id} onClick={() => selectPod(id)}>
      {id.replace(/^default\//, '')}
    </LinkButton>
  );
}
