import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { scenarioOf } from '../../src/experiment/experiment.js';
import { loadExperiment } from '../../src/experiment/load.js';
import { listResults, runExperiment, tournament, writeReport } from '../../src/index.js';
import { entrantView } from '../../src/report/tournament/entrant.js';
import { timelineOf } from '../../src/report/watch/timeline.js';
import { BatchSizer } from '../../src/runner/batch-sizer.js';
import { seatedScenario } from '../../src/studies/tournament/schedule.js';
import { tournamentWording } from '../../src/wording/tournament.js';
import { CHROMIUM, overflowOf, PHONE, unreadableIn, useBrowser } from '../support/browser.js';
import { formicary } from '../support/cli.js';
import { differences, ROOT, rows, text } from '../support/files.js';
import { inFits } from '../support/interrupt.js';
import { bot, league, RACE } from '../support/tournaments.js';
import { said } from '../support/wording.js';

const CLASS = { 'class/ann.ts': bot('return 3;'), 'class/bob.ts': bot('return world.pick([1, 3]);') };
const LEVELS = { 'levels/a.txt': 'eee\n...\n...', 'levels/b.txt': 'w...\n....', 'levels/c.txt': 'e..\n..w' };
const ON_LEVELS = { runs: 2, board: { files: ['levels'] } };

const namesIn = ({ standings }) => standings.map(({ species }) => species).sort();
const scoresIn = ({ standings }) =>
  Object.fromEntries(standings.map((one) => [one.species, one.score.value]));
const dataIn = (folder) => JSON.parse(/id="data">(.*?)<\/script>/.exec(text(folder, 'report.html'))[1]);

