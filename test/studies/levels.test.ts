import { describe, expect, test } from 'vitest';
import { checkExpectations, levels, playExperiment, runExperiment, writeReport } from '../../src/index.js';
import { checkBatch } from '../../src/queue/check-batch.js';
import { batchOf } from '../../src/runner/batch.js';
import { playBatch } from '../../src/runner/play-batch.js';
import { readGoal } from '../../src/studies/levels/goal.js';
import { search } from '../../src/studies/levels/search.js';
import { formicary } from '../support/cli.js';
import { rows, scratch, text } from '../support/files.js';
import { inFits } from '../support/interrupt.js';
import { experimentFor } from '../support/scenarios.js';

const ANTS = {
  game: 'ants',
  turns: 100,
  board: { rows: 7, columns: 7, population: { ants: 14, beetles: 3 } },
  rules: { beetle_starve_after: 4 },
};
const CAMPAIGN = { by: 'ants.win_rate', from: 0.8, to: 0.2, count: 3, tolerance: 0.1, workers: 1 };

const boardsOf = ({ folder, levels }) => levels.map(({ file }) => text(folder, file));

/** Every board that one move of one creature makes of this one. */
function everyMove(board) {
  const width = board.indexOf('\n') + 1;
  return [...board].flatMap((letter, from) =>
    [-width, 1, width, -1]
      .filter((step) => /[aB]/.test(letter) && board[from + step] === '.')
      .map((step) =>
        [...board]
          .with(from, '.')
          .with(from + step, letter)
          .join(''),
      ),
  );
}

function onBoards(experiment, boards, more) {
  const inline = Object.fromEntries(boards.map((board, index) => [`board-${index}`, board]));
  return playExperiment(
    { ...experiment, board: { files: Object.keys(inline) }, inline, ...more },
    { workers: 1 },
  );
}

test('a campaign steps as asked, and its values are those of playing every one-square move', async () => {
  const where = '15 <= turns_played <= 60';
  const campaign = await levels(ANTS, { ...CAMPAIGN, where, out: scratch()('out') });
  expect(campaign).toMatchObject({ reached: true, jitter: 1, targets: [0.8, 0.5, 0.2] });
  const boards = boardsOf(campaign);
  for (const [index, { value, low, high, target }] of campaign.levels.entries()) {
    const { summary } = await onBoards(ANTS, everyMove(boards[index]));
    const truth = summary[0].win_rate.value;
    // An interval's whole width is four standard errors.
    expect(Math.abs(value - truth)).toBeLessThan(high - low);
    expect(Math.abs(truth - target)).toBeLessThan(0.1);
    const other = boards[(index + 1) % 3];
    expect([...boards[index]].filter((letter, at) => letter !== other[at]).length).toBeGreaterThan(10);
  }
  const asDrawn = await onBoards(ANTS, boards, { measures: { fits: where } });
  expect(asDrawn.measures[1]).toMatchObject({ measure: 'fits', runs: 3, mean: 1 });

  const replayed = await runExperiment(`${campaign.folder}/levels.yaml`, {
    out: scratch()('out'),
    workers: 1,
  });
  expect(await checkExpectations(replayed)).toMatchObject({ holds: true, checks: 3 });
  expect(rows(campaign.folder, 'levels.csv').map(({ file, value, low }) => [file, value, low])).toEqual(
    rows(replayed.folder, 'boards.csv')
      .filter(({ species }) => species === 'ants')
      .map(({ board, win_rate, win_rate_low }) => [board, win_rate, win_rate_low]),
  );
});

test('it gives the same bytes after any stop, on other workers and another engine', async () => {
  const path = scratch();
  const campaign = { ...CAMPAIGN, generations: 2 };
  await levels(ANTS, { ...campaign, out: path('whole') });
  await inFits(
    (options) => levels(ANTS, { ...campaign, ...options, workers: 2, engine: 'typed', out: path('fits') }),
    3,
  );
  // The manifest has the checksum of every other file.
  for (const name of ['manifest.json', 'report.html'])
    expect(text(path('fits', name))).toBe(text(path('whole', name)));
});

test("a queue's worker accepts the search's batches", async () => {
  const experiment = await experimentFor(ANTS);
  const play = async ({ task }) => {
    const sent = JSON.parse(JSON.stringify(batchOf(task(0))));
    return [playBatch(checkBatch(sent, { allowCode: false })).tally];
  };
  const goal = readGoal(experiment, { ...CAMPAIGN, where: 'ants_low < 9', generations: 1 });
  expect((await search({ play }, experiment, goal)).chosen).toHaveLength(3);
});

test('a step that cannot be reached gets the nearest board, and the command exits with 3', async () => {
  const path = scratch({ 'e.json': JSON.stringify(ANTS) });
  const options =
    '--by turns_mean --from 20 --to 500 --count 2 --set board.jitter=0 --generations 3 --workers 1';
  const run = (...more) =>
    formicary(['levels', path('e.json'), ...options.split(' '), '--out', path('out'), ...more]);
  const { code, stdout } = await run();
  expect(code).toBe(3);
  expect(stdout).toMatch(/level 2\b.*no board.*--tolerance/);
  expect(JSON.parse((await run('--json')).stdout)).toMatchObject({
    runs_played: 0,
    tolerance: 15,
    confirming_runs: 1,
    levels: [{ verdict: 'reached' }, { verdict: 'missed', value: 100, low: 100 }],
  });
});

