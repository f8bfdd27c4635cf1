import type { Game } from '../../games/game.js';
import type { ScenarioSpec } from '../spec.js';
import { jittered } from './jittered.js';
import { loaded } from './loaded.js';
import { mirrored } from './mirrored.js';
import { scattered } from './scattered.js';
import { type BoardSource, squaresFor } from './source.js';
import { withTerrain } from './terrain.js';
import { zoned } from './zoned.js';

export function boardSourceOf(spec: Omit<ScenarioSpec, 'game'>, game: Game): BoardSource {
  const { board, species, levels, isMirrored } = spec;
  if (levels) {
    const source = loaded(levels, species, game);
    return board.jitter ? jittered(source, board.jitter, board.wrap ?? false) : source;
  }
  const { rows, columns, population = {}, zones, terrain } = board;
  const crowds = species.map(({ name }) => ({ name, count: squaresFor(population[name], board) }));
  const placement = { rows, columns, crowds, drawFacing: game.drawFacing };
  const placed = zones ? zoned(placement, zones) : scattered(placement);
  const source = terrain ? withTerrain(placed, terrain, game.terrain) : placed;
  return isMirrored ? mirrored(source) : source;
}
