import './styles/base.css';
import { type ReactNode, useState } from 'react';
import { Layout, type Pane } from './Layout.tsx';

export function App(): ReactNode {
  const [pane, setPane] = useState<Pane>('cluster');
  return <Layout centre={null} inspector={null} pane={pane} onPane={setPane} resetKey={pane} />;
}
