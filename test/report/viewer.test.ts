import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { runExperiment } from '../../src/index.js';
import { renderPage } from '../../src/report/page.js';
import { gamesToWatch } from '../../src/report/watch/game-list.js';
import { CHROMIUM, DESKTOP, isInView, overflowOf, PHONE, useBrowser } from '../support/browser.js';
import { ROOT, rows, scratch, text } from '../support/files.js';
import { scenarioFor } from '../support/scenarios.js';

async function played(experiment, options = {}) {
  const out = scratch()();
  const input = typeof experiment === 'string' ? `${ROOT}/experiments/${experiment}.yaml` : experiment;
  await runExperiment(input, { out, workers: 1, ...options });
  return out;
}

function finalsOf(row) {
  return Object.keys(row).flatMap((column) => (column.endsWith('_final') ? [row[column]] : []));
}

async function watchToEnd(page, title) {
  await page.getByLabel(`Watch: ${title}`).first().click();
  await page.getByRole('slider').press('End');
  const [run, turn] = /Run (\d+), turn (\d+)/.exec(await page.innerText('#turn')).slice(1);
  return { run, turn, counts: await page.locator('[data-count]').allInnerTexts() };
}

test.each([
  ['ants', { ants: 20_000, beetles: 500 }],
  ['darwin', { rover: 20_000, trap: 20_000 }],
])('the page of a crowded 200×200 board of %s draws it, within 3 MB', async (game, population) => {
  const out = await played({ game, runs: 1, turns: 1, board: { rows: 200, columns: 200, population } });
  expect(text(out, 'report.html').includes('viewBox="0 0 200 200"')).toBe(true);
  expect(statSync(`${out}/report.html`).size).toBeLessThan(3e6);
});

describe.skipIf(!CHROMIUM)('in Chromium', () => {
  const open = useBrowser();

  test.each([true, false])(
    'a saved game runs as it was watched, with scripts: %s',
    { tags: 'long' },
    async (javaScriptEnabled) => {
      const out = await played('darwin-hunter', { runs: 10, set: { turns: 60 } });
      const page = await open(out, { ...PHONE, javaScriptEnabled });
      const run = /Run (\d+)/.exec(await page.innerText('#turn'))[1];
      const [download] = await Promise.all([
        page.waitForEvent('download'),
        page.getByText('Save this game').click(),
      ]);
      const path = scratch({ 'saved.yaml': readFileSync(await download.path()) });
      await runExperiment(path('saved.yaml'), { out: path('again'), workers: 1 });
      const { run: _, ...watched } = rows(out, 'runs.csv')[run - 1];
      expect(rows(path('again/runs.csv'))).toMatchObject([watched]);
      expect(await page.getByRole('button', { name: 'Copy' }).first().isVisible()).toBe(javaScriptEnabled);
      expect(await overflowOf(page)).toBe(0);
    },
  );

  test('under last_turn a fastest win ends on the win, and its command copies alone', {
    tags: 'long',
  }, async () => {
    const board = { population: { ants: 30, beetles: 8 } };
    const out = await played({ game: 'ants', runs: 30, turns: 100, until: 'last_turn', board });
    const page = await open(out, { ...DESKTOP, permissions: ['clipboard-read'] });
    const { run, turn, counts } = await watchToEnd(page, 'Fastest win for beetles');
    expect(rows(out, 'runs.csv')[run - 1]).toMatchObject({ winner: 'beetles', beetles_final: '0' });
    expect(await page.innerText('#outcome')).toBe(`Won by beetles on turn ${turn}.`);
    expect(counts.map((count) => count > 0)).toEqual([false, true]);

    const entry = page.locator('.games li', { hasText: 'Fastest win for beetles' });
    await entry.locator('code').click({ clickCount: 3 });
    expect(await page.evaluate(() => String(getSelection()).trim())).toBe(`formicary replay . ${run}`);
    await entry.getByText('Copy').click();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(`formicary replay . ${run}`);
  });

  test.each([
    ['wolves-regrowth', /grass: 0\s+1[\s\S]*share a square/],
    ['ants-walls', /wall/],
  ])('a stored game of %s ends as its row says, under a legend', { tags: 'long' }, async (name, legend) => {
    const out = await played(name, { runs: 2, set: { turns: 30 } });
    const page = await open(out, PHONE);
    expect(await page.innerText('#player')).toMatch(legend);
    const { run, turn, counts } = await watchToEnd(page, await page.innerText('#player h3'));
    const scenario = /--scenario (\d+)/.exec(await page.innerText('.games'))[1];
    const row = rows(out, 'runs.csv').find((other) => other.scenario === scenario && other.run === run);
    expect([turn, counts]).toEqual([row.turns_played, finalsOf(row)]);
    expect(await overflowOf(page)).toBe(0);
  });

  test('levels come first, say how steady they are, and are watched by name', { tags: 'long' }, async () => {
    const out = await played('ants-levels', { runs: 100, set: { 'board.jitter': 30 } });
    const page = await open(out, PHONE);
    expect(await page.locator('h2').first().innerText()).toBe('Levels');
    const verdicts = [];
    for (const name of new Set(rows(out, 'boards.csv').map(({ board }) => board))) {
      const best = rows(out, 'boards.csv')
        .filter(({ board }) => board === name)
        .sort((a, b) => b.win_rate - a.win_rate)[0];
      const verdict = best.win_rate_low >= 0.9 ? 'steady' : best.win_rate_high < 0.9 ? 'fragile' : 'unclear';
      const row = page.getByRole('row', { name });
      expect(await row.innerText()).toContain(
        `${verdict}: ${best.species}\n${(100 * best.win_rate).toFixed(1)}%`,
      );
      expect(await isInView(row.getByRole('button'))).toBe(true);
      await row.getByRole('button').click();
      expect(await page.innerText('#player h3')).toBe(name);
      verdicts.push(verdict);
    }
    expect(verdicts).toEqual(expect.arrayContaining(['steady', 'fragile']));
  });

  test('any page can carry games, and a large board shows its facings and zooms', async () => {
    const population = { rover: 300, trap: 300 };
    const scenario = await scenarioFor({
      game: 'darwin',
      turns: 5,
      board: { rows: 40, columns: 40, population },
    });
    const games = [1, 2].map((run) => ({ title: `</script> ${run}`, scenario, run }));
    const folder = scratch()();
    const manifest = { name: 'Two games', kind: 'other', hash: '' };
    writeFileSync(`${folder}/report.html`, renderPage(manifest, { subtitle: '', body: gamesToWatch(games) }));
    const page = await open(folder, PHONE);

    const creatures = await page
      .locator('.board path[fill]')
      .evaluateAll((paths) => paths.map((path) => path.getAttribute('d')).join(''));
    const wedges = creatures.split(/M\d+ \d+/).slice(1);
    expect([wedges.length, new Set(wedges).size]).toEqual([600, 4]);
    expect(await watchToEnd(page, '</script> 2')).toMatchObject({ run: '2', turn: '5' });
    await page.getByLabel('Zoom in').check();
    expect((await page.locator('.board').boundingBox()).width).toBe(40 * 16);
    expect(await overflowOf(page)).toBe(0);
  });
});
