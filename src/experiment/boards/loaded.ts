import type { Board } from '../../games/board.js';
import type { Game, SpeciesEntry } from '../../games/game.js';
import type { Levels, LoadedBoard } from '../spec.js';
import type { BoardSource } from './source.js';

interface Overview {
  readonly texts: readonly string[];
  readonly shapes: readonly LoadedBoard[];
}

/** The scenarios of a sweep share their list of boards, which may be long. */
const overviews = new WeakMap<object, Overview>();

/** Runs go round the boards, so that any first part of them covers the boards evenly. */
export function levelIndexOf({ count }: Levels, run: number): number {
  return (run - 1) % count;
}

export function levelOf(levels: Levels, run: number): LoadedBoard {
  return levels.byIndex[levelIndexOf(levels, run)];
}

/** A file's second board is `file.txt#2`. */
export function fileOfLevel(name: string): string {
  return name.replace(/#\d+$/, '');
}

/** Boards from files, as they are drawn. */
export function loaded(levels: Levels, species: readonly SpeciesEntry[], game: Game): BoardSource {
  return {
    pass: levels.count,
    hasChance: false,
    identity: () => [overviewOf(levels).texts],
    shapeOf: (run) => levelOf(levels, run),
    shapes: () => overviewOf(levels).shapes,
    fault: () => undefined,
    open() {
      const read = new Map<LoadedBoard, Board>();
      return (run) => {
        const level = levelOf(levels, run);
        const board = read.get(level) ?? game.readBoards(level, { species, size: level, warn: () => {} })[0];
        if (board.rows !== level.rows || board.columns !== level.columns) {
          throw new Error(`${level.name} is not of its stated size`);
        }
        read.set(level, board);
        return board;
      };
    },
  };
}

function overviewOf({ byIndex }: Levels): Overview {
  const known = overviews.get(byIndex);
  if (known) return known;
  const boards = Object.values(byIndex);
  const bySize = new Map(boards.toReversed().map((board) => [`${board.rows}x${board.columns}`, board]));
  const overview = { texts: boards.map(({ text }) => text), shapes: [...bySize.values()] };
  overviews.set(byIndex, overview);
  return overview;
}
