import { type ReactNode, useState } from 'react';
import { Dialog } from '../controls/Dialog.tsx';
import { Tabs } from '../controls/Tabs.tsx';
import styles from './Export.module.css';
import { ImageTab } from './ImageTab.tsx';
import { PatchesTab } from './PatchesTab.tsx';
import { ReportTab } from './ReportTab.tsx';
import { CsvTab, SchedulerTab } from './tabs.tsx';

const TABS = [
  { value: 'report', label: 'Report', Content: ReportTab },
  { value: 'image', label: 'Image', Content: ImageTab },
  { value: 'csv', label: 'CSV', Content: CsvTab },
  { value: 'patches', label: 'Patches', Content: PatchesTab },
  { value: 'scheduler', label: 'Scheduler', Content: SchedulerTab },
];

export function ExportDialog({ onClose }: { onClose(): void }): ReactNode {
  const [tab, setTab] = useState('report');
  const [neutral, setNeutral] = useState(false);
  const { Content } = TABS.find(({ value }) => value === tab) ?? TABS[0];
  return (
    <Dialog title="Export" size="lg" onClose={onClose} className={styles.dialog}>
      <Tabs label="What to export" tabs={TABS} value={tab} onChange={setTab}>
        <Content neutral={neutral} onNeutral={setNeutral} />
      </Tabs>
    </Dialog>
  );
}
