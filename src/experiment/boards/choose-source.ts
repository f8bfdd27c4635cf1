import { creatureAt, facingOf, speciesOf, squareOf } from '../../games/board.js';
import type { Game } from '../../games/game.js';
import type { ScenarioSpec } from '../spec.js';
import { jittered } from './jittered.js';
import { loaded } from './loaded-levels.js';
import { hasPopulation, populated } from './populated.js';
import { scattered } from './scattered.js';
import { type BoardSource, squaresFor } from './source.js';
import { withTerrain } from './terrain.js';
import { zoned } from './zoned.js';

export function boardSourceOf(spec: Omit<ScenarioSpec, 'game'>, game: Game): BoardSource {
  const { board, species, levels, isMirrored } = spec;
  if (levels) {
    const drawn = loaded(levels, species, game);
    const source = hasPopulation(board) ? populated(drawn, levels, { game, species, board }) : drawn;
    return board.jitter ? jittered(source, board.jitter, board.wrap ?? false) : source;
  }
  const { rows, columns, population = {}, zones, terrain } = board;
  const crowds = species.map(({ name }) => ({ name, count: squaresFor(population[name], board) }));
  const placement = { rows, columns, crowds, drawFacing: game.drawFacing };
  const placed = zones ? zoned(placement, zones) : scattered(placement);
  const source = terrain ? withTerrain(placed, terrain, game.terrain) : placed;
  return isMirrored ? mirrored(source) : source;
}

/** In every second run, the two species take each other's places. */
function mirrored(source: BoardSource): BoardSource {
  return {
    ...source,
    fingerprint: () => [...source.fingerprint(), 'mirrored'],
    open() {
      const deal = source.open();
      return (run, random) => {
        const board = deal(run, random);
        if (run % 2 === 1) return board;
        const { creatures } = board;
        for (let index = 0; index < creatures.length; index++) {
          const creature = creatures[index];
          creatures[index] = creatureAt(squareOf(creature), 1 - speciesOf(creature), facingOf(creature));
        }
        return board;
      };
    },
  };
}
