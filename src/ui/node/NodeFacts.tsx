import { Ban, CircleAlert, CircleCheck, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { LABEL } from '../../scenario/names.ts';
import { formatTaint } from '../../scenario/selectors.ts';
import type { NodeOverview } from '../../worker/queries/node.ts';
import { Badge, type Tone } from '../controls/Badge.tsx';
import { plural } from '../controls/format.ts';
import { Popover } from '../controls/Popover.tsx';
import styles from './node.module.css';

function readiness({ present, kubelet, conditions }: NodeOverview): [text: string, tone: Tone, icon: LucideIcon] {
  if (!present) return ['Not in the cluster', 'danger', CircleAlert];
  if (kubelet.refusals.length > 0) return ['Kubelet will not start', 'danger', CircleAlert];
  const down = conditions.some(({ type, status }) => type === 'Ready' && status !== 'True');
  return down ? ['NotReady', 'danger', CircleAlert] : ['Ready', 'success', CircleCheck];
}

/** The node's state, place and taints, as one row of badges. */
export function NodeFacts({ node }: { node: NodeOverview }): ReactNode {
  const { labels, taints, conditions } = node;
  const [text, tone, icon] = readiness(node);
  const troubles = conditions
    .filter(({ type, status }) => type !== 'Ready' && status === 'True')
    .map(({ type }) => type);
  const pairs = Object.entries(labels);
  return (
    <div className={styles.facts}>
      <Badge tone={tone} icon={icon}>
        {text}
      </Badge>
      {[...(node.unschedulable ? ['SchedulingDisabled'] : []), ...troubles].map((trouble) => (
        <Badge key={trouble} tone="warning" icon={TriangleAlert}>
          {trouble}
        </Badge>
      ))}
      {[LABEL.instanceType, LABEL.zone].map((key) => labels[key] && <Badge key={key}>{labels[key]}</Badge>)}
      {[...new Set(taints.map(formatTaint))].map((taint) => (
        <Badge key={taint} icon={Ban} title={`Taint ${taint}`}>
          {taint}
        </Badge>
      ))}
      {pairs.length > 0 && (
        <Popover
          role="note"
          trigger={(props) => (
            <button type="button" className={styles.labels} {...props}>
              {plural(pairs.length, 'label')}
            </button>
          )}
        >
          {() => (
            <ul className={styles.labelList}>
              {pairs.map(([key, value]) => (
                <li key={key}>
                  <code>
                    <span className="muted">{key}=</span>
                    {value}
                  </code>
                </li>
              ))}
            </ul>
          )}
        </Popover>
      )}
    </div>
  );
}
