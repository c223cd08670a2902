import { Dices } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ScenarioSpec } from '../../../scenario/types.ts';
import { useStore } from '../../../store/index.ts';
import { Button } from '../../controls/Button.tsx';
import { at, type Bound } from '../../fields/bound.ts';
import { editFromField } from '../../fields/edit.ts';
import { NumberField } from '../../fields/NumberField.tsx';
import { TextField } from '../../fields/TextField.tsx';
import { Essentials } from './parts.tsx';

export function SettingsForm(): ReactNode {
  const spec: Bound<ScenarioSpec> = {
    value: useStore(({ scenario }) => scenario.spec),
    onChange: (next) => editFromField((draft) => Object.assign(draft, { spec: next })),
  };
  const seed = at(spec, 'seed');
  return (
    <Essentials>
      <TextField label="Title" optional placeholder="Untitled" {...at(spec, 'title')} />
      <TextField
        label="Notes"
        optional
        multiline
        placeholder="What this shows, for whoever opens the link."
        {...at(spec, 'notes')}
      />
      <NumberField
        label="Seed"
        optional
        placeholder="1"
        min={Number.MIN_SAFE_INTEGER}
        max={Number.MAX_SAFE_INTEGER}
        hint="The real scheduler breaks ties at random. Here the seed does, so a link shows everyone the same."
        {...seed}
      />
      <Button icon={Dices} onClick={() => seed.onChange((seed.value ?? 1) + 1)}>
        Break ties another way
      </Button>
    </Essentials>
  );
}
