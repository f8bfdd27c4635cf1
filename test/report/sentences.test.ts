import { expect, test } from 'vitest';
import { scenarioOf } from '../../src/experiment/experiment.js';
import { scenarioSentences } from '../../src/report/run/scenario-sentences.js';
import { sweepSentences } from '../../src/report/run/sweep-sentences.js';
import { Balance } from '../../src/studies/run/balance.js';
import { experimentFor, totalsOfWins } from '../support/scenarios.js';

const experimentOf = (sweep) =>
  experimentFor({ game: 'ants', board: { population: { ants: 3, beetles: 3 } }, sweep });
const SCENARIO = scenarioOf(await experimentOf(), 1);

const say = async (sweep, ...outcomes) =>
  sweepSentences(new Balance(await experimentOf(sweep), outcomes.map(totalsOfWins))).join('\n');

test('a winner is named only if the intervals are separated', () => {
  const headline = (outcome) => scenarioSentences(SCENARIO, totalsOfWins(outcome), 'win_share')[0];
  expect(headline([400, 600])).toBe('The win goes to beetles in 60.0% (56.9–63.0) of 1,000 games.');
  expect(headline([4, 6])).toMatch(/beetles in 60.0% .* and ants in 40.0% .*: too close to call/);
});

test('with nothing to show, no winner is named', () => {
  const [headline] = scenarioSentences(SCENARIO, totalsOfWins([0, 0, 9]), 'lead_rate');
  expect(headline).toBe('In 9 games, no species takes the lead at the end.');
});

test('neighbours are next in value, in whatever order they were listed', async () => {
  expect(await say({ turns: [7, 3, 5] }, [100, 900], [900, 100], [300, 700])).toContain(
    'from turns = 3 to 5',
  );
});

test('the most even goes by the share of decided games, not by the win rate', async () => {
  expect(await say({ turns: [1, 2] }, [500, 167, 333], [380, 370, 250])).toContain(
    'The most even is scenario 2 (turns = 2)',
  );
});

test('a scenario with a handful of decided games is not the most even', async () => {
  expect(await say({ turns: [1, 2, 3] }, [1, 1, 998], [450, 550], [300, 700])).toContain(
    'The most even is scenario 2',
  );
});

test('the largest swing and the strongest setting are named when they are clear', async () => {
  const sentences = await say(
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

test('noise is not dressed up as a difference', async () => {
  const sentences = await say({ turns: [1, 2], 'board.rows': [5, 6] }, [8, 12], [11, 9], [13, 7], [9, 11]);
  expect(sentences).toContain('All 4 scenarios are too close to call.');
  expect(sentences).toContain('3 others cannot be told from it.');
  expect(sentences).toContain('No two neighbouring settings differ by more than chance could give.');
  expect(sentences).toMatch(/cannot tell whether .* matters more/);
});
