import { existsSync } from 'node:fs';
import { grouped } from '../../input/words.js';
import { listResults } from '../../store/list.js';
import { type Command, JSON_OPTION } from '../command.js';
import { note, print, printJson } from '../output.js';
import { table } from '../table.js';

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
      print(table([['folder', 'date', 'state', 'runs', 'differs in'], ...rows]));
    },
  );

function localTime(date: Date): string {
  const shifted = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, 16).replace('T', ' ');
}
