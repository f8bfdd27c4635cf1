import { ants } from './ants/index.js';
import { darwin } from './darwin/index.js';
import type { Game, GameSpec, ProgrammedGame } from './game.js';
import { ownGame } from './own/index.js';

export const BUILT_IN_GAMES: readonly Game[] = [ants, darwin];

/** The game whose species are programs, for the commands that take species and no experiment. */
export const PROGRAMMED_GAME: ProgrammedGame = darwin;

/** Call it where a game comes in as data, from a file, a manifest or a batch, and hand the result down. It runs no code. */
export function resolveGame(spec: GameSpec): Game {
  if (typeof spec !== 'string') return ownGame(spec);
  const game = BUILT_IN_GAMES.find(({ name }) => name === spec);
  if (!game) throw new Error(`there is no game called ${spec}`);
  return game;
}
