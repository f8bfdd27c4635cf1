import type { Board } from '../../games/board.js';
import type { Game, SpeciesEntry } from '../../games/game.js';
import { memoised } from '../memoise.js';
import type { Levels, LoadedBoard } from '../spec.js';
import type { BoardSource } from './source.js';

const overviewOf = memoised((byIndex: Levels['byIndex']) => {
  const boards = Object.values(byIndex);
  const bySize = new Map(boards.toReversed().map((board) => [`${board.rows}x${board.columns}`, board]));
  return { texts: boards.map(({ text }) => text), shapes: [...bySize.values()] };
});

/** Runs go round the boards, so that any first part of them covers the boards evenly. */
export function levelIndexOf({ count, inARow = 1 }: Levels, run: number): number {
  return Math.floor((run - 1) / inARow) % count;
}

export function levelOf(levels: Levels, run: number): LoadedBoard {
  return levels.byIndex[levelIndexOf(levels, run)];
}

/** A file's second board is `file.txt#2`. */
export function fileOfLevel(name: string): string {
  return name.replace(/#\d+$/, '');
}

export function readLevel(level: LoadedBoard, species: readonly SpeciesEntry[], game: Game): Board {
  const [board] = game.readBoards(level, { species, size: level, warn: () => {} });
  if (board.rows === level.rows && board.columns === level.columns) return board;
  throw new Error(`${level.name} is not of its stated size`);
}

/** Boards from files, as they are drawn. */
export function loaded(levels: Levels, species: readonly SpeciesEntry[], game: Game): BoardSource {
  return {
    pass: levels.count * (levels.inARow ?? 1),
    hasChance: false,
    fingerprint: () => [overviewOf(levels.byIndex).texts],
    shapeOf: (run) => levelOf(levels, run),
    shapes: () => overviewOf(levels.byIndex).shapes,
    fault: () => undefined,
    open() {
      const read = new Map<LoadedBoard, Board>();
      return (run) => {
        const level = levelOf(levels, run);
        const board = read.get(level) ?? readLevel(level, species, game);
        read.set(level, board);
        return board;
      };
    },
  };
}
