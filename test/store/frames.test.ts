import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dealerFor } from '../../src/experiment/boards/dealer.js';
import { creatureAt, EAST } from '../../src/games/board.js';
import { packFrames, packTracks, unpackFrames } from '../../src/store/frames/packing.js';
import { scenarioFor } from '../support/scenarios.js';

test("a Darwin game's boards come back whole, facings too, from tracks and from frames", {
  tags: 'long',
}, async () => {
  const side = fc.integer({ min: 2, max: 9 });
  const property = fc.asyncProperty(
    side,
    side,
    fc.integer({ min: 1, max: 1000 }),
    async (rows, columns, run) => {
      const each = 1 + (run % Math.floor((rows * columns) / 4));
      const population = { food: each, hopper: each, rover: each, trap: each };
      const scenario = await scenarioFor({ game: 'darwin', board: { rows, columns, population } });
      const start = dealerFor(scenario)(run);
      const simulation = scenario.game.viewer.openSimulation(scenario, start.board);
      simulation.start(start);
      const frames = Array.from({ length: 1 + (run % 30) }, (_, turn) => {
        if (turn > 0) simulation.advance(1);
        return { turn, board: simulation.snapshot(), layers: [] };
      });
      expect(unpackFrames(packTracks(frames.map(({ board }) => board)), start.board)).toEqual(frames);
      expect(unpackFrames(packFrames(frames, 4), start.board)).toEqual(frames);
    },
  );
  await fc.assert(property);
});

test.each([
  ['jumps', [2]],
  ['steps aside', [3]],
  ['breeds', [0, 1]],
  ['dies', []],
])('a game in which a creature %s has no tracks', (_, squares) => {
  const boardOf = (all) => ({
    rows: 3,
    columns: 3,
    creatures: Int32Array.from(all, (at) => creatureAt(at, 0, EAST)),
  });
  expect(packTracks([boardOf([0]), boardOf(squares)])).toBeUndefined();
});
