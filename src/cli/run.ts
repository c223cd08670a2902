import { parseArgs } from 'node:util';
import { simulate } from '../engine/simulate.ts';
import { alternatives } from '../scenario/words.ts';
import { type Command, EXIT, UsageError } from './command.ts';
import { FILES_HELP, hasErrors, printRemarks, readInput } from './input.ts';
import { FORMATS } from './output.ts';
import { printableLines } from './terminal.ts';

const formats = [...FORMATS.keys()];

export const run: Command = {
  usage: `podfit run FILE… [-o ${formats.join('|')}]`,
  help: `Schedules the files' pods, plays their steps and judges their checks.
With no checks listed, the one check is that no pod is Pending.

${FILES_HELP}

Options:
  -o, --output FORMAT  ${alternatives(formats)}; text unless given

Exits with 0 if every check holds, 1 if one fails, and 2 if the input has an error.`,

  async run(args, io) {
    const { values, positionals } = parseArgs({
      args,
      allowPositionals: true,
      options: { output: { type: 'string', short: 'o', default: 'text' } },
    });
    // kubectl takes -o=json too.
    const name = values.output.replace(/^=/, '');
    const format = FORMATS.get(name);
    if (!format) throw new UsageError(`-o takes ${alternatives(formats)}, not "${name}".`);
    const { scenario, problems: inputProblems, report } = await readInput(positionals, io);
    const simulation = report.taken.length > 0 ? simulate(scenario) : undefined;
    const problems = [...inputProblems, ...(simulation?.problems ?? [])];
    io.stdout(printableLines(await format({ simulation, problems, report })));
    printRemarks(problems, report.assumed, io);
    if (!simulation || hasErrors(problems)) return EXIT.badInput;
    return simulation.checks.every(({ passed }) => passed) ? EXIT.ok : EXIT.checkFailed;
  },
};