describe('the games', () => {
  test('are the same if the experiment sweeps its players', async () => {
    const [plain, ladder] = [{}, { sweep: { 'species.east': ['random', 'greedy'] } }].map((settings) =>
      league({}, settings),
    );
    for (const { play } of [plain, ladder]) await play(['random', 'greedy']);
    expect(text(ladder.path('out/runs.csv'))).toBe(text(plain.path('out/runs.csv')));
  });

  test.each([
    ['generated boards', { board: { population: { east: 2 } } }, 10],
    ['loaded levels', ON_LEVELS, 6],
  ])(
    'are the runs of the experiment with either player in either seat, on %s',
    async (_, settings, boards) => {
      const { path, play } = league({ ...CLASS, ...LEVELS }, settings);
      const { conditions } = await play(['class/bob.ts', 'mcts:3']);
      expect(conditions.runs).toBe(boards);
      const games = rows(path('out/runs.csv'));
      for (const [side, other] of [
        ['east', 'west'],
        ['west', 'east'],
      ]) {
        const set = { [`species.${side}`]: 'class/bob.ts', [`species.${other}`]: 'mcts:3' };
        await runExperiment(path('e.yaml'), { set, out: path(side), workers: 1 });
        expect(games.filter(({ species_side }) => species_side === side)).toMatchObject(
          rows(path(side, 'runs.csv')).map((run) => ({
            board: run.run,
            species: 'bob',
            species_final: run[`${side}_final`],
            opponent_final: run[`${other}_final`],
            winner: { [side]: 'bob', [other]: 'mcts:3', '': '' }[run.winner],
            ...(run.board && { level: run.board }),
          })),
        );
      }
    },
  );

  test('go to the winner and not to the larger side, and half each without one', async () => {
    const { path, play } = league({
      'ann.ts': bot('return 3;'),
      'bob.ts': bot('return world.turn > 1 ? 3 : 2;'),
    });
    const answer = await play(['ann.ts', 'bob.ts'], { set: { 'rules.luck': 0 } });
    expect(rows(path('out/runs.csv'))[0]).toMatchObject({
      species_final: '9',
      opponent_final: '8',
      winner: '',
    });
    expect(scoresIn(answer)).toEqual({ ann: 0.5, bob: 0.5 });
    expect(said(tournamentWording(answer))).toMatch(/^No game had a winner/);
    const outcome = /id="outcome">(.*?)</.exec(text(path('out/report.html')))[1];
    expect(outcome).toBe('No winner after 3 turns.');
  });

  test('give the same files on any workers, in any order, and after being stopped', {
    tags: 'long',
  }, async () => {
    const { path, play } = league({ ...CLASS, ...LEVELS }, ON_LEVELS);
    await play(['class', 'random', 'greedy']);
    const players = ['greedy', 'class/bob.ts', 'RANDOM', 'class/ann.ts'];
    await inFits((options) => play(players, { ...options, workers: 2, out: 'fits' }), 2);
    expect(differences(path('fits'), path('out'))).toEqual([]);
  });

  test('go in large batches at once where both entrants have been quick, and not beside a slow or new one', async () => {
    const venue = scenarioOf((await loadExperiment(league().path('e.yaml'))).experiment, 1);
    const code = { file: 'bot.ts', digest: '' };
    const pairing = (...names) =>
      seatedScenario(
        venue,
        5000,
        names.map((name) => ({ name, code })),
        1,
      );
    const sizer = new BatchSizer();
    const sizeOf = (...names) => sizer.sizeFor(pairing(...names), 1, Infinity);
    const first = sizeOf('ann', 'bob');
    sizer.learn(pairing('ann', 'slow'), { firstRun: 1, runs: 1 }, 60);
    for (const other of ['bob', 'cy']) sizer.learn(pairing('ann', other), { firstRun: 1, runs: 1000 }, 0.3);
    expect(sizeOf('bob', 'cy')).toBeGreaterThan(900);
    expect(Math.max(sizeOf('bob', 'slow'), sizeOf('bob', 'new'))).toBeLessThanOrEqual(first);
  });

  test('are reused for a late entrant and more boards, and not under other rules', async () => {
    const { path, play, warnings } = league({ ...CLASS, ...LEVELS }, ON_LEVELS);
    await play(['class', 'random'], { out: 'old' });
    writeFileSync(path('class/bob.ts'), bot('return 2;'));
    const players = ['class', 'random', 'greedy'];
    await play(players, { runs: 3 });
    expect(await play(players, { runs: 3, out: 'new', reuse: 'old' })).toMatchObject({ runs_reused: 12 });
    expect(differences(path('new'), path('out'))).toEqual([]);
    const other = await play(['class', 'random'], { set: { 'rules.luck': 0 }, out: 'other', reuse: 'old' });
    expect(other.runs_reused).toBe(0);
    expect(warnings).toEqual([expect.stringContaining('it differs in its boards or rules')]);
    const listed = await listResults(path());
    expect(listed.find(({ folder }) => folder === path('other')).differences).toMatchObject({
      'rules.luck': '0',
    });
  });

  test('are replayed only with --allow-code, from the folder alone, and saved as an experiment', {
    tags: 'long',
  }, async () => {
    const { path, play } = league({ ...CLASS, ...LEVELS }, ON_LEVELS);
    await play(['class']);
    const replay = (...more) => formicary(['replay', path('out'), 10, ...more]);
    writeFileSync(path('saved.yaml'), (await replay('--allow-code', '--experiment')).stdout);
    const saved = await formicary(['replay', path('saved.yaml'), 5]);
    rmSync(path('class'), { recursive: true });
    const [refused, game] = await Promise.all([replay(), replay('--allow-code')]);
    expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining('--allow-code') });
    expect(game.stderr).toContain('e is east (bob), w is west (ann)');
    const { species_final, opponent_final } = rows(path('out/runs.csv'))[9];
    expect(game.stdout).toContain(`TURN 3: east ${opponent_final}, west ${species_final}`);
    expect(saved.stdout).toBe(game.stdout);
  });
});

