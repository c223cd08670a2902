import { decodeLink } from '../../scenario/link.ts';
import { readScenario } from '../../scenario/read/index.ts';
import type { Problem } from '../../scenario/types.ts';
import type { Context } from '../host.ts';

/** Proposes the scenario, unless errors left nothing of it. */
export async function text({ propose }: Context, source: string): Promise<Problem[]> {
  const { scenario, problems } = readScenario(source);
  if (scenario.objects.length > 0 || !problems.some(({ severity }) => severity === 'error')) {
    await propose(scenario, true);
  }
  return problems;
}

export const link = async (context: Context, source: string): Promise<Problem[]> =>
  text(context, await decodeLink(source));
