import { type ReactNode, useState } from 'react';
import { LABEL } from '../../scenario/names.ts';
import type { Check } from '../../scenario/types.ts';
import { type CheckKind, changeList } from '../timeline/actions.ts';
import { EntryDialog } from '../timeline/forms/EntryDialog.tsx';
import { firstNodes, type Known, useSubjects } from '../timeline/forms/subjects.tsx';
import { CheckFields } from './CheckFields.tsx';
import { CHECKS } from './kinds.ts';

function newCheck(kind: CheckKind, { workloads, vocabulary }: Known): Check {
  const { id: workload = '', pods = 1 } = workloads.find((one) => one.kind !== 'DaemonSet') ?? {};
  const topologyKey = [LABEL.zone, LABEL.betaZone].find((key) => vocabulary?.nodeLabels.has(key)) ?? LABEL.hostname;
  const checks: Record<CheckKind, Check> = {
    noPending: { noPending: {} },
    running: { running: { workload, atLeast: pods } },
    onlyOn: { onlyOn: { workload: [], nodes: firstNodes(vocabulary, LABEL.pool, LABEL.zone) } },
    skew: { skew: { workload, topologyKey, atMost: 1 } },
    fill: { fill: { resource: 'cpu', atMost: 90 } },
  };
  return checks[kind];
}

function lackOf(check: Check): string | undefined {
  const named = 'running' in check ? check.running : 'skew' in check ? check.skew : 'onlyOn' in check && check.onlyOn;
  return named && named.workload.length === 0 ? 'Name a workload.' : undefined;
}

interface CheckDialogProps {
  kind: CheckKind;
  draft?: Check;
  index?: number;
  onClose(): void;
}

export function CheckDialog({ kind, draft, index, onClose }: CheckDialogProps): ReactNode {
  const known = useSubjects();
  const [check, setCheck] = useState(() => draft ?? newCheck(kind, known));
  function saved(checks: Check[]): Check[] {
    if (index !== undefined) return checks.with(index, check);
    // The default check was on show, so the first to be added joins it rather than ousting it.
    return checks.length === 0 && kind !== 'noPending' ? [{ noPending: {} }, check] : [...checks, check];
  }
  return (
    <EntryDialog
      title={`${index === undefined ? 'New check' : `Check ${index + 1}`}: ${CHECKS[kind].label}`}
      about="A check is judged after the last step, and again after every edit."
      action={index === undefined ? 'Add check' : 'Save'}
      lack={lackOf(check)}
      onSave={() => changeList('checks', saved)}
      onClose={onClose}
    >
      <CheckFields value={check} onChange={setCheck} />
    </EntryDialog>
  );
}
