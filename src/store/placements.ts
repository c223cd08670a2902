import type { Scenario } from '../scenario/types.ts';
import type { Client } from '../worker/client.ts';
import { messageOf } from '../worker/protocol.ts';
import type { QueryName } from '../worker/query-types.ts';
import type { Editing } from './editing.ts';
import type { Notices } from './notices.ts';

const topic = 'placements';

/** Lists the placed pods as running Pods, in one undo step, and says what that means. */
export async function keepPlacements(client: Client, state: () => Editing & Notices): Promise<void> {
  const { commit, notify } = state();
  const onScenario = (kept: Scenario): void => {
    if (kept.objects === state().scenario.objects) {
      notify({ topic, tone: 'accent', message: 'Every pod on a node is a running pod already.', fleeting: true });
      return;
    }
    commit(kept, { facts: true });
    const which = kept.spec.steps?.length ? 'The placements before the first step' : 'These placements';
    const message = `${which} are now running pods. Later edits meet a live cluster, and place only new pods.`;
    notify({ topic, tone: 'success', message, fleeting: true });
  };
  await client
    .call('rewrite', 'placements.keep' satisfies QueryName, {}, { onScenario })
    .catch((error) => notify({ topic, tone: 'danger', message: messageOf(error), fleeting: true }));
}
