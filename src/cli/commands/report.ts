import { writeReport } from '../../jobs/report.js';
import { type Command, required, WITH_PROGRAMS_OPTION } from '../command.js';
import { printUnwrapped } from '../output.js';

export const command: Command = (parser) =>
  parser.command(
    'report <results>',
    "Build a results folder's report.html again",
    (options) =>
      options
        .positional('results', required('A results folder'))
        .options({ 'with-programs': WITH_PROGRAMS_OPTION }),
    async ({ results, withPrograms }) => printUnwrapped(await writeReport(results, { withPrograms })),
  );
