import { Download, Plus } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { client, store } from '../../store/index.ts';
import { useQuery } from '../../store/query.ts';
import { Button } from '../controls/Button.tsx';
import { Popover } from '../controls/Popover.tsx';
import { addressOf } from '../share/address.ts';
import { CopyButton } from '../share/CopyButton.tsx';
import styles from './Export.module.css';
import { Check, type Naming, NeutralNames, Sheet, save, Text } from './parts.tsx';

/** The link that Share would give, to the end of the timeline: null if there can be none, undefined until it is made. */
function useLink(neutral: boolean): string | null | undefined {
  const [made, setMade] = useState<{ neutral: boolean; address: string | null }>();
  useEffect(() => {
    const controller = new AbortController();
    const { pod, node, groupBy } = store.getState().view;
    client
      .command('export.prepare', { neutral }, { signal: controller.signal })
      .then(({ link }) => (link ? addressOf(link, neutral ? {} : { pod, node, groupBy }) : null))
      .catch(() => null)
      .then((address) => controller.signal.aborted || setMade({ neutral, address }));
    return () => controller.abort();
  }, [neutral]);
  return made?.neutral === neutral ? made.address : undefined;
}

export function ReportTab(naming: Naming): ReactNode {
  const { neutral } = naming;
  const [sections, setSections] = useState<string[]>([]);
  const offered = useQuery('export.sections', {}).data;
  const link = useLink(neutral);
  const query = useQuery('export.report', link === undefined ? null : { neutral, link, sections });
  const options = (
    <>
      <NeutralNames {...naming} />
      <Popover
        role="group"
        aria-label="Analyses"
        className={styles.sections}
        trigger={(props) => (
          <Button size="sm" icon={Plus} {...props}>
            Analyses{sections.length > 0 && ` (${sections.length})`}
          </Button>
        )}
      >
        {() =>
          offered?.map(({ name, title }) => (
            <Check
              key={name}
              checked={sections.includes(name)}
              onChange={(on) => setSections(on ? [...sections, name] : sections.filter((other) => other !== name))}
            >
              {title}
            </Check>
          ))
        }
      </Popover>
    </>
  );
  return (
    <Sheet
      about="Markdown for a design document: the outcome at the end of the timeline, what it assumes, and the link."
      query={query}
      options={options}
      actions={(report) => (
        <>
          <Button icon={Download} onClick={() => save(report, '.md', neutral)}>
            Download
          </Button>
          <CopyButton variant="primary" text={report}>
            Copy report
          </CopyButton>
        </>
      )}
    >
      {(report) => <Text label="Report">{report}</Text>}
    </Sheet>
  );
}
