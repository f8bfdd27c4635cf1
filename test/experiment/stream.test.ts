import fc from 'fast-check';
import seedrandom from 'seedrandom';
import { expect, test } from 'vitest';
import { streamOf } from '../../src/experiment/boards/stream.js';

test("a stream has the numbers of seedrandom's tychei, whatever the seed", () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), fc.nat(), (seed, run) => {
      const draws = (random) => Array.from({ length: 50 }, () => random());
      expect(draws(streamOf(`${seed}:${run}`))).toEqual(draws(seedrandom.tychei(`${seed}:${run}`)));
    }),
  );
});
