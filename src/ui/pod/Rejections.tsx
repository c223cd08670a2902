import { Ban } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { counted, formatCount } from '../../scenario/words.ts';
import { useQuery } from '../../store/query.ts';
import type { Cause, PodDetail, RejectedNode } from '../../worker/queries/pod.ts';
import { groupedBy } from '../../worker/views/order.ts';
import { Button, LinkButton } from '../controls/Button.tsx';
import { Disclosure } from '../controls/Disclosure.tsx';
import { Section } from '../controls/Section.tsx';
import { Term } from '../controls/Term.tsx';
import { selectNode } from '../screen.ts';
import styles from './PodInspector.module.css';

const PAGE = 10;

/** Nodes that fail in just the same way share an entry. */
function RejectedNodes({ nodes }: { nodes: RejectedNode[] }): ReactNode {
  const entries = [...groupedBy(nodes, ({ failures }) => JSON.stringify(failures)).values()];
  return (
    <ul className={styles.items}>
      {entries.map((alike) => (
        <li key={alike[0].name}>
          <div className={styles.names}>
            {alike.map(({ name }) => (
              <LinkButton key={name} onClick={() => selectNode(name)}>
                {name}
              </LinkButton>
            ))}
          </div>
          <ul aria-label={`Rules that ${alike[0].name} fails`}>
            {alike[0].failures.map(({ plugin, reason, detail, reported }) => (
              <li key={`${plugin} ${reason} ${detail}`} className={styles.failure}>
                <Ban aria-hidden />
                <span>{detail}</span>
                <small>
                  {plugin}: <samp>{reason}</samp>
                  {!reported && <i> (not in the event)</i>}
                </small>
              </li>
            ))}
          </ul>
        </li>
      ))}
    </ul>
  );
}

function NodesOfCause({ id, cause: { reason, count } }: { id: string; cause: Cause }): ReactNode {
  const [limit, setLimit] = useState(PAGE);
  const { data = [] } = useQuery('pod.rejected', { id, reason, limit });
  return (
    <>
      <RejectedNodes nodes={data} />
      {count > limit && (
        <Button size="sm" onClick={() => setLimit(limit + 3 * PAGE)}>
          Show more of {formatCount(count)}
        </Button>
      )}
    </>
  );
}

/** Every rule that each rejected node fails. The event names only the first. */
export function Rejections({ pod: { id, counts, rejected, causes } }: { pod: PodDetail }): ReactNode {
  if (counts.infeasible === 0) return null;
  return (
    <Section
      data-region="rejections"
      title={<Term name="filter">Filtered out</Term>}
      actions={<span className={styles.aside}>{counted(counts.infeasible, 'node')}</span>}
    >
      {rejected.length > 0 ? (
        <RejectedNodes nodes={rejected} />
      ) : (
        <div>
          {causes.map((cause, index) => (
            <Disclosure
              key={cause.reason}
              summary={cause.reason}
              aside={formatCount(cause.count)}
              defaultOpen={index === 0 && causes.length === 1}
            >
              <NodesOfCause id={id} cause={cause} />
            </Disclosure>
          ))}
          {causes.length > 1 && <p className={styles.aside}>A node counts under every rule that it fails.</p>}
        </div>
      )}
    </Section>
  );
}
