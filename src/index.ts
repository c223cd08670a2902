export { startRun } from './engine/run.ts';
export { simulate } from './engine/simulate.ts';
export { finish } from './engine/task.ts';
export type * from './engine/types.ts';
export { importFiles, mergeScenarios } from './scenario/import/index.ts';
export type { Amounts } from './scenario/quantity.ts';
export { readScenario } from './scenario/read/index.ts';
export type * from './scenario/types.ts';
export { writeScenario } from './scenario/write.ts';
