import './styles/base.css';
import { MousePointerClick } from 'lucide-react';
import { type ComponentType, lazy, type ReactNode } from 'react';
import { useStore } from '../store/index.ts';
import { ClusterView } from './cluster/ClusterView.tsx';
import { Boundary } from './controls/Boundary.tsx';
import { EmptyState } from './controls/Notice.tsx';
import { type Choice, Tabs } from './controls/Tabs.tsx';
import { Header } from './header/Header.tsx';
import { KeepPlacements } from './header/KeepPlacements.tsx';
import styles from './Layout.module.css';
import { Layout } from './Layout.tsx';
import { PodInspector } from './pod/PodInspector.tsx';
import { ScenarioPanel } from './scenario/ScenarioPanel.tsx';
import { useScreen } from './screen.ts';
import { Timeline } from './timeline/Timeline.tsx';

const NodeInspector = lazy(async () => ({ default: (await import('./node/NodeInspector.tsx')).NodeInspector }));
const CapacityView = lazy(async () => ({ default: (await import('./review/CapacityView.tsx')).CapacityView }));
const ResilienceView = lazy(async () => ({ default: (await import('./review/ResilienceView.tsx')).ResilienceView }));
const CompareView = lazy(async () => ({ default: (await import('./review/CompareView.tsx')).CompareView }));

/** The centre's tabs. A `View` may be `lazy`. */
const TABS: (Choice<string> & { View: ComponentType })[] = [
  { value: 'cluster', label: 'Cluster', View: ClusterView },
  { value: 'capacity', label: 'Capacity', View: CapacityView },
  { value: 'resilience', label: 'Resilience', View: ResilienceView },
  { value: 'compare', label: 'Compare', View: CompareView },
];

function Centre(): ReactNode {
  const setView = useStore((state) => state.setView);
  const { value, View } = useStore(({ view }) => TABS.find((tab) => tab.value === view.tab) ?? TABS[0]);
  return (
    <Tabs
      label="Views"
      tabs={TABS}
      value={value}
      actions={value === 'cluster' && <KeepPlacements className={styles.tabAction} />}
      onChange={(tab) => setView({ tab: tab === 'cluster' ? undefined : tab })}
    >
      <Boundary key={value} name="This view">
        <View />
      </Boundary>
    </Tabs>
  );
}

function Inspector(): ReactNode {
  const pod = useStore(({ view }) => view.pod);
  const node = useStore(({ view }) => view.node);
  if (pod !== undefined) return <PodInspector id={pod} />;
  if (node !== undefined) return <NodeInspector name={node} />;
  return (
    <EmptyState icon={MousePointerClick} title="Nothing is selected">
      Select a pod to see why it landed where it did, or a node to see where its capacity goes.
    </EmptyState>
  );
}

export function App(): ReactNode {
  const pane = useScreen((screen) => screen.pane);
  const resetKey = useStore(({ opened, view }) => `${opened} ${view.pod} ${view.node} ${view.object}`);
  return (
    <Layout
      header={<Header />}
      scenario={<ScenarioPanel />}
      centre={<Centre />}
      inspector={<Inspector />}
      timeline={<Timeline />}
      pane={pane}
      onPane={(next) => useScreen.setState({ pane: next })}
      resetKey={resetKey}
    />
  );
}
