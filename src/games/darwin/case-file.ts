import { at, type InputError, type Warn } from '../../input/input-error.js';
import { LIMITS } from '../../input/limits.js';
import type { TextFile } from '../../input/text-file.js';
import { WordReader } from '../../input/word-reader.js';
import { counted, grouped, listed, quoted } from '../../input/words.js';
import { type Board, creatureAt, describeSize, type Size, squareOf } from '../board.js';
import type { SpeciesEntry } from '../game.js';
import { FACINGS } from './course-format.js';

export interface DarwinCase {
  readonly board: Board;
  readonly turns: number;
  readonly printEvery: number;
}

const COMPASS = ['north', 'east', 'south', 'west'];
const CREATURE_HINT = 'A creature is a letter, a row, a column and a facing, such as `r 0 3 e`.';

/** Reads the course's input format. */
export function readCases(file: TextFile, species: readonly SpeciesEntry[], warn: Warn): DarwinCase[] {
  const words = new WordReader(file);
  const letters = species.map(({ letter }) => letter.toLowerCase());
  const count = words.wholeNumber('the number of cases', 'A file starts with how many cases it holds.');
  const cases: DarwinCase[] = [];
  while (cases.length < count) {
    if (words.peek() === undefined) {
      throw words.error(
        `the file announces ${counted(count, 'case')} and ends after ${cases.length}`,
        'Correct the count on its first line.',
      );
    }
    cases.push(readCase(words, letters));
  }
  if (words.next() !== undefined) {
    warn(
      at(
        words.place,
        `the file announces ${counted(count, 'case')}, so what follows from here is not played`,
      ),
    );
  }
  return cases;
}

function readCase(words: WordReader, letters: readonly string[]): DarwinCase {
  const size = { rows: readSide(words, 'rows'), columns: readSide(words, 'columns') };
  const count = words.wholeNumber('the number of creatures');
  const miscount = (given: string): InputError => {
    words.next();
    const announced = `${counted(count, 'creature')} ${count === 1 ? 'was' : 'were'} announced`;
    return words.error(
      `${announced} and ${given} given`,
      'Correct the count that stands before the creatures.',
    );
  };
  const isNumberNext = (): boolean => /^\d+$/.test(words.peek() ?? '0');
  const isLetterNext = (): boolean => letters.includes(words.peek()?.toLowerCase() ?? '');

  // A later creature replaces an earlier one on its square.
  const bySquare = new Map<number, number>();
  for (let given = 0; given < count; given++) {
    if (isNumberNext() && !isLetterNext()) throw miscount(String(given));
    const creature = readCreature(words, letters, size);
    bySquare.set(squareOf(creature), creature);
  }
  if (isLetterNext() && !isNumberNext()) throw miscount('more are');

  const turns = words.wholeNumber('the number of turns');
  if (turns > LIMITS.turns) {
    throw words.error(`${turns} turns is past the limit of ${grouped(LIMITS.turns)}`, 'Play fewer turns.');
  }
  const printEvery = words.wholeNumber('how often to print');
  if (printEvery === 0) throw words.error('cannot print every 0 turns', 'Use 1 to print every turn.');
  return { board: { ...size, creatures: Int32Array.from(bySquare.values()) }, turns, printEvery };
}

function readSide(words: WordReader, name: string): number {
  const side = words.wholeNumber(`the number of ${name}`);
  if (side >= 1 && side <= LIMITS.side) return side;
  throw words.error(`a board cannot have ${side} ${name}`, `The limit is 1 to ${grouped(LIMITS.side)}.`);
}

function readCreature(words: WordReader, letters: readonly string[], size: Size): number {
  const letter = words.word("a species' letter", CREATURE_HINT);
  const species = letters.indexOf(letter.toLowerCase());
  if (species < 0) {
    throw words.error(
      `${quoted(letter)} is not a species' letter`,
      `The letters are ${listed(letters, 'and')}. Add one with --species LETTER=FILE, ` +
        'or in an experiment with `species` and `letters`.',
    );
  }
  const readIndex = (name: string, count: number): number => {
    const index = words.wholeNumber(`a ${name}`, CREATURE_HINT);
    if (index < count) return index;
    throw words.error(
      `${name} ${index} is outside ${describeSize(size)}`,
      `Its ${name}s are 0 to ${count - 1}.`,
    );
  };
  const square = readIndex('row', size.rows) * size.columns + readIndex('column', size.columns);
  const word = words.word('a facing', CREATURE_HINT);
  const facing = Math.max(...[FACINGS, COMPASS].map((names) => names.indexOf(word.toLowerCase() as 'n')));
  if (facing < 0) throw words.error(`${quoted(word)} is not a facing`, 'Use n, e, s or w.');
  return creatureAt(square, species, facing);
}
