import { parseHTML } from 'linkedom';
import { expect, test } from 'vitest';
import { loadExperiment } from '../../src/experiment/load.js';
import { balanceOf, compare, levels, playExperiment, runExperiment, tune } from '../../src/index.js';
import { runLoaded } from '../../src/jobs/run.js';
import { comparisonWording } from '../../src/wording/compare.js';
import { inWords } from '../../src/wording/labels.js';
import { tuneWording } from '../../src/wording/tune.js';
import { formicary } from '../support/cli.js';
import { differences, ROOT, rows, scratch, text } from '../support/files.js';

const dice = (more = '') => `import { defineGame } from 'formicary';
export default defineGame({
  rules: { sides: 6 },
  defaults: { turns: 2 },
  setup: (world) => 1 + world.below(world.rules.sides),
  playTurn() {},
  measures: { high: (world) => world.state > 5, roll: (world) => world.state },
  ${more}
});`;

const SWEEP = 'game: game.ts\nruns: 100\nsweep: { rules.sides: [6, 10, 40] }\n';
const project = (more, experiment = SWEEP) => scratch({ 'game.ts': dice(more), 'e.yaml': experiment });
const run = (path, options) => runExperiment(path('e.yaml'), { out: path('out'), workers: 1, ...options });

function pageIn(folder) {
  const { document } = parseHTML(text(folder, 'report.html').replace(/<script[\s\S]*<\/script>/, ''));
  const all = (selector) => [...document.querySelectorAll(selector)].map(({ textContent }) => textContent);
  const games = all('.games li').map((entry) => /^Watch (.*): run (\d+)/.exec(entry).slice(1));
  return { all, games, words: document.querySelector('main').textContent };
}

test.each([
  ['', '', 'high'],
  ["headline: 'roll'", '', 'roll'],
  ["headline: 'roll'", 'headline: turns_mean', 'turns_mean'],
  ['measures: {}', '', 'turns_mean'],
  ['measures: {}', 'measures: { long: turns_played > 1 }', 'long'],
  ["species: ['a']", '', 'high'],
  ["species: ['a'], winner: () => 'a'", '', undefined],
  ["species: ['a', 'b']", '', undefined],
])('with { %s } and %j, the headline is %s', async (more, setting, measure) => {
  const { headline } = await loadExperiment(project(more, SWEEP + setting)('e.yaml'));
  expect(headline?.measure).toBe(measure);
});

test.each([
  ["headline: 'rol'", '', /game\.ts: the headline `rol` is not a measure.*did you mean `roll`/],
  ['', 'headline: hihg', /e\.yaml, line 4: the headline `hihg` .*did you mean `high`/],
  ['', 'headline: a.win_rate', /`a` is not a species here; there are none/],
  ['', 'headline: win_rate', /`win_rate` is not a measure/],
  ['', 'headline: high@a.txt', /is for loaded boards/],
])('{ %s } with %j is refused', async (more, setting, message) => {
  await expect(loadExperiment(project(more, SWEEP + setting)('e.yaml'))).rejects.toThrow(message);
});

test('a rate leads the terminal, the answer, the first chart, the opening scenario and the games', async () => {
  const path = project();
  const { stdout } = await formicary(['run', 'e.yaml', '--out', 'out', '--workers', 1], { cwd: path() });
  const { all, games, words } = pageIn(path('out'));
  expect(stdout.trim().split('\n')[0]).toBe(all('.headline')[0]);
  expect(stdout).toMatch(/rules\.sides +high +roll/);
  expect(all('.headline')[0]).toMatch(/“high”.* 6\b.* 40\./);
  expect(all('figure h3')[0]).toContain('“high”');
  expect(all('#details h3')).toEqual(['Scenario 2: “sides” is 10', 'Spread of “high”', 'Spread of “roll”']);
  const runs = rows(path('out/runs.csv')).filter(({ scenario }) => scenario === '2');
  expect(games.map(([title, number]) => [title, runs[number - 1].high])).toEqual([
    ['“high” holds', '1'],
    ['“high” does not hold', '0'],
  ]);
  expect(stdout + words).not.toMatch(/\bwin|\bwon\b|undecided|population by|NaN|undefined/i);
  expect(rows(path('out/summary.csv'))).toEqual([]);
});

