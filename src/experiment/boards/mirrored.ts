import { creatureAt, facingOf, speciesOf, squareOf } from '../../games/board.js';
import type { BoardSource } from './source.js';

/** In every second run, the two species take each other's places. */
export function mirrored(source: BoardSource): BoardSource {
  return {
    ...source,
    identity: () => [...source.identity(), 'mirrored'],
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
