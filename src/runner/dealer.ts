import seedrandom from 'seedrandom';
import {
  boardIndexOf,
  creatureCount,
  type GeneratedBoards,
  type LoadedBoards,
  type Scenario,
} from '../experiment/scenario.js';
import { type Board, creatureAt } from '../games/board.js';
import type { Game, Start } from '../games/game.js';
import { gameNamed } from '../games/index.js';

const MAX_COIN_SEED = 2 ** 31 - 1;

/** Makes the start of a run from the seed and the run's number alone. Results depend on every draw here. */
export type Dealer = (run: number) => Start;

type Random = () => number;

/** What the dealer returns is valid until it deals again. */
export function dealerFor(scenario: Scenario): Dealer {
  const game = gameNamed(scenario.game);
  const { boards, seed } = scenario;
  const boardOf = boards.kind === 'generated' ? scatterer(boards, game) : reader(boards, scenario, game);
  const runsPerBoard = boards.kind === 'generated' && boards.isMirrored ? 2 : 1;
  return (run) => {
    const random = seedrandom.tychei(`${seed}:${Math.ceil(run / runsPerBoard)}`);
    const coinSeed = game.hasCoins ? 1 + below(MAX_COIN_SEED, random) : 0;
    return { board: boardOf(run, random), coinSeed };
  };
}

/** A Fisher–Yates shuffle of the squares, cut short at the last creature. */
function scatterer(boards: GeneratedBoards, { hasFacings }: Game): (run: number, random: Random) => Board {
  const { rows, columns, population, isMirrored } = boards;
  const squares = new Int32Array(rows * columns).map((_, square) => square);
  const creatures = new Int32Array(creatureCount(boards));
  const picks = new Int32Array(creatures.length);
  const board = { rows, columns, creatures };
  return (run, random) => {
    const swap = Number(isMirrored === true && run % 2 === 0);
    let placed = 0;
    for (let species = 0; species < population.length; species++) {
      for (const end = placed + population[species]; placed < end; placed++) {
        const pick = placed + below(squares.length - placed, random);
        creatures[placed] = creatureAt(squares[pick], species ^ swap, hasFacings ? below(4, random) : 0);
        squares[pick] = squares[placed];
        picks[placed] = pick;
      }
    }
    for (let index = 0; index < placed; index++) squares[picks[index]] = picks[index];
    return board;
  };
}

function reader(boards: LoadedBoards, { species }: Scenario, game: Game): (run: number) => Board {
  const read = new Map<number, Board>();
  return (run) => {
    const index = boardIndexOf(boards, run);
    const loaded = boards.byIndex[index];
    const board = read.get(index) ?? game.readBoards(loaded, { species, size: loaded, warn: () => {} })[0];
    if (board.rows !== loaded.rows || board.columns !== loaded.columns) {
      throw new Error(`${loaded.name} is not of its stated size`);
    }
    read.set(index, board);
    return board;
  };
}

function below(limit: number, random: Random): number {
  return (random() * limit) | 0;
}
