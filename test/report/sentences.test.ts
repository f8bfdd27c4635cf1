import { expect, test } from 'vitest';
import { loadExperiment } from '../../src/experiment/load.js';
import { scenarioOf } from '../../src/experiment/scenario.js';
import { Balance } from '../../src/report/run/balance.js';
import { scenarioSentences } from '../../src/report/run/scenario-sentences.js';
import { sweepSentences } from '../../src/report/run/sweep-sentences.js';

const experimentOf = (sweep) =>
  loadExperiment({ game: 'ants', board: { population: { ants: 3, beetles: 3 } }, sweep }).experiment;

function totalsOf([ants, beetles, undecided = 0]) {
  const runs = ants + beetles + undecided;
  const species = [ants, beetles].map((wins) => ({
    wins,
    leads: wins,
    survivals: wins + undecided,
    finalSum: 0,
    finalSquares: 0,
    peakSum: 0,
  }));
  return { runs, decided: ants + beetles, turnsSum: 10 * runs, species };
}

const say = (sweep, ...outcomes) =>
  sweepSentences(new Balance(experimentOf(sweep), outcomes.map(totalsOf))).join('\n');

test('a winner is named only if the intervals part', () => {
  const headline = (outcome) =>
    scenarioSentences(scenarioOf(experimentOf(), 1), totalsOf(outcome), 'win_share')[0];
  expect(headline([400, 600])).toBe('The win goes to beetles in 60.0% (56.9–63.0) of 1,000 games.');
  expect(headline([4, 6])).toMatch(/beetles in 60.0% .* and ants in 40.0% .*: too close to call/);
});

test('with nothing to show, no winner is named', () => {
  const [headline] = scenarioSentences(scenarioOf(experimentOf(), 1), totalsOf([0, 0, 9]), 'lead_rate');
  expect(headline).toBe('In 9 games, no species takes the lead at the end.');
});

test('neighbours are next in value, in whatever order they were listed', () => {
  expect(say({ turns: [7, 3, 5] }, [100, 900], [900, 100], [300, 700])).toContain('from turns = 3 to 5');
});

test('the most even goes by the share of decided games, not by the win rate', () => {
  expect(say({ turns: [1, 2] }, [500, 167, 333], [380, 370, 250])).toContain(
    'The most even is scenario 2 (turns = 2)',
  );
});

test('a scenario with a handful of decided games is not the most even', () => {
  expect(say({ turns: [1, 2, 3] }, [1, 1, 998], [450, 550], [300, 700])).toContain(
    'The most even is scenario 2',
  );
});

test('the largest swing and the strongest setting are named when they are clear', () => {
  const sentences = say(
    { turns: [1, 2], 'board.rows': [5, 6] },
    [1000, 9000],
    [1500, 8500],
    [6000, 4000],
    [8000, 2000],
  );
  expect(sentences).toContain(
    'swing is from turns = 1 to 2, with board.rows = 6: the share of wins for ants goes from 15.0%',
  );
  expect(sentences).toMatch(
    /matters most is turns: .* by 5[78] points on average, against 1[23] for board.rows/,
  );
});

test('noise is not dressed up as a difference', () => {
  const sentences = say({ turns: [1, 2], 'board.rows': [5, 6] }, [8, 12], [11, 9], [13, 7], [9, 11]);
  expect(sentences).toContain('All 4 scenarios are too close to call.');
  expect(sentences).toContain('3 others cannot be told from it.');
  expect(sentences).toContain('No two neighbouring settings differ by more than chance could give.');
  expect(sentences).toMatch(/cannot tell whether .* matters more/);
});
