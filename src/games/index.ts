import { ants } from './ants/index.js';
import { darwin } from './darwin/index.js';
import type { Game } from './game.js';

export const GAMES: readonly Game[] = [ants, darwin];

export function gameNamed(name: string): Game {
  const game = GAMES.find((candidate) => candidate.name === name);
  if (!game) throw new Error(`there is no game called ${name}`);
  return game;
}
