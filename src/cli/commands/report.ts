import { writeReport } from '../../jobs/report.js';
import { type Command, WITH_PROGRAMS_OPTION } from '../command.js';
import { print } from '../output.js';

export const command: Command = (parser) =>
  parser.command(
    'report <results>',
    "Build a results folder's report.html again",
    (options) =>
      options
        .positional('results', { describe: 'A results folder', type: 'string', demandOption: true })
        .options({ 'with-programs': WITH_PROGRAMS_OPTION }),
    async ({ results, withPrograms }) => print(await writeReport(results, { withPrograms })),
  );
