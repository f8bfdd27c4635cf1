import { existsSync } from 'node:fs';
import { grouped, visible } from '../../input/words.js';
import { listResults } from '../../store/list.js';
import { type Command, JSON_OPTION } from '../command.js';
import { note, print, printJson, printSentences, printUnwrapped } from '../output.js';
import { fits, table } from '../table.js';

export const command: Command = (parser) =>
  parser.command(
    'list [dir]',
    'Show the results folders, and the settings in which they differ',
    (options) =>
      options
        .positional('dir', { describe: 'Where they are [default: results]', type: 'string' })
        .options({ json: JSON_OPTION }),
    async (args) => {
      const dir = args.dir ?? 'results';
      const folders = args.dir === undefined && !existsSync(dir) ? [] : await listResults(dir);
      if (args.json) return printJson({ folders });
      if (folders.length === 0) return note(`There are no results folders in ${dir}.`);
      const rows = folders.map(({ folder, date, state, runs, differences }) => [
        folder,
        localTime(date),
        state,
        runs === null ? '-' : grouped(runs),
        Object.entries(differences)
          .map(([key, value]) => `${key}=${value}`)
          .join(' '),
      ]);
      const all = [['folder', 'date', 'state', 'runs', 'differs in'], ...rows];
      if (fits(all)) return print(table(all));
      for (const [folder, date, state, runs, differences] of rows) {
        printUnwrapped(visible(folder));
        printSentences([
          `  ${date}, ${state}${runs === '-' ? '' : `, runs: ${runs}`}${differences && `, ${differences}`}`,
        ]);
      }
    },
  );

function localTime(date: Date): string {
  const shifted = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, 16).replace('T', ' ');
}
