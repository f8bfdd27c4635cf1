import { squareOf } from '../../games/board.js';
import type { Terrain } from '../../games/game.js';
import { counted, grouped } from '../../input/words.js';
import type { Amount } from '../spec.js';
import { type BoardSource, squaresFor } from './source.js';
import { SquareSampler } from './square-sampler.js';

/** Deals terrain after the creatures, on free squares. */
export function withTerrain(
  source: BoardSource,
  amounts: Readonly<Record<string, Amount>>,
  kinds: readonly Terrain[],
): BoardSource {
  const shape = source.shapeOf(1);
  const squares = shape.rows * shape.columns;
  const counts = kinds.map(({ name }) =>
    Object.hasOwn(amounts, name) ? squaresFor(amounts[name], shape) : 0,
  );
  const total = counts.reduce((sum, count) => sum + count, 0);
  if (total === 0) return source;
  const crowding = {
    path: ['board', 'terrain'],
    problem: `puts ${counted(shape.creatures, 'creature')} and ${counted(total, 'square')} of terrain on ${grouped(squares)} squares`,
    hint: 'Place less, or make the board larger.',
  };
  return {
    ...source,
    fingerprint: () => [...source.fingerprint(), kinds, counts],
    fault: () => source.fault() ?? (shape.creatures + total > squares ? crowding : undefined),
    open() {
      const deal = source.open();
      const bag = new SquareSampler(new Int32Array(squares).map((_, square) => square));
      const terrain = new Uint8Array(squares);
      const hasCreature = new Uint8Array(squares);
      return (run, random) => {
        const board = deal(run, random);
        terrain.fill(0);
        hasCreature.fill(0);
        for (const creature of board.creatures) hasCreature[squareOf(creature)] = 1;
        counts.forEach((count, kind) => {
          for (let left = count; left > 0; left--) terrain[bag.drawFree(hasCreature, random)] = 1 + kind;
        });
        bag.refill();
        return { ...board, terrain };
      };
    },
  };
}
