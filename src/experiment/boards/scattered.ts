import { creatureAt, type Direction, type Size } from '../../games/board.js';
import type { Random } from '../../games/game.js';
import { grouped } from '../../input/words.js';
import { type BoardSource, below, type Deal } from './source.js';

export interface Placement extends Size {
  /** By the index of the species. */
  readonly crowds: readonly { readonly name: string; readonly count: number }[];
  drawFacing(random: Random): Direction;
}

/** Creatures on distinct squares, anywhere on the board. */
export function scattered(placement: Placement): BoardSource {
  const { rows, columns, crowds } = placement;
  const shape = { rows, columns, creatures: crowds.reduce((sum, { count }) => sum + count, 0) };
  return {
    pass: 1,
    hasChance: true,
    fingerprint: () => [rows, columns, crowds.filter(({ count }) => count > 0)],
    shapeOf: () => shape,
    shapes: () => [shape],
    fault: () =>
      shape.creatures > rows * columns
        ? {
            path: ['board', 'population'],
            problem: `puts ${grouped(shape.creatures)} creatures on ${grouped(rows * columns)} squares`,
            hint: 'Place fewer creatures, or make the board larger.',
          }
        : undefined,
    open: () => shuffler(placement, shape.creatures),
  };
}

/** A Fisher–Yates shuffle of the squares, cut short at the last creature. */
function shuffler({ rows, columns, crowds, drawFacing }: Placement, total: number): Deal {
  const squares = new Int32Array(rows * columns).map((_, square) => square);
  const counts = Int32Array.from(crowds, ({ count }) => count);
  const creatures = new Int32Array(total);
  const picks = new Int32Array(total);
  const board = { rows, columns, creatures };
  return (_, random) => {
    let placed = 0;
    for (let species = 0; species < counts.length; species++) {
      for (const end = placed + counts[species]; placed < end; placed++) {
        const pick = placed + below(squares.length - placed, random);
        creatures[placed] = creatureAt(squares[pick], species, drawFacing(random));
        squares[pick] = squares[placed];
        picks[placed] = pick;
      }
    }
    for (let index = 0; index < placed; index++) squares[picks[index]] = picks[index];
    return board;
  };
}
