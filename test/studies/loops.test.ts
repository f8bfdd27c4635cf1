import { expect, test } from 'vitest';
import { playExperiment, runExperiment } from '../../src/index.js';
import { runAnswerOf } from '../../src/studies/run/answer.js';
import { describeLoops } from '../../src/wording/run/notes.js';
import { rows, scratch, text } from '../support/files.js';

const LOOPY = {
  game: 'ants',
  runs: 300,
  rules: { beetle_starve_after: 3, beetle_breed_every: 12 },
  board: { population: { ants: 30, beetles: 5 } },
};

const loopsSentence = async (results) => describeLoops(await runAnswerOf(results));

test('the designer is told of the games that more turns would never decide, and more turns do not', async () => {
  const path = scratch();
  const results = await runExperiment({ ...LOOPY, sweep: { turns: [20, 400, 20_000] } }, { out: path() });
  const { loops } = await playExperiment({ ...LOOPY, turns: 400 });
  const undecidedAtLast = rows(path('runs.csv')).filter(
    ({ scenario, winner }) => scenario === '3' && !winner,
  ).length;
  expect(loops[0].looping).toBeGreaterThan(0);
  expect(loops[0].looping).toBeLessThanOrEqual(undecidedAtLast);
  const sentence = await loopsSentence(results);
  const undecided = rows(path('runs.csv')).filter(({ winner }) => !winner).length;
  expect(sentence).toMatch(
    new RegExp(`\\b${loops[0].looping + undecidedAtLast} of the ${undecided} undecided`),
  );
  expect(text(path('report.html'))).toContain(sentence);
});

test('nothing is said where no game loops', async () => {
  expect(
    await loopsSentence(await runExperiment({ ...LOOPY, turns: 20 }, { out: scratch()() })),
  ).toBeUndefined();
});