describe('the answer', () => {
  test("has each seat's score over all the games, and names an edge only where the boards show one", async () => {
    const { path, play } = league({}, { board: { population: { west: 3 } } });
    const answer = await play(['random', 'random', 'greedy'], { runs: 60 });
    const points = rows(path('out/runs.csv')).map(({ winner, species, species_side }) =>
      winner === '' ? 0.5 : Number((winner === species) === (species_side === 'west')),
    );
    expect(answer.seats.west.value).toBeCloseTo(points.reduce((sum, one) => sum + one) / 360, 10);
    expect(answer.seats.east.high).toBeCloseTo(1 - answer.seats.west.low, 10);
    expect(said(tournamentWording(answer))).toMatch(/west seat has an edge/);
    const few = await play(['random', 'random'], {
      runs: 4,
      set: { 'board.population.west': 9 },
      out: 'few',
    });
    expect(few.seats.west.value).toBe(1);
    expect(tournamentWording(few).notes.join()).toMatch(/Neither seat/);
  });

  test.each([
    ['', ['ann', 'greedy'], /ann and greedy saw.*random/],
    ['guess() {},', ['ann'], /ann saw.*greedy .*guess.*random/],
  ])('says who saw the whole position %#', async (guess, seers, sentence) => {
    const { play } = league({ ...CLASS, 'game.ts': RACE.replace('score:', `${guess} score:`) });
    const answer = await play(['class/ann.ts', 'greedy', 'random']);
    expect(answer.saw_whole_position).toEqual(seers);
    expect(said(tournamentWording(answer))).toMatch(sentence);
  });

  test("is printed after an estimate, for a game's module as for an experiment", {
    tags: 'long',
  }, async () => {
    const { path } = league(CLASS);
    const args = ['tournament', 'class', 'mcts: 2', '--game', 'game.ts', '--seed', 7, '--json'];
    const { stdout, stderr } = await formicary(args, { cwd: path() });
    expect(stderr).toMatch(/^600 games to play. Estimated time/);
    expect(JSON.parse(stdout)).toMatchObject({
      folder: expect.stringMatching(/^results.game-tournament-/),
      conditions: { game: 'game.ts', turns: 3, runs: 100, seed: '7' },
      standings: [{ species: 'ann' }, {}, {}],
      seats: { east: { low: expect.any(Number) }, west: { high: expect.any(Number) } },
    });
  });
});

describe('what cannot be a tournament', () => {
  const changed = (from, to) => ({ 'game.ts': RACE.replace(from, to) });

  test.each([
    [
      changed("species: ['east', ", "species: ['north', 'east', "),
      {},
      /two sides, and game.ts has 3 species/,
    ],
    [changed("choose(side, [1, 2, 3], 'recruits')", 'pick([1, 2])'), {}, /never asks a side to choose/],
    [changed(/winner\(world\).*/s, '});'), {}, /cannot be won: it has no `winner`/],
    [{}, { set: { 'sweep.rules.luck': [0, 1] } }, /this experiment has a sweep/],
    [{}, { game: `${ROOT}/experiments/darwin-hunter.yaml` }, /Darwin has no choices/],
    [{}, { rows: 5 }, /--rows is for Darwin/],
    [{}, { runs: 100_001 }, /past the limit of 100,000/],
    [{}, { game: undefined, set: { turns: 1 } }, /--set changes the experiment that --game names/],
  ])('is refused %#', async (files, options, message) => {
    const { path, play } = league(files);
    await expect(play(['random', 'greedy'], options)).rejects.toThrow(message);
    expect(existsSync(path('out'))).toBe(false);
  });

  test('players without a game are told of --game', async () => {
    await expect(tournament(['random', 'greedy'])).rejects.toMatchObject({
      hint: expect.stringContaining('--game'),
    });
  });
});

