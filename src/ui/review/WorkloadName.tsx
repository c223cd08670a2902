import type { ReactNode } from 'react';
import { shortId } from '../../engine/analysis/wording.ts';
import { Swatch } from '../controls/ChartWithTable.tsx';
import { usePalette } from '../controls/usePalette.ts';
import styles from './review.module.css';

export function WorkloadName({ id }: { id: string }): ReactNode {
  const palette = usePalette();
  return (
    <span className={styles.name} title={id}>
      <Swatch fill={palette(id)} />
      <span className="truncate">{shortId(id)}</span>
    </span>
  );
}
