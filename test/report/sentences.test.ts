import { expect, test } from 'vitest';
import { scenarioOf } from '../../src/experiment/experiment.js';
import { answerFrom } from '../../src/studies/run/answer.js';
import { runWording } from '../../src/wording/run/answer.js';
import { sweepDetails } from '../../src/wording/run/sweep-details.js';
import { totalsOfCounts } from '../support/draws.js';
import { experimentFor } from '../support/scenarios.js';
import { said } from '../support/wording.js';

const ANTS = { game: 'ants', board: { population: { ants: 3, beetles: 3 } } };
const ALONE = { game: 'darwin', board: { population: { rover: 3 } } };
const THREE = { game: 'darwin', board: { population: { food: 1, hopper: 1, trap: 1 } } };

/** An outcome is the wins of each species, and then the undecided games. */
const totalsFor = ({ species }, outcome) =>
  totalsOfCounts(outcome.slice(0, species.length), outcome[species.length]);

/** The answer's sentences, then its notes, and then what stands beside the chart. */
async function sayOf(settings, ...outcomes) {
  const experiment = await experimentFor(settings);
  async function* scenarios() {
    for (const [index, outcome] of outcomes.entries()) {
      const { runs, sums } = totalsFor(experiment, outcome);
      const turns_mean = [{ size: runs, sum: runs * (10 + index) }];
      const record = {
        totals: { runs, sums: { ...sums, turns_mean } },
        distributions: { lengths: { [10 + index]: runs } },
        boards: {},
      };
      yield { scenario: scenarioOf(experiment, index + 1), record };
    }
  }
  const answer = await answerFrom(experiment, scenarios());
  const wording = runWording(experiment, answer);
  const details = outcomes.length > 1 ? sweepDetails(experiment, answer) : [];
  return [said(wording), ...wording.notes, ...details].join('\n');
}

const say = (sweep, ...outcomes) => sayOf({ ...ANTS, sweep }, ...outcomes);

test('a winner is named only if its lead is clear, in enough games', async () => {
  expect(await sayOf(ANTS, [400, 600])).toMatch(/^Beetles win 60% \(57–63%\) of 1,000 games\.\n/);
  expect(await sayOf(ANTS, [18, 22])).toMatch(/^Beetles win 55% .* ants 45% .*: too close to call/);
  expect(await sayOf(ANTS, [0, 10])).toMatch(/^Beetles win 100% .* of 10 games: too few to judge/);
  expect(await sayOf(ANTS, [0, 0, 9])).toMatch(/^In 9 games, no species ends ahead/);
  expect(await sayOf(THREE, [10, 200, 190])).toMatch(/^Hopper wins 50% (?!.*food).* trap 48% .*: too close/);
});

test('games that ended early are not said to be undecided at the turn limit', async () => {
  const undecided = /20% .* (no winner|undecided.*)/;
  expect(undecided.exec(await sayOf({ ...ANTS, turns: 100 }, [10, 70, 20]))[1]).toBe('no winner');
  expect(undecided.exec(await sayOf({ ...ANTS, turns: 10 }, [10, 70, 20]))[1]).toContain('10 turns');
});

test('neighbours are next in value, in whatever order they were listed', async () => {
  const sentences = await say({ turns: [7, 3, 5] }, [100, 900], [900, 100], [300, 700]);
  expect(sentences).toMatch(/falls from 90% to 10% .* 3 turns to 7 turns/);
  expect(sentences).toMatch(/largest step .* 3 turns to 5 turns.* 90% .* 30% /);
});

test('a figure that peaks between the ends is not said to rise or fall', async () => {
  const sentences = await say({ turns: [1, 2, 3] }, [200, 800], [900, 100], [300, 700]);
  expect(sentences).toMatch(/20% at 1 turn, 90% at 2 turns and 30% at 3 turns/);
  expect(sentences).not.toMatch(/rises|falls/);
});

test('the most even goes by the share of decided games, and the undecided are its caveat', async () => {
  const [first, , third] = (await say({ turns: [1, 2] }, [500, 167, 333], [380, 370, 250])).split('\n');
  expect(first).toMatch(/^Closest to even.* 2 turns, ants win 51% \(47–54%\) of decided games/);
  expect(third).toContain('25%');
});

test('a scenario that is clearly a little uneven is still called the closest', async () => {
  expect(await say({ turns: [1, 2] }, [5170, 4830], [9000, 1000])).toMatch(
    /^Closest to even.* 52% \(51–53%\)/,
  );
});

