import { decodeLink } from '../../scenario/link.ts';
import { readScenario } from '../../scenario/read/index.ts';
import type { Problem } from '../../scenario/types.ts';
import type { Context } from '../host.ts';

/** Proposes the link's scenario, unless errors left nothing of it. */
export async function link({ propose }: Context, source: string): Promise<Problem[]> {
  const { scenario, problems } = readScenario(await decodeLink(source));
  const hasErrors = problems.some(({ severity }) => severity === 'error');
  if (scenario.objects.length > 0 || !hasErrors) await propose(scenario, true);
  return problems;
}
