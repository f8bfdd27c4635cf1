import { InputError } from '../../input/input-error.js';
import { LIMITS } from '../../input/limits.js';
import { quoted } from '../../input/words.js';
import { describeSize, type Size } from '../board.js';
import type { CourseOption, CourseProgram } from '../course-program.js';
import { frameTexts } from '../playthrough.js';
import { readAntsBoard } from './board-file.js';
import { ANTS_FRAMES } from './frames.js';
import { ANTS_SPECIES, COURSE_RULES, COURSE_SIZE } from './rules.js';

const OPTIONS = {
  ant: { kind: 'text', describe: 'The character that an ant is printed as' },
  beetle: { kind: 'text', describe: 'The character that a beetle is printed as' },
  turns: { kind: 'whole', describe: 'Turns to play', min: 0, max: LIMITS.turns },
  rows: positive(`Rows of a board drawn with spaces [default: ${COURSE_SIZE.rows}]`, LIMITS.side),
  columns: positive(`Columns of a board drawn with spaces [default: ${COURSE_SIZE.columns}]`, LIMITS.side),
  'ant-breed-every': positive(`In turns [default: ${COURSE_RULES.ant_breed_every}]`, LIMITS.runs),
  'beetle-breed-every': positive(`In turns [default: ${COURSE_RULES.beetle_breed_every}]`, LIMITS.runs),
  'beetle-starve-after': positive(`In turns [default: ${COURSE_RULES.beetle_starve_after}]`, LIMITS.runs),
} as const;

export const antsProgram: CourseProgram<typeof OPTIONS> = {
  describe: 'Army of Ants; asks for whatever the arguments leave out',
  file: { name: 'board', describe: 'A board file' },
  options: OPTIONS,
  async play(file, options, { ask, readFile, readWhole }) {
    const size = { rows: options.rows ?? COURSE_SIZE.rows, columns: options.columns ?? COURSE_SIZE.columns };
    const rules = {
      ant_breed_every: options['ant-breed-every'] ?? COURSE_RULES.ant_breed_every,
      beetle_breed_every: options['beetle-breed-every'] ?? COURSE_RULES.beetle_breed_every,
      beetle_starve_after: options['beetle-starve-after'] ?? COURSE_RULES.beetle_starve_after,
    };
    const path = file ?? unquoted(await ask.line('Initial grid filename', 'the file as an argument'));
    const board = readAntsBoard(readFile(path, LIMITS.boardBytes), size, [options.ant, options.beetle]);
    checkSize(board, options, path);
    const ant = oneCharacter(options.ant ?? (await ask.word('Character for an ant', '--ant')));
    const beetle = oneCharacter(options.beetle ?? (await ask.word('Character for a beetle', '--beetle')));
    const turns =
      options.turns ?? readWhole('the turns', await ask.word('Number of turns', '--turns'), 0, LIMITS.turns);
    const species = ANTS_SPECIES.map((entry, index) => ({ ...entry, letter: [ant, beetle][index] }));
    return frameTexts(ANTS_FRAMES, { setup: { species, rules }, board, coinSeed: 0, turns });
  },
};

function positive(describe: string, max: number): Extract<CourseOption, { kind: 'whole' }> {
  return { kind: 'whole', describe, min: 1, max };
}

/** Only a board drawn with dots can have another size than the one given. */
function checkSize(board: Size, given: Partial<Size>, file: string): void {
  for (const side of ['rows', 'columns'] as const) {
    if (given[side] === undefined || given[side] === board[side]) continue;
    throw new InputError(`is drawn with dots as ${describeSize(board)}, but --${side} is ${given[side]}`, {
      file,
      hint: `A board drawn with dots has the size it shows. Leave out --${side}, or redraw the board.`,
    });
  }
}

/** A file dragged onto a terminal arrives in quotes. */
function unquoted(path: string): string {
  return path.replace(/^(["'])(.*)\1$/, '$2');
}

function oneCharacter(text: string): string {
  if (/^\P{C}\p{M}*$/u.test(text)) return text;
  throw new InputError(`a creature is shown by one character, not ${quoted(text)}`, { hint: 'Try a or B.' });
}
