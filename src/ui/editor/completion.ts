import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  snippetCompletion,
} from '@codemirror/autocomplete';
import { client } from '../../store/index.ts';
import { placeAt } from './place.ts';

const TYPE_NAMES: Record<string, string> = { object: 'map', array: 'list', string: 'text', integer: 'number' };

/** Fields and values from the scenario's schemas, which stay in the worker. */
export async function completeFromSchema({
  state,
  pos,
  explicit,
}: CompletionContext): Promise<CompletionResult | null> {
  const place = placeAt(state.doc.toString(), pos);
  if (!place || (!explicit && place.typed === '' && place.wants !== 'value')) return null;
  const { keys, values } = await client.command('yaml.complete', { kind: place.kind, path: place.path });
  const fields = keys
    .filter(({ name }) => !place.siblings.includes(name))
    .map(({ name, type, inList }): Completion => {
      // A snippet's further lines start from this line's indentation, which a dash does not count towards.
      const deeper = `\n\t${inList || place.wants === 'item' ? '\t' : ''}`;
      const then = type === 'object' ? deeper : type === 'array' ? `${deeper}- ` : ' ';
      return snippetCompletion(`${inList ? '- ' : ''}${name}:${then}`, {
        label: name,
        detail: TYPE_NAMES[type] ?? type,
      });
    });
  return {
    from: pos - place.typed.length,
    options: [
      ...(place.wants === 'value' ? [] : fields),
      ...(place.wants === 'key' ? [] : values.map((label) => ({ label }))),
    ],
    validFor: /^[\w./-]*$/,
  };
}
