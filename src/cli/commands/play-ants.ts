import { readAntsBoard } from '../../games/ants/board-file.js';
import { antsFrames } from '../../games/ants/frames.js';
import { COURSE_RULES, COURSE_SIZE } from '../../games/ants/rules.js';
import { InputError } from '../../input/input-error.js';
import { LIMITS } from '../../input/limits.js';
import { readTextFile } from '../../input/read.js';
import { quoted } from '../../input/words.js';
import { type Command, readWhole, textOption, wholeOption } from '../command.js';
import { printAll } from '../output.js';
import { Questions } from '../questions.js';

export const playAnts: Command = (parser) =>
  parser.command(
    'ants [board]',
    'Army of Ants; asks for whatever the arguments leave out',
    (options) =>
      options.positional('board', { describe: 'A board file', type: 'string' }).options({
        ant: textOption('The character that shows an ant'),
        beetle: textOption('The character that shows a beetle'),
        turns: wholeOption('--turns', 'Turns to play', 0, LIMITS.turns),
        rows: wholeOption('--rows', 'Rows of a board drawn with spaces [default: 10]', 1, LIMITS.side),
        columns: wholeOption(
          '--columns',
          'Columns of a board drawn with spaces [default: 10]',
          1,
          LIMITS.side,
        ),
        'ant-breed-every': wholeOption('--ant-breed-every', 'In turns [default: 3]', 1, LIMITS.runs),
        'beetle-breed-every': wholeOption('--beetle-breed-every', 'In turns [default: 8]', 1, LIMITS.runs),
        'beetle-starve-after': wholeOption('--beetle-starve-after', 'In turns [default: 5]', 1, LIMITS.runs),
      }),
    async (args) => {
      const size = { rows: args.rows ?? COURSE_SIZE.rows, columns: args.columns ?? COURSE_SIZE.columns };
      const rules = {
        ant_breed_every: args.antBreedEvery ?? COURSE_RULES.ant_breed_every,
        beetle_breed_every: args.beetleBreedEvery ?? COURSE_RULES.beetle_breed_every,
        beetle_starve_after: args.beetleStarveAfter ?? COURSE_RULES.beetle_starve_after,
      };
      const ask = new Questions();
      try {
        const path =
          args.board ?? unquoted(await ask.line('Initial grid filename', 'the file as an argument'));
        const board = readAntsBoard(readTextFile(path, LIMITS.boardBytes), size);
        const ant = oneCharacter(args.ant ?? (await ask.word('Character for an ant', '--ant')));
        const beetle = oneCharacter(args.beetle ?? (await ask.word('Character for a beetle', '--beetle')));
        const turns =
          args.turns ?? readWhole('the turns', await ask.word('Number of turns', '--turns'), 0, LIMITS.turns);
        await printAll(antsFrames({ board, rules, turns, symbols: [ant, beetle] }));
      } finally {
        ask.close();
      }
    },
  );

/** A file dragged onto a terminal arrives in quotes. */
function unquoted(path: string): string {
  return path.replace(/^(["'])(.*)\1$/, '$2');
}

function oneCharacter(text: string): string {
  if (/^\P{C}\p{M}*$/u.test(text)) return text;
  throw new InputError(`a creature is shown by one character, not ${quoted(text)}`, { hint: 'Try a or B.' });
}