describe('the entrants', () => {
  test("take the place of the experiment's own players, with a warning", async () => {
    const { path, play, warnings } = league(CLASS, { species: { east: 'class/ann.ts' } });
    await play(['class', 'random']);
    expect(warnings).toEqual([expect.stringContaining('a tournament does not use `species`')]);
    await play(['class', 'random'], { game: { game: path('game.ts'), runs: 10 }, out: 'plain' });
    expect(text(path('out/runs.csv'))).toBe(text(path('plain/runs.csv')));
  });

  test("in a folder are its players, and not their helpers, the game, a project's files or earlier results", async () => {
    const { play, warnings } = league({
      'ann/bot.ts': bot('return BEST;', "import { BEST } from './util'"),
      'ann/util.ts': "import best from './best.txt'; export const BEST = Number(best);",
      'ann/best.txt': '3',
      'bob/bot.js': "import Base from '../base.ts'; export default class extends Base {}",
      'base.ts': bot('return 1;'),
      'README.md': '',
      'formicary.d.ts': '',
      'node_modules/a/index.js': '',
      'cy.py': '',
    });
    for (const runs_played of [60, 0]) {
      const answer = await play(['.']);
      expect([namesIn(answer), answer.runs_played]).toEqual([['ann/bot', 'base', 'bob/bot'], runs_played]);
    }
    expect(warnings[0]).toMatch(/^only .ts and .js files are entered, and so not \S*cy.py$/);
  });

  const BROKEN = {
    'class/crash.ts': bot('return options.none.first;'),
    'class/west.ts': bot("return side === 'west' ? 9 : 1;"),
    'class/stale.ts': bot('return 1 + (calls++ % 2);', 'let calls = 0'),
    'class/named.ts': 'export class Bot { choose() {} }',
    'class/typo.ts': bot('return (;'),
    'class/cycle.ts': "import './circle.ts';",
    'class/circle.ts': "import './cycle.ts';",
  };

  test('that are broken are all listed before play, or left out', async () => {
    const { path, play } = league({ ...CLASS, ...BROKEN });
    const { message } = await play(['class', 'mcts:0']).catch((error) => error);
    expect(message).toMatch(/^8 players cannot play/);
    expect(message).toMatch(/class.crash.ts, line 2: in class.crash.ts's choice in turn 1: TypeError/);
    expect(message).toMatch(/class.west.ts's choice in turn 1: it chose 9.*\n.*species.west=class.west.ts/);
    expect(message).toMatch(/class.stale.ts: a game against random came out differently/);
    expect(existsSync(path('out'))).toBe(false);
    const answer = await play(['class'], { skipBroken: true });
    expect([namesIn(answer), answer.skipped.length]).toEqual([['ann', 'bob'], 7]);
  });

  test("are not left out for a bug of the game's", async () => {
    const game = RACE.replace(
      'score:',
      'measures: { bug(world) { if (world.count("east") > 99) null.x; return 1; } }, score:',
    );
    const files = {
      'game.ts': game.replace('[1, 2, 3]', 'world.turn > 1 ? [1, 2] : [...Array(101).keys()]'),
    };
    const { play } = league({ ...files, 'ann.ts': bot('return options.at(-1);') }, { runs: 1, turns: 1 });
    await expect(play(['ann.ts', 'random', 'random'], { skipBroken: true })).rejects.toThrow(
      /^game.ts, line 12/,
    );
  });

  test('stop the tournament with a bug that shows late, which names its line and a command that repeats it', async () => {
    const late = bot("if (side === 'west' && world.count('east') > 11) throw new Error('rout'); return 1;");
    const { path, play } = league({ ...CLASS, 'class/zoe b.ts': late }, { runs: 20 });
    const { message, hint } = await play(['class'], { skipBroken: true }).catch((error) => error);
    expect(message).toMatch(/^scenario 2, run \d+: class.zoe b.ts, line 2: .*rout$/);
    expect(hint).toContain('That game had ann as east and zoe b as west.');
    const words = hint.split('formicary ')[1].match(/'[^']*'|\S+/g);
    const { stderr } = await formicary(
      words.map((word) => word.replaceAll("'", '')),
      { cwd: path() },
    );
    expect(stderr).toMatch(/zoe b.ts, line 2: .*rout/);
  });

  test.each([
    [
      'a variable of two copies of one file',
      'let mine',
      'if (world.turn === 1) mine = side; return mine === side ? 3 : 1;',
    ],
    ['a global', '', 'if (world.turn === 1) globalThis.mine = side; return mine === side ? 3 : 1;'],
    [
      'a patched built-in',
      'const me = {}; Array.prototype.owner = () => me',
      'return options.owner() === me ? 3 : 1;',
    ],
  ])('do not reach each other through %s', async (_, top, choose) => {
    const { path, play } = league({ 'ann.ts': bot(choose, top), 'bob.ts': bot(choose, top) });
    await play(['ann.ts', 'bob.ts'], { set: { 'rules.luck': 0 } });
    const finals = rows(path('out/runs.csv')).flatMap((game) => [game.species_final, game.opponent_final]);
    expect(new Set(finals)).toEqual(new Set(['9']));
  });

  test('may not leave a mark on a built-in that cannot be taken off', async () => {
    const top = "[].mark ?? Object.defineProperty(Array.prototype, 'mark', { value: 1 })";
    const files = {
      'ann.ts': bot('return 1;', top),
      'bob.ts': bot('return [].mark ?? 3;'),
      'cy.ts': bot('return 3;'),
    };
    const answer = await league(files).play(Object.keys(files), { skipBroken: true });
    expect([answer.skipped, scoresIn(answer)]).toEqual([['ann.ts'], { bob: 0.5, cy: 0.5 }]);
  });
});

describe('the page', () => {
  test('is the same for code that plays the same, with or without withPrograms, so it holds none', async () => {
    const pages = [];
    for (const secret of ['one', 'two']) {
      const files = {
        'game.ts': `${RACE} globalThis.${secret} = 1;`,
        'ann.ts': bot(`const ${secret} = 3; return ${secret};`),
      };
      const { path, play } = league(files);
      await play(['ann.ts', 'random'], { withPrograms: secret === 'one' });
      pages.push(text(path('out/report.html')));
      pages.push(text(await writeReport(path('out'), { withPrograms: secret === 'two' })));
    }
    expect(new Set(pages.map((page) => page.replace(/<footer>.*/, ''))).size).toBe(1);
  });

  test("has a game of each entrant's worst matchup, as its row says, and at most a quarter of all", async () => {
    const { path, play } = league(
      { ...CLASS, ...LEVELS },
      { board: { files: ['levels/b.txt', 'levels/c.txt'] } },
    );
    await play(['class', 'random', 'mcts:2'], { runs: 1 });
    const [data, games] = [dataIn(path('out')), rows(path('out/runs.csv'))];
    expect(data.storedFrames.length).toBeLessThanOrEqual(games.length / 4);
    for (const entry of data.entries) {
      const [worst] = entrantView(data, entry).games;
      const row = games.find(({ scenario, run }) =>
        worst.command.includes(` ${run} --scenario ${scenario} --allow-code`),
      );
      const [, ending, side] = /^A (\w+) as (\w+)/.exec(worst.title);
      expect(side === row.species_side).toBe(entry.species === row.species);
      expect(ending).toBe(row.winner === '' ? 'tie' : row.winner === entry.species ? 'win' : 'loss');
      const winner = worst.scenario.species[timelineOf(worst).win?.species]?.name;
      expect(ending).toBe(winner === undefined ? 'tie' : winner === side ? 'win' : 'loss');
    }
  });

  describe.skipIf(!CHROMIUM)('in Chromium', () => {
    const open = useBrowser();

    test('shows any entrant with its games, on a phone', { tags: 'long' }, async () => {
      const { path, play } = league({ ...CLASS, ...LEVELS }, ON_LEVELS);
      await play(['class', 'random']);
      const page = await open(path('out'), PHONE);
      await page.selectOption('#choose-entrant', 'random');
      expect(await page.locator('#player h3').innerText()).toMatch(/^A loss as (east|west) against ann$/);
      await page.getByRole('slider').press('End');
      expect(await page.locator('#turn').innerText()).toMatch(/turn 3 of 3$/);
      expect([await overflowOf(page), await unreadableIn(page)]).toEqual([0, []]);
    });
  });
});
