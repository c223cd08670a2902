import { useMemo } from 'react';
import { LABEL } from '../../scenario/names.ts';
import type { Reservation, ScenarioObject } from '../../scenario/types.ts';
import { useStore } from '../../store/index.ts';
import type { NodeOverview } from '../../worker/queries/node.ts';
import type { Bound } from '../fields/bound.ts';
import { editFromField } from '../fields/edit.ts';

const named =
  ({ metadata }: Reservation) =>
  (object: ScenarioObject): object is Reservation =>
    object.kind === 'Reservation' && object.metadata.name === metadata.name;

/** The node's Reservation. If it has none, the first change adds the proposed one to the scenario. */
export function useReservation({ name, reservation: proposed }: NodeOverview): Bound<Reservation> {
  // The store's copy is the newer one while a slider moves.
  const objects = useStore(({ scenario }) => scenario.objects);
  const value = useMemo(() => objects.find(named(proposed)) ?? proposed, [objects, proposed]);
  const onChange = (next: Reservation): void =>
    editFromField((draft) => {
      const index = draft.objects.findIndex(named(next));
      if (index >= 0) {
        draft.objects[index] = next;
        return;
      }
      // Ahead of the others, so that it takes no node from them.
      const first = draft.objects.findIndex(({ kind }) => kind === 'Reservation');
      draft.objects.splice(first < 0 ? draft.objects.length : first, 0, next);
      if (next.spec.nodeSelector?.[LABEL.node] !== name) return;
      const node = draft.objects.find((object) => object.kind === 'Node' && object.metadata.name === name);
      if (node?.kind === 'Node') node.metadata.labels = { ...node.metadata.labels, [LABEL.node]: name };
    });
  return { value, onChange };
}
