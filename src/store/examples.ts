const FILES = import.meta.glob<string>('../examples/*.yaml', { query: '?raw', import: 'default' });

export const DEFAULT_EXAMPLE = 'welcome';
/** It opens with a pod explained, unless the address asks for something else. */
export const DEFAULT_VIEW = { pod: 'default/checkout-2' };

export const EXAMPLE_NAMES = Object.keys(FILES).map((path) => path.slice('../examples/'.length, -'.yaml'.length));

export async function loadExample(name: string): Promise<string> {
  const load = FILES[`../examples/${name}.yaml`];
  if (!load) throw new Error(`There is no example called “${name}”.`);
  return load();
}
