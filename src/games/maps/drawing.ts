// Each format's reader makes drawings, and this is the one step from their symbols to a board.
import { InputError, type Place } from '../../input/input-error.js';
import { LIMITS } from '../../input/limits.js';
import { grouped } from '../../input/words.js';
import { type Board, creatureAt, describeSize, type Size } from '../board.js';
import type { Meanings } from './legend.js';

/** One board of a file, as symbols. */
export interface Drawing extends Size {
  /** From the lowest layer up. A square may get no symbol, or several. */
  eachSymbol(visit: (symbol: string, square: number) => void): void;
  placeOf(square: number): Place;
  /** Why it is no board. Symbols that the legend lacks are told of first, since they are often the cause. */
  readonly fault?: InputError;
}

/** Symbols without a meaning, each with where it first stands. */
export type Unlisted = Map<string, Place>;

/** Enough for any tileset, and a bound on what a file of another kind can cost. */
const MOST_UNLISTED = 10_000;
const NO_CREATURE = -1;

/** Of two creatures or two terrains on a square, the upper stays. Symbols without a meaning are added to `unlisted`. */
export function boardOf(drawing: Drawing, { bySymbol, other }: Meanings, unlisted: Unlisted): Board {
  const { rows, columns } = drawing;
  const creatures = new Int32Array(rows * columns).fill(NO_CREATURE);
  const terrain = new Uint8Array(rows * columns);
  drawing.eachSymbol((symbol, square) => {
    const contents = bySymbol.get(symbol) ?? other;
    if (!contents) {
      if (!unlisted.has(symbol) && unlisted.size < MOST_UNLISTED)
        unlisted.set(symbol, drawing.placeOf(square));
      return;
    }
    if (contents.species !== undefined)
      creatures[square] = creatureAt(square, contents.species, contents.facing);
    if (contents.terrain !== undefined) terrain[square] = 1 + contents.terrain;
  });
  return { rows, columns, creatures: creatures.filter((creature) => creature !== NO_CREATURE), terrain };
}

export function checkSize(size: Size, place: Place): void {
  if (Math.max(size.rows, size.columns) <= LIMITS.side) return;
  throw new InputError(`${describeSize(size)} is past the limit of ${grouped(LIMITS.side)} squares a side`, {
    ...place,
    hint: 'Draw a smaller board.',
  });
}
