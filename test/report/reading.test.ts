// The jobs that a page's readers have, on a phone and on a desktop.
import { describe, expect, test } from 'vitest';
import { compare, runExperiment, tournament, tune } from '../../src/index.js';
import {
  CHROMIUM,
  DESKTOP,
  isInView,
  overflowOf,
  PHONE,
  unreadableIn,
  useBrowser,
} from '../support/browser.js';
import { ROOT, rows, scratch, sharedFolders, text } from '../support/files.js';

const ANTS = { game: 'ants', runs: 100, turns: 100, board: { population: { ants: 30, beetles: 5 } } };
const BEETLES = { ...ANTS, sweep: { 'board.population.beetles': { from: 1, to: 10 } } };
const RUNS = {
  line: { ...BEETLES, measures: { comeback: 'winner == "ants" and ants_low <= 3' } },
  hungrier: { ...BEETLES, rules: { beetle_starve_after: 4 } },
  together: {
    ...ANTS,
    until: 'last_turn',
    sweep: { together: { 'board.rows': [8, 12], 'board.columns': [8, 12] } },
  },
  three: {
    game: 'darwin',
    runs: 20,
    turns: 60,
    board: { rows: 8, columns: 8, population: { food: 4 } },
    sweep: { 'board.population.rover': [1, 2, 6], 'board.population.trap': [1, 8] },
  },
  sample: {
    ...ANTS,
    runs: 4,
    sample: 40,
    sweep: { 'board.population.ants': { from: 10, to: 50 }, 'board.rows': { from: 8, to: 14 } },
  },
  large: {
    ...ANTS,
    runs: 4,
    turns: 200,
    sweep: { 'board.population.ants': { from: 11, to: 60 }, 'board.population.beetles': { from: 1, to: 16 } },
  },
};
const STUDENTS = [
  '王伟',
  '王芳',
  'محمد',
  'Щукина_Юлия',
  'WWWilliam_WMW',
  ...Array.from({ length: 27 }, (_, n) => `student${n}`),
];
const MOVES = ['hop', 'left', 'right', 'infect'];

function programOf(n) {
  const [a, b, c] = [n % 4, (n >> 2) % 4, n >> 4].map((index) => MOVES[index]);
  return `if_enemy 7\nif_empty 4\n${b}\ngo 0\n${a}\n${c}\ngo 0\ninfect\ngo 0\n`;
}