test.each([
  ['fails where', ANTS, { where: 'turns_played > 100' }],
  ['too alike', { ...ANTS, board: { rows: 1, columns: 2, population: { ants: 1, beetles: 1 } } }, {}],
  ['too close to call', { ...ANTS, turns: 0 }, { by: 'ants.win_share' }],
])('a level can be "%s"', async (verdict, experiment, changes) => {
  const campaign = await levels(experiment, {
    ...CAMPAIGN,
    generations: 1,
    ...changes,
    out: scratch()('out'),
  });
  expect(campaign.reached).toBe(false);
  expect(campaign.levels.map((level) => level.verdict)).toContain(verdict);
  expect(boardsOf(campaign)).not.toContain('');
});

describe("a user's game", () => {
  /** Its one turn tosses a coin. `chance` is the text of the mice's chance of winning. */
  const gameWith = (chance) =>
    scratch({
      'game.js': `export default { species: ['cats', 'mice'], terrain: { '#': 'wall' }, defaults: { rows: 4, columns: 9, turns: 1 },
        playTurn(world) { world.each(world.chance(${chance}) ? 'cats' : 'mice', (loser) => world.remove(loser)); } };`,
    })('game.js');
  const board = { population: { cats: 3, mice: 1 }, zones: { cats: 'top' }, terrain: { wall: 4 } };
  const BY_COLUMN = "world.column(world.all('mice')[0].square) / 8";
  const options = { ...CAMPAIGN, by: 'mice.win_rate', from: 0.25, to: 0.75, generations: 3 };

  test('is measured under its own chance, keeps its zones and terrain, and can be watched', async () => {
    const campaign = await levels(
      { game: gameWith(BY_COLUMN), board },
      { ...options, out: scratch()('out') },
    );
    expect(campaign).toMatchObject({ reached: true, jitter: 0 });
    const boards = boardsOf(campaign);
    expect(boards.map((drawn) => drawn.indexOf('m') % 10)).toEqual([2, 4, 6]);
    for (const drawn of boards) {
      expect([drawn.slice(0, 20).match(/c/g).length, drawn.match(/#/g).length]).toEqual([3, 4]);
    }
    expect(text(await writeReport(campaign.folder)).match(/aria-label="Watch: Level \d"/g)).toHaveLength(3);
    const { expectations } = await playExperiment(`${campaign.folder}/levels.yaml`, { workers: 1 });
    expect(expectations).toMatchObject({ holds: true, checks: 3 });
  });

  test('must meet --where in most runs', async () => {
    const where = 'winner == "mice"';
    const campaign = await levels(
      { game: gameWith(BY_COLUMN), board },
      { ...options, where, out: scratch()('out') },
    );
    expect(campaign.levels.map(({ verdict }) => verdict === 'reached')).toEqual([false, false, true]);
  });

  test('gets jitter if its trial runs show no chance', async () => {
    const campaign = await levels(
      { game: gameWith('1'), board },
      { ...options, generations: 1, out: scratch()('out') },
    );
    expect(campaign.jitter).toBe(1);
  });

  test('whose boards are all alike is not flattered by the luckiest of them', { tags: 'long' }, async () => {
    const settings = { ...options, from: 0.61, to: 0.61, count: 20, out: scratch()('out') };
    const campaign = await levels({ game: gameWith('0.5'), board }, settings);
    expect(campaign.levels.filter(({ verdict }) => verdict === 'reached')).toEqual([]);
    const mean = campaign.levels.reduce((sum, { value }) => sum + value, 0) / 20;
    expect(Math.abs(mean - 0.5)).toBeLessThan((3 * 0.5) / Math.sqrt(20 * campaign.confirming_runs));
  });
});

test('Darwin levels play again with their species', async () => {
  const darwin = {
    game: 'darwin',
    turns: 30,
    species: { spinner: 'spin' },
    inline: { spin: 'infect\nleft\ngo 0\n' },
    board: { rows: 5, columns: 5, population: { rover: 3, spinner: 3 } },
  };
  const campaign = await levels(darwin, { ...CAMPAIGN, by: 'rover.lead_rate', out: scratch()('out') });
  expect(campaign).toMatchObject({ reached: true, jitter: 0 });
  const { expectations } = await playExperiment(`${campaign.folder}/levels.yaml`, { workers: 1 });
  expect(expectations).toMatchObject({ holds: true, checks: 3 });
});

test.each([
  [
    { by: 'ants.win_shar' },
    {},
    '--by: `win_shar` is not a measure with an interval; did you mean `win_share`?',
  ],
  [{ from: 90 }, {}, '--from: win_rate is a fraction'],
  [{ count: 1 }, {}, 'one level cannot step'],
  [{ count: 101 }, {}, 'limit of 100'],
  [{ tolerance: 0 }, {}, 'the least is 0.002'],
  [{ where: 'turn_played > 3' }, {}, '--where names `turn_played`'],
  [{ where: 'turns_played' }, {}, 'must be a condition'],
  [{}, { sweep: { turns: [1, 2] } }, 'has a sweep'],
  [{}, { board: { files: 'a' }, inline: { a: 'a.B\n' } }, 'loads its own'],
])('%j is refused before play', async (settings, changes, problem) => {
  await expect(
    levels({ ...ANTS, ...changes }, { ...CAMPAIGN, ...settings, out: scratch()('out') }),
  ).rejects.toThrow(problem);
});
