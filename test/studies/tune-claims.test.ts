import { expect, test } from 'vitest';
import { loadExperiment } from '../../src/experiment/load.js';
import { tuneStudy } from '../../src/studies/tune/tune.js';
import { verdictOn } from '../../src/wording/tune.js';
import { binomial, conductOnDrawn, randomFrom, shareOf } from '../support/drawn.js';
import { saidOfTuned } from '../support/wording.js';

/** A made-up game: the ants' share of wins, and the shares of games that last 3 turns or all 200. The rest last 50. */
function drawTally({ share = 0.5, short = 0, undecided = 0 }, { runs, firstRun }, random) {
  const open = binomial(runs, undecided, random);
  const quick = binomial(runs - open, short / (1 - undecided) || 0, random);
  const wins = binomial(runs - open, share, random);
  const lengths = Object.entries({ 3: quick, 50: runs - open - quick, 200: open }).filter(
    ([, count]) => count > 0,
  );
  const [sum, squares, cubes] = [1, 2, 3].map((power) =>
    lengths.reduce((total, [turns, count]) => total + count * turns ** power, 0),
  );
  const spread = {
    squares,
    cubes,
    min: Number(lengths[0][0]),
    max: Number(lengths.at(-1)[0]),
  };
  const sums = {
    win_share: [wins, runs - open - wins].map((own) => ({ size: runs - open, sum: own })),
    undecided_rate: [{ size: runs, sum: open }],
    turns_mean: [{ size: runs, sum, spread }],
  };
  const firstRuns = Object.fromEntries(lengths.map(([turns]) => [turns, firstRun]));
  const distributions = {
    lengths: Object.fromEntries(lengths),
    firstRuns,
    finals: [{}],
    fastestWins: [],
    decidingTurns: [{ 3: quick, 50: runs - open - quick }],
  };
  return { totals: { runs, sums }, distributions, boards: {} };
}

/** Returns a function that tunes a sweep of these games. */
async function tunerOf(games, settings) {
  const loaded = await loadExperiment({
    game: 'ants',
    turns: 200,
    board: { population: { ants: 30, beetles: 5 } },
    sweep: { 'rules.ant_breed_every': { from: 1, to: games.length } },
  });
  const study = tuneStudy(loaded, settings);
  return (random) =>
    conductOnDrawn(study, (task) => drawTally(games[task.scenario.number - 1], task, random));
}

const times = (count, game) => new Array(count).fill(game);
const EVEN = { targets: { 'ants.win_share': 0.5 } };
const says = (tuned, pattern) => pattern.test(saidOfTuned(tuned));

test.each([
  ['4 scenarios miss by 0.017', times(4, { share: 0.517 }), EVEN, 300],
  ['4 scenarios miss by 0.0151', times(4, { share: 0.5151 }), EVEN, 300],
  ['40 scenarios miss by 0.0151', times(40, { share: 0.4849 }), EVEN, 200],
  [
    'a rare event is just too common',
    times(4, { undecided: 0.0101 }),
    { targets: { undecided_rate: '0..1%' }, runs: 2000 },
    300,
  ],
  [
    'a skewed mean is just too long',
    times(4, { undecided: 0.02 }),
    { targets: { turns_mean: '40..52.99' }, runs: 500 },
    300,
  ],
])('"reached" is rare where %s', { tags: 'long' }, async (name, games, settings, trials) => {
  const tune = await tunerOf(games, settings);
  expect(
    await shareOf(`reached: ${name}`, trials, async (random) => (await tune(random)).reached),
  ).toBeLessThanOrEqual(0.05);
});

test.each([
  ['one of 40 is 0.005 off, and the rest 0.03', [...times(39, { share: 0.53 }), { share: 0.495 }], EVEN, 100],
  ['one of 8 is 0.0149 off', [...times(7, { share: 0.54 }), { share: 0.5149 }], EVEN, 300],
  [
    'a rare event is just rare enough',
    [...times(7, { undecided: 0.05 }), { undecided: 0.0099 }],
    { targets: { undecided_rate: '0..1%' } },
    300,
  ],
  [
    'a skewed mean is just long enough',
    [...times(7, {}), { undecided: 0.02 }],
    { targets: { turns_mean: '52.99..80' } },
    300,
  ],
])('"nothing reaches" is rare where %s', { tags: 'long' }, async (name, games, settings, trials) => {
  const tune = await tunerOf(games, settings);
  const denied = await shareOf(`nothing: ${name}`, trials, async (random) =>
    says(await tune(random), /^Nothing/),
  );
  expect(denied).toBeLessThanOrEqual(0.05);
});

test('a scenario that luck dropped from the first heat is found in a later one', {
  tags: 'long',
}, async () => {
  const tune = await tunerOf([...times(39, { share: 0.53 }), { share: 0.495 }], EVEN);
  const found = await shareOf('finds the one of 40', 100, async (random) => {
    const { reached, candidates } = await tune(random);
    return reached && candidates[0].scenario === 40;
  });
  expect(found).toBeGreaterThanOrEqual(0.95);
});

