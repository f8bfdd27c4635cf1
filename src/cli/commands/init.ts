import { join } from 'node:path';
import { listed, shellWord, visible } from '../../input/words.js';
import { init, STARTER_EXPERIMENT, STARTER_GAME } from '../../jobs/init.js';
import type { Command } from '../command.js';
import { print } from '../output.js';

export const command: Command = (parser) =>
  parser.command(
    'init [dir]',
    'Write a small game and an experiment to start from',
    (options) => options.positional('dir', { describe: 'The folder', type: 'string', default: '.' }),
    ({ dir }) => {
      const { written, kept } = init(dir);
      if (written.length > 0)
        print(`Wrote ${listed(written, 'and')}${dir === '.' ? '' : ` in ${visible(dir)}`}.`);
      if (kept.length > 0)
        print(`Kept ${listed(kept, 'and')}, which ${kept.length > 1 ? 'were' : 'was'} there already.`);
      if (kept.includes(STARTER_GAME) || kept.includes(STARTER_EXPERIMENT)) return;
      const experiment = shellWord(join(dir, STARTER_EXPERIMENT));
      print(`
To see the answer, and see it again whenever you save the game:
  formicary run ${experiment} --watch
To play it yourself:
  formicary play ${experiment} --as squirrel`);
    },
  );
