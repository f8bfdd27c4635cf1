// Nothing is cut, on a phone or on paper.
import { writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { runExperiment } from '../../src/index.js';
import { forEveryWidth } from '../../src/report/charts/canvas.js';
import { intervalsChart } from '../../src/report/charts/intervals-chart.js';
import { lineChart } from '../../src/report/charts/line-chart.js';
import { table } from '../../src/report/components.js';
import { renderPage } from '../../src/report/page.js';
import { headToHead } from '../../src/report/tournament/head-to-head.js';
import { CHROMIUM, overflowOf, PHONE, unreadableIn, useBrowser } from '../support/browser.js';
import { scratch } from '../support/files.js';

/** The width of A4, within margins of 1 cm. */
const PAPER = { viewport: { width: 718, height: 1000 } };
const EVEN = { value: 0.5, low: 0.4, high: 0.6 };

const numbers = (count) => [...Array(count).keys()];
const wideTable = (columns) =>
  table([
    ['Row', ...numbers(columns).map((column) => `Measure ${column}`)],
    ['The only row', ...numbers(columns).map((column) => `${17 + column}.88`)],
  ]);

function classGrid(size) {
  const entries = numbers(size).map((place) => ({ species: `student${place}`, rank: place + 1 }));
  const matchups = entries.map(() =>
    entries.map(({ species }) => ({ opponent: species, score: { ...EVEN, value: 1 } })),
  );
  return headToHead(entries, matchups, ['species', 'species']);
}

describe.skipIf(!CHROMIUM)('in Chromium', () => {
  const open = useBrowser();

  function openWith(body, device) {
    const folder = scratch()();
    const manifest = { name: 'A page', kind: 'other', hash: '' };
    writeFileSync(`${folder}/report.html`, renderPage(manifest, { subtitle: '', body }));
    return open(folder, device);
  }

  /** The lines of each label in the chart. */
  function labelsIn(page) {
    return page
      .locator('svg[aria-label]:visible text')
      .evaluateAll((all) =>
        all.map((label) => [...label.childNodes].map((line) => line.textContent).join(' ')),
      );
  }

  test.each([
    // Each fits beside the chart, but the longest prefix and the longest label together do not.
    [{ 'Scenario 7:': '15, 10, 4', 'Scenario 1234:': '5, 1' }],
    [
      {
        'Scenario 7:': '15 ants, 10 beetles, beetles starve after 4 turns and breed every 10 turns',
        'Scenario 8:': '5',
      },
    ],
  ])("a phone cuts no finalist's settings (%#)", async (labels) => {
    const rows = Object.entries(labels).map(([prefix, label]) => ({ ...EVEN, prefix, label, colour: 'red' }));
    const page = await openWith(intervalsChart(rows, { label: 'Share' }, []), PHONE);
    expect(await labelsIn(page)).toEqual(
      expect.arrayContaining(rows.map((row) => `${row.prefix} ${row.label}`)),
    );
    expect(await unreadableIn(page)).toEqual([]);
  });

  test('a phone wraps the values of keys that are swept together', async () => {
    const values = ['random & random', 'mcts:30 & mcts:30'];
    const lines = [{ colour: 'red', points: values.map((title) => ({ ...EVEN, title })) }];
    const chart = { setting: { key: 'players', values }, lines, figure: { label: 'Wins' } };
    const page = await openWith(
      forEveryWidth((canvas) => lineChart(canvas, chart)),
      PHONE,
    );
    expect(await labelsIn(page)).toEqual(expect.arrayContaining(values));
    expect(await unreadableIn(page)).toEqual([]);
  });

  test('wherever a table is scrolled to, no figure is seen without its first digit', async () => {
    const page = await openWith(wideTable(8), PHONE);
    const seen = await page.locator('.scrolling').evaluate(async (box) => {
      const found = new Set();
      for (let left = 0; left <= box.scrollWidth - box.clientWidth + 7; left += 7) {
        box.scrollTo(left, 0);
        await new Promise(requestAnimationFrame);
        for (const cell of box.querySelectorAll('td')) {
          const shown = [...cell.textContent].map((character, index) => {
            const range = new Range();
            range.setStart(cell.firstChild, index);
            range.setEnd(cell.firstChild, index + 1);
            const { x, y, width, height } = range.getBoundingClientRect();
            return document.elementFromPoint(x + width / 2, y + height / 2) === cell ? character : '_';
          });
          found.add(shown.join(''));
        }
      }
      return [...found];
    });
    expect(seen.filter((figure) => /^_+[^_]/.test(figure))).toEqual([]);
    expect(seen).toEqual(expect.arrayContaining(numbers(8).map((column) => `${17 + column}.88`)));
  });

  test.each([true, false])(
    'paper has every column of a wide table and a grid, with scripts: %s',
    { tags: 'long' },
    async (javaScriptEnabled) => {
      const page = await openWith([wideTable(30), classGrid(50)], { ...PAPER, javaScriptEnabled });
      await page.emulateMedia({ media: 'print' });
      await page.evaluate(() => dispatchEvent(new Event('beforeprint')));
      const cells = await page.evaluate(
        () =>
          [...document.querySelectorAll('td')]
            .map((cell) => cell.getBoundingClientRect())
            .filter(({ width, right }) => width > 0 && right <= innerWidth).length,
      );
      expect([cells, await overflowOf(page)]).toEqual([30 + 50 * 50, 0]);
      if (javaScriptEnabled) expect(await unreadableIn(page)).toEqual([]);
      await page.evaluate(() => dispatchEvent(new Event('afterprint')));
      expect(await page.locator('table').count()).toBe(2);
    },
  );

  test("a heat map's grey cell has a key of its colour", async () => {
    const out = scratch()();
    const sweep = { turns: [1, 200], 'board.population.beetles': [5, 8] };
    await runExperiment({ game: 'ants', runs: 40, board: { population: { ants: 30 } }, sweep }, { out });
    const page = await open(out, PHONE);
    const key = page.locator('#overview .badge', { hasText: 'undecided' }).locator('path');
    expect(
      await page.locator(`#overview .chart [fill="${await key.getAttribute('stroke')}"] rect`).count(),
    ).toBe(2);
  });
});