test('another headline plays no run again, and gives the folder that it would have written', async () => {
  const path = project(undefined, `${SWEEP.replace(' }', ', turns: [1, 2] }')}`);
  await run(path);
  const loaded = await loadExperiment(path('e.yaml'), { set: { headline: 'roll' } });
  const { effort } = await runLoaded(loaded, { out: path('out'), workers: 1 });
  await runLoaded(loaded, { out: path('new'), workers: 1 });
  expect(effort.played).toBe(0);
  expect(differences(path('out'), path('new'))).toEqual([]);

  const { all, games } = pageIn(path('out'));
  const rolls = rows(path('out/runs.csv')).flatMap(({ scenario, roll }) =>
    scenario === '5' ? Number(roll) : [],
  );
  const sorted = rolls.toSorted((a, b) => a - b);
  expect(all('#details h3').slice(0, 2)).toEqual([
    'Scenario 5: “sides” is 40 and the turn limit is 1 turn',
    'Spread of “roll”',
  ]);
  expect(games.map(([, number]) => rolls[number - 1])).toEqual([sorted[49], sorted[0], sorted[99]]);
});

test('a built-in game takes a headline too, on one level, and its folder stays the same', async () => {
  const settings = {
    game: 'ants',
    board: { files: ['corner', 'alone'] },
    inline: { corner: 'B..\n...\n..a', alone: 'a..\n...' },
    sweep: { turns: [1, 50] },
  };
  const options = { out: scratch()(), workers: 1 };
  const plain = await runExperiment(settings, options);
  const results = await runExperiment({ ...settings, headline: 'ants.survival_rate@corner' }, options);
  expect(results.manifest.hash).toBe(plain.manifest.hash);
  expect((await balanceOf(results)).extremes).toMatchObject({
    lowest: { scenario: 2, value: 0 },
    highest: { scenario: 1, value: 1 },
  });
  expect(pageIn(options.out).all('.headline')[0]).toMatch(/ants\.survival_rate@corner.* 100% to 0% /);
  expect((await results.measures()).map(({ measure }) => measure)).toEqual(['turns_played', 'turns_played']);
});

test('wins are shown beside a headline only if some game is won, and a forgotten board is pointed out', async () => {
  const two = "species: ['a', 'b'], headline: 'roll'";
  const [never, sometimes] = [two, `${two}, winner: (world) => (world.state > 3 ? 'a' : null)`].map((more) =>
    project(more),
  );
  for (const path of [never, sometimes]) await run(path);
  expect(pageIn(never('out')).words).not.toContain('Win rate');
  expect(pageIn(never('out')).words).toContain('No game ever had a creature');
  expect(pageIn(sometimes('out')).words).toContain('Win rate');
  expect(pageIn(sometimes('out')).words).not.toContain('No game ever had a creature');
});

test('compare and tune take a game without species, and say nothing of winners', async () => {
  const path = project("headline: 'roll'");
  const sideOf = (sides) => run(path, { out: path(`d${sides}`), set: { sweep: null, 'rules.sides': sides } });
  await Promise.all([6, 20].map(sideOf));
  const comparison = await compare(path('d6'), path('d20'), { out: path('compared'), workers: 1 });
  expect(comparison.headline.measure).toBe('roll');
  const tuned = await tune(path('e.yaml'), {
    targets: { high: 0.5 },
    tolerance: 0.1,
    out: path('tuned'),
    workers: 1,
  });
  expect(tuned.candidates[0]).toMatchObject({ scenario: 2, verdict: 'reaches' });
  expect(
    JSON.stringify([comparisonWording(comparison), tuneWording(tuned, inWords({ game: {} }))]),
  ).not.toMatch(/winner|undecided/);
  const campaign = { by: 'roll', from: 2, to: 4, count: 2, set: { sweep: null }, out: path('levels') };
  await expect(levels(path('e.yaml'), campaign)).rejects.toThrow('deals none');
  expect((await playExperiment(path('tuned/tuned.yaml'), { workers: 1, runs: 2 })).headline).toBe('roll');
});

// On a square board, a fire crosses half the time at the threshold.
test('percolation has its published threshold', { tags: 'long' }, async () => {
  const set = { 'sweep.rules.density': [0.5827, 0.5927, 0.6027], 'board.rows': 40, 'board.columns': 40 };
  const { measures } = await playExperiment(`${ROOT}/experiments/percolation.yaml`, { set, runs: 700 });
  const [below, at, above] = measures.filter(({ measure }) => measure === 'spans');
  expect([below.high < 0.5, at.low < 0.5 && at.high > 0.5, above.low > 0.5]).toEqual([true, true, true]);
});

test("in Schelling's model, wanting 30% alike gives about 75%", async () => {
  const set = { 'sweep.rules.wanted': [0.3] };
  const { measures, series } = await playExperiment(`${ROOT}/experiments/schelling.yaml`, { set, runs: 12 });
  expect(series[0].mean).toBeCloseTo(0.5, 1);
  expect(Math.abs(measures.at(-1).mean - 0.75)).toBeLessThan(0.015);
});
