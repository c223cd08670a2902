import { Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { counted } from '../../scenario/words.ts';
import { useQuery } from '../../store/query.ts';
import { Button } from '../controls/Button.tsx';
import { Segmented } from '../controls/Segmented.tsx';
import { CopyButton } from '../share/CopyButton.tsx';
import { download } from '../share/download.ts';
import { type Naming, NeutralNames, Sheet, save, Text } from './parts.tsx';

const SHEETS = [
  { value: 'nodes', label: 'Nodes' },
  { value: 'pods', label: 'Pods' },
] as const;

export function CsvTab(naming: Naming): ReactNode {
  const { neutral } = naming;
  const [of, setOf] = useState<'nodes' | 'pods'>('nodes');
  return (
    <Sheet
      about="A row for each node or pod where the timeline stands. CPU is in millicores and memory in bytes."
      query={useQuery('export.csv', { neutral, of })}
      options={
        <>
          <Segmented<typeof of> label="Rows" size="sm" options={SHEETS} value={of} onChange={setOf} />
          <NeutralNames {...naming} />
        </>
      }
      actions={({ file, rows }) => (
        <Button icon={Download} variant="primary" onClick={() => save(file, `-${of}.csv`, neutral)}>
          Download {counted(rows, 'row')}
        </Button>
      )}
    >
      {({ preview }) => <Text label="First rows">{preview}</Text>}
    </Sheet>
  );
}

export function SchedulerTab(): ReactNode {
  const query = useQuery('export.scheduler', {});
  const { command, isDefault, notes } = query.data ?? {};
  return (
    <Sheet
      about={
        <>
          For <code>{command}</code>. {isDefault && 'This scenario keeps every default.'} {notes?.join(' ')}
        </>
      }
      query={query}
      actions={({ text, fileName }) => (
        <>
          <CopyButton text={text}>Copy</CopyButton>
          <Button icon={Download} variant="primary" onClick={() => download(new Blob([text]), fileName)}>
            Download {fileName}
          </Button>
        </>
      )}
    >
      {({ text }) => <Text label="Scheduler configuration">{text}</Text>}
    </Sheet>
  );
}
