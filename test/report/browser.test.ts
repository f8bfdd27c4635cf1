import { cpSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { compare, runExperiment, tournament, tune, writeReport } from '../../src/index.js';
import { CHROMIUM, overflowOf, useBrowser } from '../support/browser.js';
import { ROOT, rows, scratch, sharedFolders } from '../support/files.js';

const ANTS = {
  game: 'ants',
  runs: 200,
  turns: 100,
  board: { population: { ants: 30 } },
  sweep: { 'board.population.beetles': [2, 5, 8], 'rules.beetle_starve_after': [4, 5] },
};
const DARWIN = {
  game: 'darwin',
  runs: 100,
  turns: 120,
  board: { rows: 8, columns: 9, population: { rover: 4, food: 3 } },
  sweep: { 'board.population.trap': [2, 4, 6] },
};

describe.skipIf(!CHROMIUM)('in Chromium, with no network', () => {
  const open = useBrowser();
  const at = sharedFolders({
    ants: (out) => runExperiment(ANTS, { out }),
    darwin: (out) => runExperiment(DARWIN, { out }),
  });

  test.each([ANTS, DARWIN])(
    'a chosen $game scenario has games that step to their rows in runs.csv',
    { tags: 'long' },
    async (experiment) => {
      const out = await at(experiment.game);
      const page = await open(out);
      await page.locator('#overview a[href="#scenario-3"]').last().click();
      await page.getByRole('heading', { name: /^Scenario 3:/ }).waitFor();

      const runs = rows(out, 'runs.csv').filter(({ scenario }) => scenario === '3');
      const games = await page.locator('.games li').all();
      expect(games.length).toBeGreaterThanOrEqual(4);
      for (const game of games) {
        const [, title, run] = /Watch (.*): [\s\S]*replay \. (\d+) --scenario 3/.exec(await game.innerText());
        const row = runs[run - 1];
        const rivals = runs
          .filter(({ winner }) => title === `Fastest win for ${winner}`)
          .map(({ turns_played }) => turns_played);
        if (rivals.length > 0) expect(Number(row.turns_played)).toBe(Math.min(...rivals));
        await game.getByRole('button', { name: 'Watch' }).click();
        await page.getByLabel('Step forward').focus();
        for (let turn = 0; turn <= row.turns_played; turn++) await page.keyboard.press('Enter');
        expect(await page.innerText('#turn')).toBe(
          `Run ${run}, turn ${row.turns_played} of ${row.turns_played}`,
        );
        const finals = Object.keys(row)
          .filter((column) => column.endsWith('_final'))
          .map((column) => row[column]);
        expect(await page.locator('[data-count]').allInnerTexts()).toEqual(finals);
      }
    },
  );

  test('the player plays, pauses and slides', { tags: 'long' }, async () => {
    const out = scratch()();
    await runExperiment({ ...ANTS, sweep: { 'board.population.beetles': [5] } }, { out });
    const page = await open(out);
    const start = await page.innerHTML('#frame');
    await page.getByRole('button', { name: 'Play' }).click();
    await page.getByText(/turn [1-9]\d* of/).waitFor();
    await page.getByRole('button', { name: 'Pause' }).click();
    expect(await page.innerHTML('#frame')).not.toBe(start);
    await page.getByRole('slider').press('Home');
    expect(await page.innerHTML('#frame')).toBe(start);
  });

  test('the selectors choose a scenario, and the table sorts', async () => {
    const out = await at('ants');
    const page = await open(out);
    await page.getByLabel(/^Starting number of beetles/).selectOption('8');
    await page.getByLabel(/^Beetle starvation time/).selectOption({ label: '5' });
    expect(await page.innerText('#details h3')).toMatch(/^Scenario 6:/);

    await page.getByRole('button', { name: 'Win rate' }).click();
    await page.keyboard.press('Enter');
    const best = rows(out, 'summary.csv').sort((a, b) => b.win_rate - a.win_rate)[0];
    expect(await page.innerText('#summary tbody tr')).toMatch(
      new RegExp(`^${best.scenario}\\s+${best.species}`),
    );
  });

  test('a folder of levels shows each outcome, and any of them can be watched', {
    tags: 'long',
  }, async () => {
    const out = scratch()();
    cpSync(`${ROOT}/results/example`, out, { recursive: true });
    await writeReport(out);
    const page = await open(out, {
      viewport: { width: 360, height: 700 },
      colorScheme: 'dark',
    });
    for (const { board, winner, run, turns_played } of rows(ROOT, 'results/example/runs.csv')) {
      const row = page.getByRole('row', { name: board });
      expect(await row.innerText()).toContain(winner);
      await row.getByRole('button').click();
      expect(await page.innerText('#turn')).toBe(`Run ${run}, turn 0 of ${turns_played}`);
    }
    expect(await overflowOf(page)).toBe(0);
  });

  test('the first view needs no script', async () => {
    const out = await at('darwin');
    const page = await open(out, { javaScriptEnabled: false });
    expect(await page.locator('svg[aria-label]:visible').count()).toBe(6);
    expect(await page.getByRole('button', { name: 'Play' }).count()).toBe(0);
  });

  test('names and seeds stay text', async () => {
    const name = '</script><img src=x onerror=alert(1)>"\'$&';
    const file = '<img src=x onerror=alert(2)>.txt';
    const path = scratch({
      [file]: '1 3 3 2 x 0 0 e f 0 1 n 1 1',
      'x.txt': 'infect\ngo 0',
      '<b>.txt': 'left\ngo 0',
    });
    const experiment = {
      game: 'darwin',
      seed: name,
      letters: { [name]: 'x' },
      board: { files: file },
      sweep: { [`species.${name}`]: ['x.txt', '<b>.txt'] },
    };
    writeFileSync(path('<i>.json'), JSON.stringify(experiment));
    await runExperiment(path('<i>.json'), { out: path('out') });
    const page = await open(path('out'));
    expect(await page.locator('img, i').count()).toBe(0);
    expect(await page.innerText('h1')).toBe('<i>');
    expect(await page.innerText('#census')).toContain(name);
    expect(await page.innerText('#levels')).toContain(file);
  });

  test('each study has a page with its chart, which fits a phone', { tags: 'long' }, async () => {
    const path = scratch();
    await runExperiment({ ...ANTS, turns: 50 }, { out: path('b') });
    await compare(await at('ants'), path('b'), { out: path('compare') });
    await tune(ANTS, { targets: { 'ants.win_share': 0.5 }, runs: 500, out: path('tune') });
    await tournament(['rover', 'trap', 'food'], { runs: 10, out: path('tournament') });
    for (const [study, chart] of Object.entries({
      compare:
        'Share of wins for ants: B − A, in points against Starting number of beetles and Beetle starvation time',
      tune: 'Share of wins for ants',
      tournament: 'Score',
    })) {
      const page = await open(path(study), { viewport: { width: 360, height: 700 } });
      expect(await page.locator(`svg[aria-label="${chart}"]:visible`).count()).toBe(1);
      expect(await overflowOf(page)).toBe(0);
    }
  });
});
