const MEGABYTE = 1_000_000;

/** Input past these is refused. docs/files.md states them. */
export const LIMITS = {
  side: 2_000,
  turns: 100_000,
  scenarios: 100_000,
  runs: 1_000_000_000,
  boardFiles: 100_000,
  species: 32,
  entrants: 400,
  tournamentBoards: 100_000,
  levels: 100,
  levelSquares: 250_000,
  generations: 10_000,
  programLines: 1_000,
  jitter: 100_000,
  boardPatterns: 1_000,
  coinTosses: 10_000,
  workers: 256,
  /** For one choice of `mcts`. */
  playouts: 1_000_000,
  /** In one turn of a user's game. */
  choices: 5_000_000,
  /** In a user's game: its layers and kinds of terrain, times the board's squares. */
  layerValues: 40_000_000,
  /** In one scenario of `run`: its series times their turns, and its maps times the squares of its boards. */
  seriesPoints: 500_000,
  mapSquares: 4_000_000,
  /** A user's game's rules, traits, layers or measures, and an experiment's measures. */
  names: 100,
  expressionLength: 1_000,
  terrain: 32,
  /** For users' code, unless the experiment sets another. */
  turnSeconds: 30,
  codeBytes: 8 * MEGABYTE,
  experimentBytes: 1 * MEGABYTE,
  /** These four keep the reading of an experiment under two seconds. A list may hold a value for every scenario. */
  experimentValues: 110_000,
  experimentKeys: 10_000,
  experimentLines: 200_000,
  experimentDepth: 20,
  speciesBytes: 1 * MEGABYTE,
  boardBytes: 64 * MEGABYTE,
  loadedBoardBytes: 128 * MEGABYTE,
} as const;

/** Alive at once, in a user's game. */
export function creatureLimit(squares: number): number {
  return Math.max(1_000_000, 2 * squares);
}
