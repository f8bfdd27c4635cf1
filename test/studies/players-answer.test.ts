import { describe, expect, test } from 'vitest';
import { playExperiment, runExperiment } from '../../src/index.js';
import { ChoiceRecorder } from '../../src/stats/choices.js';
import { runAnswerOf } from '../../src/studies/run/answer.js';
import { StandoutFinder } from '../../src/studies/run/standouts.js';
import { runWording } from '../../src/wording/run/answer.js';
import { formicary } from '../support/cli.js';
import { shareOf } from '../support/drawn.js';
import { totalsOfCounts } from '../support/draws.js';
import { rows, scratch, text } from '../support/files.js';
import { playersProject } from '../support/players.js';
import { inTerminal } from '../support/terminal.js';
import { said } from '../support/wording.js';

/** `a` wins by picking the sword, unless `b` has a creature on the board. */
const ARMOURY = `setup(world) { world.state = {}; },
playTurn(world) {
  const weapon = world.choose('a', ['club', 'stick', 'sword'], 'weapon');
  world.state.winner = weapon === 'sword' && world.count('b') === 0 ? 'a' : 'b';
},
winner: (world) => world.state.winner`;

const LEVELS = { board: { files: ['open', 'guarded'] }, inline: { open: 'a..\n', guarded: 'a.b\n' } };

async function answerOf(settings, definition = ARMOURY) {
  const path = playersProject(definition, settings);
  const results = await runExperiment(path('e.yaml'), { out: path('out'), workers: 1 });
  const answer = await runAnswerOf(results);
  const wording = runWording(results.experiment, answer);
  return { path, answer, sentences: said(wording), notes: wording.notes.join(' ') };
}

describe('a sweep over players', () => {
  test('is a ladder in the order given, with each level against each player', async () => {
    const sweep = { 'species.a': ['mcts:20', 'random', 'greedy'] };
    const { path, answer, sentences, notes } = await answerOf({ ...LEVELS, runs: 40, sweep });
    const { players, levels, unwon } = answer.ladder;
    expect(players).toEqual(sweep['species.a']);
    const won = rows(path('out/boards.csv')).filter(({ species }) => species === 'a');
    expect(levels.flatMap(({ level, figures }) => figures.map(({ value }) => [level, value]))).toEqual(
      ['guarded', 'open'].flatMap((level) =>
        won.filter(({ board }) => board === level).map(({ win_rate }) => [level, Number(win_rate)]),
      ),
    );
    expect(unwon).toEqual([{ level: 'guarded', runs: 120 }]);
    expect(sentences).toMatch(/^Skill matters.* 50% .*mcts:20.*random.* 50% with greedy.\n.*guarded/);
    expect(sentences + notes).toMatch(/mcts:20 and greedy saw the whole position/);

    const { stdout } = await formicary(['run', 'e.yaml', '--out', 'out'], { cwd: path(), ...inTerminal(80) });
    expect(stdout.replaceAll('\n', ' ').trim()).toMatch(/^Skill matters/);
    expect(stdout).toMatch(/level +mcts:20 +random +greedy\n.*\nopen +100%/);
    expect(text(path('out/report.html'))).toMatch(/>Level<.*mcts:20.*random.*greedy.*guarded.*open/);
  });

  test('goes by the side that is swept, and claims no effect that the runs do not show', async () => {
    const { answer, sentences } = await answerOf({ sweep: { 'species.b': ['random', 'greedy'] } });
    expect(answer.ladder.trend).toMatchObject({ species: 'b', isClear: false });
    expect(answer.unasked).toEqual(['b']);
    expect(sentences).toMatch(/^B never had a choice/);
  });
});

test('levels that go to different sides are not pooled', async () => {
  const { sentences } = await answerOf({ ...LEVELS, species: { a: 'greedy' } });
  expect(sentences).toMatch(/^Of 2 levels, 1 goes to a and 1 goes to b/);
  expect(sentences).not.toContain('50%');
  const swept = await answerOf({ ...LEVELS, species: { a: 'greedy' }, sweep: { turns: [1, 2] } });
  expect(swept.sentences).toContain('levels that go to different sides');
});

