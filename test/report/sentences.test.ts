import { expect, test } from 'vitest';
import { scenarioOf } from '../../src/experiment/experiment.js';
import { answerFrom } from '../../src/studies/run/answer.js';
import { scenarioSentences } from '../../src/wording/run/scenario.js';
import { sweepSentences } from '../../src/wording/run/sweep.js';
import { totalsOfCounts } from '../support/draws.js';
import { experimentFor } from '../support/scenarios.js';

const ANTS = { game: 'ants', board: { population: { ants: 3, beetles: 3 } } };
const ALONE = { game: 'darwin', board: { population: { rover: 3 } } };
const THREE = { game: 'darwin', board: { population: { food: 1, hopper: 1, trap: 1 } } };

/** An outcome is the wins of each species, and then the undecided games. */
const totalsFor = ({ species }, outcome) =>
  totalsOfCounts(outcome.slice(0, species.length), outcome[species.length]);

async function sayOf(settings, ...outcomes) {
  const experiment = await experimentFor(settings);
  const totals = outcomes.map((outcome) => totalsFor(experiment, outcome));
  if (totals.length === 1) return scenarioSentences(scenarioOf(experiment, 1), totals[0]).join('\n');
  async function* scenarios() {
    for (const [index, { runs, sums }] of totals.entries()) {
      const turns_mean = [{ size: runs, sum: runs * (10 + index) }];
      const record = {
        totals: { runs, sums: { ...sums, turns_mean } },
        distributions: { lengths: { [10 + index]: runs } },
      };
      yield { scenario: scenarioOf(experiment, index + 1), record };
    }
  }
  return sweepSentences(experiment, await answerFrom(experiment, scenarios())).join('\n');
}

const say = (sweep, ...outcomes) => sayOf({ ...ANTS, sweep }, ...outcomes);

test('a winner is named only if its lead is clear, in enough games', async () => {
  expect(await sayOf(ANTS, [400, 600])).toContain(
    'The win goes to beetles in 60.0% (56.9–63.0) of 1,000 games.',
  );
  expect(await sayOf(ANTS, [18, 22])).toMatch(/beetles in 55.0% .* and ants in 45.0% .*: too close to call/);
  expect(await sayOf(ANTS, [0, 10])).toMatch(/beetles in 100.0% .* of 10 games: too few to judge/);
  expect(await sayOf(ANTS, [0, 0, 9])).toContain('In 9 games, no species takes the lead at the end.');
  expect(await sayOf(THREE, [10, 200, 190])).toMatch(
    /to hopper in [^a]* and trap in [^a]* of 400 games: too close/,
  );
});

test('neighbours are next in value, in whatever order they were listed', async () => {
  expect(await say({ turns: [7, 3, 5] }, [100, 900], [900, 100], [300, 700])).toContain(
    'the turn limit going from 3 turns to 5 turns (scenarios 2 and 3): the share of wins for ants goes from 90.0%',
  );
});

test('the most even goes by the share of decided games, not by the win rate', async () => {
  expect(await say({ turns: [1, 2] }, [500, 167, 333], [380, 370, 250])).toContain(
    'The most even is scenario 2, where 50.7% (47.1–54.2) of the decided games go to ants.',
  );
});

test('scenarios without decided games are not close, and nothing is said of their neighbours', async () => {
  const sentences = await say(
    { turns: [5, 10, 15, 1000] },
    [0, 0, 1000],
    [0, 0, 1000],
    [0, 0, 1000],
    [250, 750],
  );
  expect(sentences).toContain('The most wins go to beetles in the one scenario that can be judged.');
  expect(sentences).toContain('Scenarios 1, 2 and 3 cannot be judged, since most games are undecided there.');
  expect(sentences).not.toMatch(/close|step|swing|even/);
});

test.each([
  ['mostly undecided', [225, 225, 9550]],
  ['short of decided games', [3, 3]],
])('a scenario that is %s is neither the most even nor part of a swing', async (_, outcome) => {
  const sentences = await say({ turns: [1, 2, 3] }, outcome, [50, 950], [150, 850]);
  expect(sentences).toContain('The nearest is scenario 3');
  expect(sentences).toContain('(scenarios 2 and 3)');
});

test('two lopsided scenarios are not called even, or alike', async () => {
  const sentences = await say({ 'rules.beetle_starve_after': [7, 3, 5] }, [2, 98], [80, 20], [26, 74]);
  expect(sentences).toMatch(
    /No scenario is even. The nearest in these runs is scenario 3, where 74.0% .* go to beetles. .* starve after 5 turns. Scenario 2 may come as near./,
  );
});

test('noise is not dressed up as a difference', async () => {
  const sentences = await say(
    { turns: [1, 2], 'board.rows': [5, 6] },
    [16, 24],
    [22, 18],
    [26, 14],
    [18, 22],
  );
  expect(sentences).toContain('All 4 scenarios are too close to call.');
  expect(sentences).toContain('Scenarios 1, 3 and 4 may be as even.');
  expect(sentences).toContain(
    'No single step of a setting changes the share of wins by more than chance could.',
  );
});

test('an exact scenario is judged on its few levels, and a jittered one beside it is not', async () => {
  const levels = {
    game: 'ants',
    board: { files: 'a' },
    inline: { a: 'a.B\n' },
    sweep: { 'board.jitter': [0, 1] },
  };
  const sentences = await sayOf(levels, [1, 0], [4, 1]);
  expect(sentences).toContain('The most wins go to ants in the one scenario that can be judged.');
  expect(sentences).toContain('Scenario 2 cannot be judged, since fewer than 30 games are decided there.');
  expect(await sayOf(levels, [1, 1], [50, 52])).toContain(
    'Of 2 scenarios, 1 is too close to call and 1 is tied.',
  );
});

test('with too little to see whose fortunes vary, the page speaks of the strongest species', async () => {
  const three = { ...THREE, sweep: { turns: [1, 2] } };
  expect(await sayOf(three, [0, 4, 6, 90], [0, 30, 70])).toContain('6.0% to 70.0% for trap');
  expect(await sayOf(three, [0, 3, 1], [0, 2, 2])).toContain('50.0% to 75.0% for hopper');
});

test('a species that is alone has no rivals to be even with', async () => {
  const sentences = await sayOf({ ...ALONE, sweep: { turns: [1, 2] } }, [0, 100], [0, 100]);
  expect(sentences).toContain('Across the sweep, the survival rate is 100.0% for rover.');
  expect(sentences).not.toMatch(/even|undecided|lead|win/);
  expect(await sayOf({ ...ALONE, sweep: { turns: [1, 2] } }, [0, 4], [0, 4])).toContain(
    'No scenario can be judged alone, since fewer than 30 games were played in each.',
  );
  expect(await sayOf({ ...ALONE, sweep: { turns: [1, 2] } }, [10, 90], [90, 10])).toContain(
    'the win rate for rover goes from 10.0%',
  );
});