describe.skipIf(!CHROMIUM)('in Chromium', () => {
  const open = useBrowser();
  const at = sharedFolders({
    ...Object.fromEntries(
      Object.entries(RUNS).map(([name, experiment]) => [name, (out) => runExperiment(experiment, { out })]),
    ),
    compare: async (out) => compare(await at('line'), await at('hungrier'), { out }),
    tune: (out) => tune(RUNS.hungrier, { targets: { 'ants.win_share': 0.45 }, runs: 500, out }),
    class(out) {
      const files = STUDENTS.map((name, n) => ({
        name: `${name}_darwin_assignment3.txt`,
        text: programOf(n),
      }));
      return tournament(files, { runs: 2, rows: 6, columns: 6, population: 4, turns: 40, out });
    },
  });

  async function expectReadable(name, device) {
    const page = await open(await at(name), device);
    expect(await page.locator('svg[aria-label]:visible').count()).toBeGreaterThan(0);
    expect(await unreadableIn(page)).toEqual([]);
    expect(await overflowOf(page)).toBe(0);
    for (const table of await page.locator('table:visible').all()) {
      expect(await isInView(table.locator('tbody td').first())).toBe(true);
    }
  }

  test("a sweep's page can be read on a phone", { tags: 'long' }, () => expectReadable('line', PHONE));

  describe.each([
    ['a phone', PHONE],
    ['a phone, with scripts off', { ...PHONE, javaScriptEnabled: false }],
    ['a desktop', DESKTOP],
    ['a desktop, with scripts off', { ...DESKTOP, javaScriptEnabled: false }],
  ])('on %s', { tags: 'long' }, (_, device) => {
    test.each(['line', 'together', 'three', 'sample', 'large', 'compare', 'tune', 'class'])(
      'the page of %s can be read',
      (name) => expectReadable(name, device),
    );
  });

  test('a wide table shows that it scrolls until it has, and its labels stay', { tags: 'long' }, async () => {
    const page = await open(await at('line'), { ...PHONE, javaScriptEnabled: false });
    const box = page.locator('#summary .scrolling');
    // The arrow is drawn at the top right corner.
    const arrowIsDrawn = async () => {
      await box.scrollIntoViewIfNeeded();
      const { x, y, width } = await box.boundingBox();
      const corner = (offset) =>
        page.screenshot({ clip: { x: x + width + offset, y: y + 4, width: 10, height: 24 } });
      return !(await corner(-11)).equals(await corner(1));
    };
    expect(await arrowIsDrawn()).toBe(true);
    await box.evaluate((element) => element.scrollTo(9999, 0));
    expect(await arrowIsDrawn()).toBe(false);
    expect(await isInView(box.locator('tbody th').first())).toBe(true);
  });

  test.each([PHONE, DESKTOP])(
    'a student finds their rank, and watches their best and worst matchups (%#)',
    { tags: 'long' },
    async (device) => {
      const page = await open(await at('class'), device);
      const { species, rank } = rows(await at('class'), 'standings.csv').findLast(({ score }) => score > 0);
      await page.getByLabel('Entrant').selectOption(species);
      await page.reload();
      expect(await page.innerText('#entrant-summary')).toMatch(
        new RegExp(`^${species}\\s+Rank ${rank} of 32`),
      );

      const scores = rows(await at('class'), 'pairings.csv').flatMap((row) =>
        row.species === species ? Number(row.score) : row.opponent === species ? 1 - row.score : [],
      );
      const shown = await page.locator('#matchups tbody td:nth-child(2)').allInnerTexts();
      expect(shown.map(Number.parseFloat)).toEqual(scores.sort((a, b) => b - a).map((score) => 100 * score));

      const runs = rows(await at('class'), 'runs.csv');
      const games = await page.locator('.games li').all();
      expect(games).toHaveLength(2);
      for (const game of games) {
        const [, run, scenario] = /replay \. (\d+) --scenario (\d+)/.exec(await game.innerText());
        const row = runs.find((other) => other.run === run && other.scenario === scenario);
        await game.getByRole('button', { name: 'Watch' }).click();
        const title = { [species]: 'A win', '': 'A tie' }[row.winner] ?? 'A loss';
        expect(await page.innerText('#player h3')).toContain(title);
        expect(await page.innerText('#outcome')).toContain(row.winner ? `Won by ${row.winner}` : 'A tie');
        await page.getByRole('slider').press('End');
        expect(await page.innerText('#census')).toMatch(
          new RegExp(`${row.species}\\s+${row.species_final}\\s+${row.opponent}\\s+${row.opponent_final}`),
        );
      }
    },
  );

  test("the class's grid tells everyone apart, and each tooltip is from its row's side", {
    tags: 'long',
  }, async () => {
    const page = await open(await at('class'), { ...PHONE, javaScriptEnabled: false });
    const labels = await page.locator('.grid tbody a').allInnerTexts();
    expect(new Set(labels).size).toBe(32);
    expect(labels.join()).not.toContain('assign');
    const names = rows(await at('class'), 'standings.csv').map(({ species }) => species);
    const cells = await page
      .locator('.heat')
      .evaluateAll((all) =>
        all.map((cell) => [cell.closest('tr').sectionRowIndex, cell.title, cell.textContent]),
      );
    expect(cells).toHaveLength(32 * 31);
    for (const [row, title, score] of cells) {
      const [, name, told] = /^(.*) scores ([\d.]+)%/.exec(title);
      expect([name, Math.round(told)]).toEqual([names[row], Number(score)]);
    }
  });

  test("tune's page draws every scenario, and plays the winner as its tuned.yaml does", async () => {
    const page = await open(await at('tune'), PHONE);
    expect(
      await page.locator('svg[aria-label*="against Starting number of beetles"]:visible circle').count(),
    ).toBe(10);
    const tuned = scratch()();
    await runExperiment(`${await at('tune')}/tuned.yaml`, { out: tuned, workers: 1 });
    const [, run] = /replay tuned.yaml (\d+)/.exec(await page.innerText('.games'));
    const { ants_final, beetles_final, turns_played } = rows(tuned, 'runs.csv')[run - 1];
    await page.getByRole('slider').press('End');
    expect(await page.innerText('#turn')).toContain(`turn ${turns_played} of`);
    expect(await page.locator('[data-count]').allInnerTexts()).toEqual([ants_final, beetles_final]);
  });

  test('a comparison draws the difference in every scenario against the swept key', {
    tags: 'long',
  }, async () => {
    const page = await open(await at('compare'), { ...DESKTOP, javaScriptEnabled: false });
    const dots = await page
      .locator('figure', { hasText: 'Share of wins for ants' })
      .locator('.for-wide circle')
      .evaluateAll((all) => all.map((dot) => [dot.textContent, dot.getAttribute('fill') !== 'var(--paper)']));
    const compared = rows(await at('compare'), 'comparison.csv').filter(
      (row) => row.species === 'ants' && row.measure === 'win_share',
    );
    expect(dots).toEqual(
      compared.map(({ scenario, difference, significant }) => [
        expect.stringMatching(`beetles = ${scenario}\n.*: \\+${(100 * difference).toFixed(1)}`),
        significant === 'true',
      ]),
    );
  });

  test('a comparison names a changed species file, with its changed lines', async () => {
    const experiment =
      'game: darwin\nruns: 4\nturns: 20\nspecies: { mine: mine.txt }\nboard: { rows: 6, columns: 6, population: { mine: 3, trap: 3 } }';
    const path = scratch({
      'old/game.yaml': experiment,
      'old/mine.txt': programOf(0),
      'new/game.yaml': experiment,
      'new/mine.txt': programOf(0).replace('infect', 'left'),
    });
    await compare(path('old/game.yaml'), path('new/game.yaml'), { out: path('out'), workers: 1 });
    const page = await open(path('out'), PHONE);
    expect(await page.innerText('header')).toMatch(/old\/game.yaml.*new\/game.yaml/);
    expect(await page.innerText('main')).toMatch(/mine.txt differ in 2 lines.\s+− A 7: infect\n\+ B 7: left/);
    expect(await unreadableIn(page)).toEqual([]);
  });

  test("the address keeps the scenario, and the heat map's species", { tags: 'long' }, async () => {
    const page = await open(await at('three'), PHONE);
    await page.getByLabel(/^Starting number of rover/).selectOption({ label: '6' });
    await page.getByLabel(/^Starting number of trap/).selectOption({ label: '8' });
    await page.locator('#metric').selectOption('trap.win_share');
    await page.reload();
    expect(await page.innerText('#details h3')).toMatch(/^Scenario 6:/);
    const traps = rows(await at('three'), 'summary.csv').filter(({ species }) => species === 'trap');
    expect(await page.locator('#overview [aria-label=text] text').allTextContents()).toEqual(
      traps.map(({ win_share }) => (win_share ? String(Math.round(100 * win_share)) : '–')),
    );
    await page.locator('#overview a[href="#scenario-2"]').click();
    await page.waitForURL(/#scenario-2&show=trap.win_share$/);
  });

  test("the sweep's chart and a scenario's details show a user's measure, and the median length", {
    tags: 'long',
  }, async () => {
    const page = await open(await at('line'), DESKTOP);
    const { mean } = rows(await at('line'), 'measures.csv').find(
      (row) => row.scenario === '4' && row.measure === 'comeback',
    );
    const lengths = rows(await at('line'), 'runs.csv').flatMap((row) =>
      row.scenario === '4' ? Number(row.turns_played) : [],
    );
    const median = lengths.sort((a, b) => a - b)[49];
    const point = page.locator('#overview a[href="#scenario-4"]');
    await page.locator('#metric').selectOption('comeback');
    expect(await point.textContent()).toContain(`comeback: ${(100 * mean).toFixed(1)}%`);
    await page.locator('#metric').selectOption('turns_played');
    expect(await point.textContent()).toContain(
      `${median} turns (middle half ${lengths[24]}–${lengths[74]})`,
    );
    await point.click();
    await page.getByRole('heading', { name: /^Scenario 4:/ }).waitFor();
    expect(await page.innerText('#details table')).toContain(`${(100 * mean).toFixed(1)}%`);
    expect(await page.innerText('#details')).toContain(`median game lasts ${median} turns`);
  });

  test('a large sweep marks the cells that have charts, and shows more rows in place', {
    tags: 'long',
  }, async () => {
    const page = await open(await at('large'), DESKTOP);
    const bare = page.locator('#overview a', { hasText: 'no charts' });
    expect((await bare.count()) + (await page.locator('#overview circle').count())).toBe(800);
    await bare.first().click();
    await page.getByText('To stay small, this page has charts and games for').waitFor();
    expect(await page.innerText('#details')).toMatch(/Game length, in turns: a median of \d+/);

    const box = page.locator('#summary .scrolling');
    await box.evaluate((element) => element.scrollTo(0, 5000));
    await page.getByRole('button', { name: 'Show more' }).click();
    expect(
      await box.evaluate((element) => [element.scrollTop, element.querySelectorAll('tbody tr').length]),
    ).toEqual([5000, 1200]);
  });
});

test('the script and the style sheet use nothing that Safari 15.4 cannot parse', () => {
  // A library may try a lookbehind, and do without.
  const lookbehinds = text(ROOT, 'dist/assets/report.js').match(/.{0,30}\(\?<[=!]/g) ?? [];
  expect(lookbehinds.filter((code) => !code.includes('try{'))).toEqual([]);
  expect(
    text(ROOT, 'dist/assets/report.css').match(/color-mix|light-dark|:has\(|@container|subgrid|&/g),
  ).toBeNull();
});
