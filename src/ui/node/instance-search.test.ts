import { expect, test } from 'vitest';
import { searchInstanceTypes } from './instance-search.ts';

test.each([
  ['m5.x', ['m5.xlarge']],
  ['M6G.2X', ['m6g.2xlarge']],
  ['highgpu-1g', ['a2-highgpu-1g']],
  ['azure gpu', ['Standard_NC4as_T4_v3', 'Standard_NC24ads_A100_v4']],
  ['gke 2 cores 4 GB', ['e2-medium']],
  ['arm 2 vCPU 16Gi', ['r6g.large', 'r7g.large']],
  ['8 gpus', ['p4d.24xlarge']],
  ['quantum', []],
])('searching for "%s"', (text, names) => {
  expect(searchInstanceTypes(text).map(({ name }) => name)).toEqual(names);
});
