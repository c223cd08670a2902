import { anonymise } from '../../scenario/anonymise.ts';
import { encodeLink } from '../../scenario/link.ts';
import { summarise } from '../../scenario/summary.ts';
import { fileStem } from '../../scenario/words.ts';
import { writeScenario } from '../../scenario/write.ts';
import type { Context } from '../host.ts';

/** No link is made of a longer text: it would be of little use, and browsers stop at two million characters. */
const MOST_IN_LINK = 4_000_000;

export interface Shared {
  summary: ReturnType<typeof summarise>;
  link: string | undefined;
  file: Blob;
  fileName: string;
}

/** Everything that Share offers, made from one text. */
export async function prepare(context: Context, { neutral }: { neutral: boolean }): Promise<Shared> {
  const scenario = neutral ? anonymise(context.scenario) : context.scenario;
  const text = writeScenario(scenario);
  return {
    summary: summarise(scenario),
    link: text.length <= MOST_IN_LINK ? await encodeLink(text) : undefined,
    file: new Blob([text], { type: 'application/yaml' }),
    fileName: `${fileStem(scenario.spec.title)}.podfit.yaml`,
  };
}
