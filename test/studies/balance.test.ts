/** @module-tag long */
import { expect, test } from 'vitest';
import { balanceIn } from '../../src/studies/run/balance.js';
import { shareOf } from '../support/drawn.js';
import { drawsFrom, totalsOfCounts } from '../support/draws.js';
import { experimentFor } from '../support/scenarios.js';

const TRIALS = 1000;
const CASTS = {
  2: { game: 'ants', board: { population: { ants: 3, beetles: 3 } } },
  3: { game: 'darwin', board: { population: { food: 1, hopper: 1, trap: 1 } } },
};

/** A scenario's truth: each species' share of the decided games, and the share that are decided. */
const duel = (share, decided = 1) => ({ shares: [share, 1 - share], decided });
const times = (length, scenario) => Array.from({ length }, () => scenario);

/** The share of trials in which `claims` is true of the balance that drawn games give. */
async function shareOfTrials(name, runs, truths, claims) {
  const { binomial } = drawsFrom(name);
  const cast = CASTS[truths[0].shares.length];
  const experiment = await experimentFor({ ...cast, sweep: { turns: { from: 1, to: truths.length } } });
  function draw({ shares, decided }) {
    const games = binomial(runs, decided);
    let [left, rest] = [games, 1];
    const wins = shares.map((share, species) => {
      const won = species === shares.length - 1 ? left : binomial(left, share / rest);
      [left, rest] = [left - won, rest - share];
      return won;
    });
    return totalsOfCounts(wins, runs - games);
  }
  return shareOf(name, TRIALS, () => claims(balanceIn(experiment, truths.map(draw))));
}

test.each([
  ['30 even scenarios', 100, times(30, duel(0.5))],
  ['one even scenario among 10 lopsided', 1000, [duel(0.5), ...times(10, duel(0.9))]],
  ['three species, two of them level', 100, times(20, { shares: [0.45, 0.45, 0.1], decided: 0.7 })],
])('no winner is named who is not one: %s', async (name, runs, truths) => {
  const isWrong = ({ winner }, index) =>
    winner !== null &&
    truths[index].shares.some((share, other) => other !== winner && share >= truths[index].shares[winner]);
  expect(
    await shareOfTrials(`who wins: ${name}`, runs, truths, ({ verdicts }) => verdicts.some(isWrong)),
  ).toBeLessThanOrEqual(0.05);
});

test.each([
  ['one at 52% among 29 at 54%', 200, [duel(0.52), ...times(29, duel(0.54))]],
  ['74% for one side and 75% for the other', 100, [duel(0.26), duel(0.75)]],
  ['even ones that are seldom decided', 200, [duel(0.6), duel(0.62), ...times(10, duel(0.5, 0.04))]],
  [
    'three species',
    100,
    [{ shares: [0.34, 0.33, 0.33], decided: 1 }, ...times(9, { shares: [0.37, 0.37, 0.26], decided: 1 })],
  ],
])('the truly most even, scenario 1, is named or among the rivals: %s', async (name, runs, truths) => {
  const misses = ({ mostEven }) => ![mostEven.scenario, ...mostEven.rivals].includes(1);
  expect(await shareOfTrials(`most even: ${name}`, runs, truths, misses)).toBeLessThanOrEqual(0.05);
});

test.each([
  ['30 equal scenarios', 100, times(30, duel(0.3))],
  [
    'equal scenarios, half of them seldom decided',
    100,
    times(10, [duel(0.5), duel(0.5), duel(0.5, 0.05), duel(0.5, 0.05)]).flat(),
  ],
  ['three species', 100, times(15, { shares: [0.6, 0.3, 0.1], decided: 0.8 })],
])('no swing is found where there is none: %s', async (name, runs, truths) => {
  const isFound = ({ largestSwing }) => largestSwing !== null;
  expect(await shareOfTrials(`swing: ${name}`, runs, truths, isFound)).toBeLessThanOrEqual(0.05);
});

test('the second largest swing is not given out as the largest', async () => {
  const truths = [0.1, 0.5, 0.88].map((share) => duel(share));
  const isWrong = ({ largestSwing }) => largestSwing.from !== 1 && largestSwing.rivals === 0;
  expect(await shareOfTrials('swing: 40 points against 38', 200, truths, isWrong)).toBeLessThanOrEqual(0.05);
});

test('what is clear is claimed', async () => {
  const truths = [0.1, 0.2, 0.5, 0.95].map((share) => duel(share));
  const isAllFound = ({ verdicts, mostEven, largestSwing }) =>
    [0, 1, 3].every((index) => verdicts[index].winner !== null) &&
    mostEven.scenario === 3 &&
    mostEven.rivals.length === 0 &&
    largestSwing.from === 3;
  expect(await shareOfTrials('clear cases found', 1000, truths, isAllFound)).toBeGreaterThan(0.95);
});
