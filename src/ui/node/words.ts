const RESOURCE_TITLES = new Map([
  ['cpu', 'CPU'],
  ['memory', 'Memory'],
  ['ephemeral-storage', 'Storage'],
  ['pods', 'Pods'],
  ['pid', 'PIDs'],
]);

export const resourceTitle = (resource: string): string =>
  RESOURCE_TITLES.get(resource) ?? (resource.endsWith('/gpu') ? 'GPU' : resource);

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** A table of a node's pods stops here, so that it stays quick to draw. */
export const MOST_ROWS = 300;
