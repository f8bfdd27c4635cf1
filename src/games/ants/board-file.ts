import { InputError } from '../../input/input-error.js';
import { LIMITS } from '../../input/limits.js';
import { linesOf, refuseUndecodable, type TextFile } from '../../input/text-file.js';
import { counted, grouped, quoted } from '../../input/words.js';
import { type Board, creatureAt, describeSize, drawRows, type Size } from '../board.js';
import { ANT, ANTS_SPECIES, BEETLE } from './rules.js';

/**
 * Editors trim trailing spaces, so a board drawn with spaces does not show its size and takes `sizeIfSpaced`.
 * `printedAs` holds the characters chosen for `play`'s output, which people sometimes draw the board in too.
 */
export function readAntsBoard(
  file: TextFile,
  sizeIfSpaced: Size,
  printedAs?: readonly (string | undefined)[],
): Board {
  if (file.text === '') {
    throw new InputError('is empty', {
      file: file.name,
      line: 1,
      hint: 'Draw a board in it, with a for an ant and B for a beetle.',
    });
  }
  const lines = linesOf(file).map((line) => line.trimEnd());
  while (lines.at(-1) === '') lines.pop();
  const isDotted = file.text.includes('.');
  const skipped = isDotted ? lines.findIndex((line) => line !== '') : 0;
  const size = isDotted ? { rows: lines.length - skipped, columns: lines[skipped].length } : sizeIfSpaced;
  if (Math.max(size.rows, size.columns) > LIMITS.side) {
    throw new InputError(
      `${describeSize(size)} is past the limit of ${grouped(LIMITS.side)} squares a side`,
      {
        file: file.name,
        hint: 'Draw a smaller board, one line a row.',
      },
    );
  }

  const creatures: number[] = [];
  for (let row = 0; row + skipped < lines.length; row++) {
    const text = lines[row + skipped];
    const place = { file: file.name, line: row + skipped + 1 };
    for (let column = 0; column < text.length; column++) {
      const species = speciesDrawnAs(text[column]);
      if (species === undefined) {
        if (isDotted ? text[column] === '.' : isSpace(text[column])) continue;
        const [character] = text.slice(column);
        refuseUndecodable(character, { ...place, column: column + 1 });
        const { problem, hint } = strayCharacter(character, printedAs);
        throw new InputError(problem, { ...place, column: column + 1, hint });
      }
      if (!isDotted && (row >= size.rows || column >= size.columns)) {
        throw new InputError(`${quoted(text[column])} is outside ${describeSize(size)}`, {
          ...place,
          column: column + 1,
          hint:
            'For another size, draw the empty squares as dots, or give --rows and --columns ' +
            '(in an experiment: board.rows and board.columns).',
        });
      }
      creatures.push(creatureAt(row * size.columns + column, species));
    }
    if (isDotted && text.length !== size.columns) {
      throw new InputError(
        `this row has ${counted(text.length, 'square')} and the first has ${size.columns}`,
        {
          ...place,
          hint: 'A board drawn with dots has the size it shows: make every row as long as the others.',
        },
      );
    }
  }
  return { rows: size.rows, columns: size.columns, creatures: Int32Array.from(creatures) };
}

export function writeAntsBoard(board: Board): string {
  const letters = ANTS_SPECIES.map(({ letter }) => letter);
  return `${drawRows(board, letters, '.').join('\n')}\n`;
}

function speciesDrawnAs(character: string): number | undefined {
  if (character === 'a' || character === 'A') return ANT;
  if (character === 'b' || character === 'B') return BEETLE;
  return undefined;
}

/** A board pasted from a web page has no-break spaces. */
function isSpace(character: string): boolean {
  return character === ' ' || character === '\u00a0';
}

function strayCharacter(
  character: string,
  printedAs?: readonly (string | undefined)[],
): { problem: string; hint: string } {
  if (character === '\t') return { problem: 'a tab has no known width', hint: 'Use spaces or dots instead.' };
  if (isSpace(character)) {
    return { problem: 'a space in a board drawn with dots', hint: 'Draw every empty square the same way.' };
  }
  const hint = 'In a board file, use a for an ant, B for a beetle, and a space or a dot for an empty square.';
  const option = ['--ant', '--beetle'].find((_, species) => printedAs?.[species]?.startsWith(character));
  if (option) {
    return {
      problem: `${option} changes only what is printed, so ${quoted(character)} cannot be used here`,
      hint,
    };
  }
  return {
    problem: `${quoted(character)} is neither an ant nor a beetle`,
    hint: printedAs ? `${hint} The characters that you choose change only what is printed.` : hint,
  };
}
