import type { ReactNode } from 'react';
import { store } from '../../store/index.ts';
import { LinkButton } from '../controls/Button.tsx';
import styles from './node.module.css';

/** A pod's name, which selects it. The default namespace goes unsaid. */
export function PodLink({ id }: { id: string }): ReactNode {
  return (
    <LinkButton className={styles.pod} title={id} onClick={() => store.getState().setView({ pod: id })}>
      {id.replace(/^default\//, '')}
    </LinkButton>
  );
}