test('scenarios without decided games are not close, and nothing is said of their neighbours', async () => {
  const open = [0, 0, 1000];
  const sentences = await say({ turns: [5, 10, 15, 1000] }, open, open, open, [250, 750]);
  expect(sentences).toMatch(/^Only one scenario .* 1,000 turns.\nBeetles win 75% /);
  expect(sentences).toMatch(/Scenarios 1, 2 and 3 cannot be judged.* no winner/);
  expect(sentences).not.toMatch(/close|step|even/);
});

test.each([
  ['mostly undecided', [225, 225, 9550]],
  ['short of decided games', [3, 3]],
])('a scenario that is %s is neither the most even nor part of a trend or a step', async (_, outcome) => {
  const sentences = await say({ turns: [1, 2, 3] }, outcome, [50, 950], [150, 850]);
  expect(sentences).toMatch(/^No scenario that can be judged is near even.* 3 turns, beetles win 85% /);
  expect(sentences).toMatch(/rises from 5% to 15% .* 2 turns to 3 turns/);
  expect(sentences).toMatch(/largest step .* 2 turns to 3 turns/);
});

test('lopsided scenarios are not called even, and the reader is told where the winner changes', async () => {
  const sentences = await say({ 'rules.beetle_starve_after': [7, 3, 5] }, [2, 98], [80, 20], [26, 74]);
  expect(sentences).toMatch(/^No scenario is near even.* starve after 5 turns, beetles win 74% /);
  expect(sentences).toMatch(/winner changes .* 3 turns to 5 turns/);
  expect(sentences).toMatch(/Scenario 2 may be as close/);
});

test('noise is not dressed up as a difference', async () => {
  const sentences = await say(
    { turns: [1, 2], 'board.rows': [5, 6] },
    [16, 24],
    [22, 18],
    [26, 14],
    [18, 22],
  );
  expect(sentences).toMatch(/^No side is clearly ahead.* 40% \(26–55%\) to 65% \(50–78%\)/);
  expect(sentences).toMatch(/No single step .* more than chance could/);
  expect(sentences).not.toMatch(/Closest|matters|rises|falls/);
});

test('a setting that changes nothing has no best value', async () => {
  const sentences = await say({ turns: [1, 2, 3] }, [790, 210], [790, 210], [790, 210]);
  expect(sentences).toMatch(/^Ants win most in every scenario.* 79% .*\n.* no effect of the turn limit/);
  expect(sentences).not.toMatch(/at best|close/);
  expect(await say({ turns: [1, 2] }, [210, 790], [200, 800])).toMatch(
    /^Beetles win.* beetles is 79% \(76–81%\) to 80% /,
  );
});

test('of scenarios that may be as even, the one whose games are decided is named', async () => {
  const sentences = await say({ turns: [1, 2, 3] }, [300, 300, 400], [510, 490], [900, 100]);
  expect(sentences).toMatch(/40% of games .* as even when the turn limit is 2 turns, where 0% do/);
});

test('an exact scenario is judged on its few levels, and a jittered one beside it is not', async () => {
  const levels = {
    game: 'ants',
    board: { files: 'a' },
    inline: { a: 'a.B\n' },
    sweep: { 'board.jitter': [0, 1] },
  };
  const sentences = await sayOf(levels, [1, 0], [4, 1]);
  expect(sentences).toMatch(/^Only one scenario .* is 0.\nAnts win 100% of 1 level/);
  expect(sentences).toMatch(/is 1, fewer than 30 games are decided/);
  expect(await sayOf(levels, [1, 1], [50, 52])).toMatch(/1 is tied and 1 is too close to call/);
});

test('with too little to see whose fortunes vary, the answer speaks of the strongest species', async () => {
  const three = { ...THREE, sweep: { turns: [1, 2] } };
  expect(await sayOf(three, [0, 4, 6, 90], [0, 30, 70])).toContain('Trap wins 70%');
  expect(await sayOf(three, [0, 3, 1], [0, 2, 2])).toMatch(/hopper ranges from 50% .* 75% /);
});

test('a species that is alone has no rivals to be even with', async () => {
  const alone = { ...ALONE, sweep: { turns: [1, 2] } };
  const sentences = await sayOf(alone, [0, 100], [0, 100]);
  expect(sentences).toMatch(/survival rate for rover.* 100% /);
  expect(sentences).not.toMatch(/even|undecided|lead|win/);
  expect(await sayOf(alone, [0, 4], [0, 4])).toMatch(
    /No scenario can be judged.* fewer than 30 games were played/,
  );
  expect(await sayOf(alone, [10, 90], [90, 10])).toContain('win rate for rover rises from 10% to 90%');
});
