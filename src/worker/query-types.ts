import type { Run, Task } from '../engine/types.ts';
import type { QUERIES } from './queries/index.ts';

type Areas = { [Area in keyof typeof QUERIES]: (typeof QUERIES)[Area] };
type ModuleOf<Load> = Load extends () => Promise<infer Module> ? Module : never;
type Query = (run: Run, args: never) => unknown;
type QueriesOf<Module> = { [Name in keyof Module]: Module[Name] extends Query ? Name : never }[keyof Module];

/** `area.name`, for each function that a registered module exports. */
export type QueryName = { [Area in keyof Areas]: `${Area}.${QueriesOf<ModuleOf<Areas[Area]>> & string}` }[keyof Areas];

type QueryOf<Name> = Name extends `${infer Area extends keyof Areas}.${infer Export}`
  ? ModuleOf<Areas[Area]>[Export & keyof ModuleOf<Areas[Area]>]
  : never;
type Outcome<Returned> = Returned extends Task<infer Result> ? Result : Awaited<Returned>;

/** Pass `{}` to a query that takes nothing. */
export type QueryArgs<Name extends QueryName> =
  QueryOf<Name> extends (run: Run, args: infer Args) => unknown ? Args : never;
export type QueryResult<Name extends QueryName> =
  QueryOf<Name> extends (run: Run, args: never) => infer Returned ? Outcome<Returned> : never;
