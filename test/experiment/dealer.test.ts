import seedrandom from 'seedrandom';
import { expect, test } from 'vitest';
import { dealerFor } from '../../src/experiment/boards/dealer.js';
import { creatureAt, facingOf, speciesOf, squareOf } from '../../src/games/board.js';
import { scenarioFor } from '../support/scenarios.js';

const board = { rows: 2, columns: 3, population: { trap: 1, rover: 2 } };
const deal = dealerFor(await scenarioFor({ game: 'darwin', seed: 'moss', board }));

test('a run is dealt as the manual says', () => {
  for (const run of [7, 1, 7, 123_456_789]) {
    const random = seedrandom.tychei(`moss:${run}`);
    const below = (limit) => Math.floor(random() * limit);
    const coinSeed = 1 + below(2 ** 31 - 1);
    const squares = [0, 1, 2, 3, 4, 5];
    const creatures = [0, 0, 1].map((species, index) => {
      const pick = index + below(6 - index);
      [squares[index], squares[pick]] = [squares[pick], squares[index]];
      return creatureAt(squares[index], species, below(4));
    });
    expect(deal(run)).toEqual({
      coinSeed,
      random: expect.any(Function),
      board: { rows: 2, columns: 3, creatures: Int32Array.from(creatures) },
    });
  }
});

test('creatures land uniformly, on distinct squares, with uniform facings', () => {
  const runs = 24_000;
  const seen = new Array(24).fill(0);
  let clashes = 0;
  for (let run = 1; run <= runs; run++) {
    const { creatures } = deal(run).board;
    clashes += creatures.length - new Set(creatures.map(squareOf)).size;
    const trap = creatures.find((creature) => speciesOf(creature) === 1);
    seen[4 * squareOf(trap) + facingOf(trap)]++;
  }
  const chiSquared = seen.reduce((sum, count) => sum + (count - runs / 24) ** 2 / (runs / 24), 0);
  expect(clashes).toBe(0);
  // The 99.9% point for 23 degrees of freedom.
  expect(chiSquared).toBeLessThan(49.7);
});
