import { ChevronRight } from 'lucide-react';
import { Fragment, type ReactNode, useState } from 'react';
import type { ScoreWorking } from '../../engine/explanation-types.ts';
import { useQuery } from '../../store/query.ts';
import type { PodDetail, RankedNode } from '../../worker/queries/pod.ts';
import { iconOf } from '../controls/icon.tsx';
import { Section } from '../controls/Section.tsx';
import { useRested } from '../controls/steady.ts';
import { useScreen } from '../screen.ts';
import styles from './Working.module.css';

/** Lets a long plugin name wrap between its words. */
const breakable = (name: string): ReactNode =>
  name.split(/(?=[A-Z][a-z])/).map((word, index) => (
    <Fragment key={index}>
      {word}
      <wbr />
    </Fragment>
  ));

function PluginRows({ working }: { working: ScoreWorking }): ReactNode {
  const { plugin, raw, normalised, weight, weighted } = working;
  const [open, setOpen] = useState(false);
  const lines = [...working.lines, { label: 'weighted', formula: `${normalised} × ${weight}`, value: weighted }];
  return (
    <tbody>
      <tr className={styles.plugin}>
        <th scope="row">
          <button type="button" aria-label={plugin} aria-expanded={open} onClick={() => setOpen(!open)}>
            {iconOf(ChevronRight)}
            <span>{breakable(plugin)}</span>
          </button>
        </th>
        <td>{raw}</td>
        <td>{normalised}</td>
        <td>×{weight}</td>
        <td>{weighted}</td>
      </tr>
      {open && (
        <tr>
          <td colSpan={5}>
            <dl className={styles.lines}>
              {lines.map(({ label, formula, value }, index) => (
                <div key={index}>
                  <dt>{label}</dt>
                  <dd>
                    <code>
                      {formula && `${formula} = `}
                      <b>{value}</b>
                    </code>
                  </dd>
                </div>
              ))}
            </dl>
          </td>
        </tr>
      )}
    </tbody>
  );
}

/** The list is out of sight until it is opened, so only the node that it shows keeps up with a slider. */
function NodePicker({ pod, node }: { pod: PodDetail; node: RankedNode }): ReactNode {
  const ranks = pod.ranking.map(({ name, rank }) => ({ name, rank }));
  const settled = useRested({ id: pod.id, ranks });
  const listed = settled?.id === pod.id ? settled.ranks : ranks;
  const options = listed.some(({ name }) => name === node.name) ? listed : [...listed, node];
  return (
    <select
      aria-label="Node to show the arithmetic for"
      className={styles.picker}
      value={node.name}
      onChange={({ target }) => useScreen.setState({ scored: target.value })}
    >
      {options.map(({ name, rank }) => (
        <option key={name} value={name}>
          {`#${name === node.name ? node.rank : rank} ${name}`}
        </option>
      ))}
    </select>
  );
}

/** One node's scores, plugin by plugin, each opening to its arithmetic. */
export function Working({ pod }: { pod: PodDetail }): ReactNode {
  const scored = useScreen((screen) => screen.scored);
  const { data: node } = useQuery('pod.working', { id: pod.id, node: scored });
  if (!node) return null;
  return (
    <Section title="Arithmetic" data-region="arithmetic" actions={<NodePicker pod={pod} node={node} />}>
      <table aria-label={`Scores on ${node.name}`} className={styles.table}>
        <thead>
          <tr>
            <th scope="col">Plugin</th>
            <th scope="col">Raw</th>
            <th scope="col">
              <abbr title={`Normalised to between 0 and ${pod.maxScore}`}>Norm.</abbr>
            </th>
            <th scope="col">Weight</th>
            <th scope="col">Score</th>
          </tr>
        </thead>
        {node.plugins.map((working) => (
          <PluginRows key={working.plugin} working={working} />
        ))}
        <tfoot>
          <tr>
            <th scope="row" colSpan={4}>
              Total
            </th>
            <td>{node.total}</td>
          </tr>
        </tfoot>
      </table>
    </Section>
  );
}