test('the setting that matters most is named with its direction', async () => {
  const settings = {
    game: 'ants',
    runs: 200,
    board: { population: { ants: 30, beetles: 5 } },
    sweep: { 'rules.beetle_breed_every': [8, 10], 'rules.beetle_starve_after': [7, 3, 5] },
  };
  const results = await runExperiment(settings, { out: scratch()(), workers: 1 });
  const answer = await runAnswerOf(results);
  const summary = await results.summary();
  const meanAt = (turns) =>
    summary
      .filter((row) => row.species === 'ants' && row.settings['rules.beetle_starve_after'] === turns)
      .reduce((sum, row) => sum + row.win_share.value / 2, 0);
  expect(answer.trend).toMatchObject({ key: 'rules.beetle_starve_after', isClear: true });
  expect(answer.trend.course.map(({ from, value }) => [from[0], value])).toEqual(
    [3, 7].map((turns) => [turns, expect.closeTo(meanAt(turns), 9)]),
  );
  expect(said(runWording(results.experiment, answer))).toMatch(
    /starvation time matters most.* 3 turns to 7.*falls/,
  );
});

describe('an option that stands out', () => {
  test('is named and charted, and its figures are in the library', async () => {
    const { path, answer, sentences } = await answerOf({ runs: 200 });
    expect(answer.standouts.options[0]).toMatchObject({ option: 'sword', isStrong: true, othersRate: 0 });
    expect(sentences).toMatch(/“sword” looks strong.* 100% /);
    expect(sentences).not.toContain('simply pick');
    expect(text(path('out/report.html'))).toMatch(/sword ★/);
    const { choices } = await playExperiment(path('e.yaml'), { workers: 1 });
    expect(choices.map(({ option, taken }) => [option, String(taken)])).toEqual(
      rows(path('out/choices.csv')).map(({ option, taken }) => [option, taken]),
    );
  });

  test("is doubted where it is a skilled player's pick", async () => {
    const { sentences } = await answerOf({ ...LEVELS, runs: 100, species: { a: 'greedy' } });
    expect(sentences).toMatch(/“sword” looks strong.*a winning side may simply pick it more/);
  });

  /** A game gives the options that were taken, and whether the side won. */
  function standoutsIn(runs, game) {
    const recorder = new ChoiceRecorder(2);
    let wins = 0;
    for (let run = 0; run < runs; run++) {
      const { picks, hasWon } = game();
      const taken = new Map(picks.map((pick) => [String(pick), { offered: 1, taken: 1 }]));
      recorder.addRun(0, new Map([['move', taken]]), hasWon);
      wins += Number(hasWon);
    }
    const finder = new StandoutFinder();
    const record = { choices: recorder.finish(), totals: totalsOfCounts([wins, runs - wins]) };
    finder.add({ scenario: { number: 1, species: [{ name: 'a' }] }, record });
    return finder.finish().options;
  }
  const draw = (random, picks, options) =>
    Array.from({ length: picks }, () => Math.floor(random() * options));

  test('is not a middling one beside a very weak one', () => {
    const chances = [0.6, 0.45, 0.05];
    let run = 0;
    const game = () => ({ picks: [run % 3], hasWon: (Math.floor(run / 3) % 100) / 100 < chances[run++ % 3] });
    expect(standoutsIn(9000, game).map(({ option }) => option)).toEqual(['0', '2']);
  });

  test.each([
    ['2 equal options, one pick', { options: 2, chance: 0.5, ifWon: 1, ifLost: 1 }],
    ['10 equal options, one pick, few wins', { options: 10, chance: 0.05, ifWon: 1, ifLost: 1 }],
    ['3 equal options, four picks', { options: 3, chance: 0.5, ifWon: 4, ifLost: 4 }],
    ['50 equal options, ten picks', { options: 50, chance: 0.5, ifWon: 10, ifLost: 10 }],
    ['5 equal options, and winners play longer', { options: 5, chance: 0.5, ifWon: 40, ifLost: 2 }],
    ['2 equal options, and the few losers stop at once', { options: 2, chance: 0.9, ifWon: 40, ifLost: 1 }],
  ])('is not found among %s', { tags: 'long' }, async (name, { options, chance, ifWon, ifLost }) => {
    const trials = 400;
    const share = await shareOf(name, trials, (random) => {
      const game = () => {
        const hasWon = random() < chance;
        return { hasWon, picks: draw(random, hasWon ? ifWon : ifLost, options) };
      };
      return standoutsIn(400, game).length > 0;
    });
    expect(share).toBeLessThan(0.05 + 2 * Math.sqrt((0.05 * 0.95) / trials));
  });

  test('is found where one of five wins 70% and the rest 45%', { tags: 'long' }, async () => {
    const share = await shareOf('one strong option of five', 100, (random) => {
      const game = () => {
        const picks = draw(random, 1, 5);
        return { picks, hasWon: random() < (picks[0] === 3 ? 0.7 : 0.45) };
      };
      return standoutsIn(1000, game)[0]?.option === '3';
    });
    expect(share).toBeGreaterThan(0.9);
  });
});
