import seedrandom from 'seedrandom';
import { expect, test } from 'vitest';
import { Holm, rateDifference } from '../../src/stats/differences.js';
import { scoreInterval } from '../../src/stats/intervals.js';

const boundsOf = ({ low, high }, digits = 4) => [low, high].map((bound) => Number(bound.toFixed(digits)));

function sampleOf(values) {
  const sum = (term) => values.reduce((total, value) => total + term(value), 0);
  return { size: values.length, sum: sum((value) => value), squares: sum((value) => value * value) };
}

function paired({ both, onlyA, onlyB, neither }) {
  const trials = both + onlyA + onlyB + neither;
  return rateDifference(
    { successes: both + onlyA, trials },
    { successes: both + onlyB, trials },
    { both, onlyA, onlyB, neither },
  );
}

// Newcombe, Statistics in Medicine 17 (1998): the worked examples of method 10 in each of his two papers.
test.each([
  [48, 80, 56, 70, [0.0524, 0.3339]],
  [3, 10, 9, 10, [0.1705, 0.809]],
  [0, 20, 0, 10, [-0.1611, 0.2775]],
  [0, 20, 10, 10, [0.6791, 1]],
])('unpaired, from %i of %i to %i of %i', (a, trialsA, b, trialsB, bounds) => {
  expect(
    boundsOf(rateDifference({ successes: a, trials: trialsA }, { successes: b, trials: trialsB })),
  ).toEqual(bounds);
});

test.each([
  [{ both: 36, onlyB: 12, onlyA: 2, neither: 0 }, [0.0569, 0.3404]],
  [{ both: 20, onlyB: 12, onlyA: 2, neither: 16 }, [0.0562, 0.3292]],
  [{ both: 54, onlyB: 0, onlyA: 0, neither: 0 }, [-0.0664, 0.0664]],
])('paired, %j', (agreement, bounds) => {
  expect(boundsOf(paired(agreement))).toEqual(bounds);
});

test("Holm's method steps down, and stops at the first that fails", () => {
  const holm = new Holm(5);
  for (const pValue of [0.04, 0.012, null, 0.016, 0.03]) holm.add(pValue);
  expect(holm.threshold()).toBe(0.016);
});

test("a score that never varies still has Wilson's doubt", () => {
  expect(boundsOf(scoreInterval(sampleOf(new Array(20).fill(4)), 4))).toEqual([0.8389, 1]);
});

test.each([
  ['many runs differ', [0.3, 0.15, 0.25, 0.3]],
  ['few runs differ', [0.2, 0.004, 0.012, 0.784]],
])('the paired interval covers the truth about 95%% of the time when %s', (_case, chances) => {
  const random = seedrandom(String(chances));
  const truth = chances[2] - chances[1];
  let covered = 0;
  for (let trial = 0; trial < 2000; trial++) {
    const counts = [0, 0, 0, 0];
    for (let run = 0; run < 1000; run++) {
      let [cell, rest] = [0, random()];
      while (cell < 3 && rest >= chances[cell]) rest -= chances[cell++];
      counts[cell]++;
    }
    const { low, high } = paired({ both: counts[0], onlyA: counts[1], onlyB: counts[2], neither: counts[3] });
    covered += Number(low <= truth && truth <= high);
  }
  expect(Math.abs(covered / 2000 - 0.95)).toBeLessThan(0.018);
});

test('so does the paired interval for win_share, where each side has its own decided runs', () => {
  const random = seedrandom('shares');
  let covered = 0;
  for (let trial = 0; trial < 2000; trial++) {
    const [a, b] = [
      { successes: 0, trials: 0 },
      { successes: 0, trials: 0 },
    ];
    const agreement = { both: 0, onlyA: 0, onlyB: 0, neither: 0 };
    for (let run = 0; run < 500; run++) {
      const luck = random();
      const [winsA, winsB, isDecidedA, isDecidedB] = [luck < 0.3, luck < 0.4, random() < 0.9, random() < 0.7];
      for (const [side, isDecided, wins] of [
        [a, isDecidedA, winsA],
        [b, isDecidedB, winsB],
      ]) {
        side.trials += Number(isDecided);
        side.successes += Number(isDecided && wins);
      }
      if (isDecidedA && isDecidedB) agreement[winsA ? 'both' : winsB ? 'onlyB' : 'neither']++;
    }
    const { low, high } = rateDifference(a, b, agreement);
    covered += Number(low <= 0.1 && 0.1 <= high);
  }
  expect(Math.abs(covered / 2000 - 0.95)).toBeLessThan(0.018);
});
