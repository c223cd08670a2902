import type { ReactNode } from 'react';
import { formatCount } from '../../scenario/words.ts';
import type { Shared } from '../../worker/commands/export.ts';
import { KindCounts } from '../import/KindCounts.tsx';
import styles from './ShareDialog.module.css';

export function Contents({ summary: { kinds, details } }: Pick<Shared, 'summary'>): ReactNode {
  return (
    <section aria-label="What it contains" className={styles.contents}>
      <h3>What it contains</h3>
      <KindCounts label="Objects" kinds={kinds} />
      <dl>
        {details.map(({ label, count, examples }) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>
              <code>{examples.join(', ')}</code>
              {count > examples.length && ` and ${formatCount(count - examples.length)} more`}
            </dd>
          </div>
        ))}
      </dl>
      <p className="muted">Never included: Secrets, ConfigMaps, environment variables, commands, probes or comments.</p>
    </section>
  );
}