test('a clear miss is declared', async () => {
  const tuned = await (await tunerOf(times(40, { share: 0.54 }), EVEN))(randomFrom(1));
  expect(tuned).toMatchObject({ reached: false, contenders: 0, gap: { scenarios_are: 'above' } });
  expect(saidOfTuned(tuned)).toMatch(/^Nothing.*1\.5 points.*above/s);
  expect(tuned.landscape.filter(({ is_ruled_out }) => is_ruled_out)).toHaveLength(40);
});

test('a target that lies between two neighbours is said to', async () => {
  const games = [0.05, 0.13, 0.59, 0.9].map((share) => ({ share }));
  const tuned = await (await tunerOf(games, EVEN))(randomFrom(1));
  expect(tuned).toMatchObject({ candidates: { 0: { scenario: 3 } }, gap: { neighbour: { scenario: 2 } } });
  expect(saidOfTuned(tuned)).toMatch(/between.*\b5[89]\b.*\b1[23]\b/s);

  const apart = [0.13, 0.9, 0.59, 0.8].map((share) => ({ share }));
  const { gap } = await (await tunerOf(apart, EVEN))(randomFrom(1));
  expect(gap).toEqual({ scenarios_are: 'on both sides' });
});

test('a finalist in doubt shows the value beyond the target that its runs leave open', async () => {
  const tuned = await (await tunerOf([{ share: 0.512 }], { ...EVEN, runs: 20_000 }))(randomFrom(1));
  const [candidate] = tuned.candidates;
  const [{ high }] = candidate.verdict_bounds;
  expect(candidate.verdict).toBe('too few runs');
  expect(high).toBeGreaterThan(Math.max(0.515, candidate.estimates[0].high));
  expect(Number(/[\d.]+/.exec(verdictOn(candidate, tuned)))).toBeCloseTo(100 * high, 1);
});

test('"no other is higher" is rarely false, where one of 40 is just over the tolerance higher', {
  tags: 'long',
}, async () => {
  const tune = await tunerOf([...times(39, {}), { share: 0.5151 }], {
    targets: { 'ants.win_share': 'max' },
    runs: 10_000,
  });
  const wrong = await shareOf('no other is higher', 100, async (random) => {
    const tuned = await tune(random);
    return tuned.candidates[0].scenario !== 40 && says(tuned, /no other scenario/);
  });
  expect(wrong).toBeLessThanOrEqual(0.05);
});

test('a maximum keeps to the other targets, and says when the runs cannot settle it', async () => {
  const games = Array.from({ length: 30 }, (_, index) => ({
    share: 0.2 + index / 50,
    undecided: index / 100,
  }));
  const targets = { 'ants.win_share': 'max', undecided_rate: '0..20.5%' };
  const tuned = await (await tunerOf(games, { targets }))(randomFrom(1));
  expect(tuned).toMatchObject({ reached: true, contenders: 0, candidates: { 0: { scenario: 21 } } });
  expect(says(tuned, /no other scenario.*1\.5 points higher/)).toBe(true);

  const unsure = await (await tunerOf(times(9, {}), { targets: { 'ants.win_share': 'min' }, runs: 200 }))(
    randomFrom(1),
  );
  expect(says(unsure, /8 other scenarios.*could.*1\.5 points lower/)).toBe(true);
});

test('among settings that reach the target, it takes games that are played out and end', {
  tags: 'long',
}, async () => {
  const games = [
    ...times(20, { short: 0.8 }),
    ...times(20, { undecided: 0.5 }),
    { share: 0.507, short: 0.1 },
  ];
  const tune = await tunerOf(games, EVEN);
  const found = await shareOf(
    'prefers the full game',
    50,
    async (random) => (await tune(random)).candidates[0].scenario === 41,
  );
  expect(found).toBeGreaterThanOrEqual(0.9);
});

test('scenarios with no decided game are set aside at once, and not counted as misses', async () => {
  const tuned = await (await tunerOf([...times(20, { undecided: 1 }), ...times(5, { share: 0.9 })], EVEN))(
    randomFrom(1),
  );
  expect(saidOfTuned(tuned)).toMatch(/^Nothing in the sweep that can be judged/);
  expect(tuned.unjudged).toBe(20);
  expect(tuned.landscape[0].runs).toBe(128);
});

test('the landscape of a large sweep is bounded, and keeps the finalists', async () => {
  const games = Array.from({ length: 6000 }, (_, index) => ({ share: index / 6000 }));
  const { landscape, candidates } = await (await tunerOf(games, EVEN))(randomFrom(1));
  expect(landscape).toHaveLength(5000);
  expect(landscape.map(({ scenario }) => scenario)).toEqual(
    expect.arrayContaining(candidates.map(({ scenario }) => scenario)),
  );
});
