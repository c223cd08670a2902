import type { ReactNode } from 'react';
import { Swatch } from '../controls/ChartWithTable.tsx';
import { PodName } from '../controls/Name.tsx';
import { usePalette } from '../controls/usePalette.ts';
import styles from './review.module.css';

export function WorkloadName({ id }: { id: string }): ReactNode {
  const palette = usePalette();
  return (
    <span className={styles.name} title={id}>
      <Swatch fill={palette(id)} />
      <PodName id={id} />
    </span>
  );
}
