import { parseHTML } from 'linkedom';
import { describe, expect, test } from 'vitest';
import { runExperiment } from '../../src/index.js';
import { ground } from '../../src/report/charts/ground.js';
import { abbreviationsOf } from '../../src/report/watch/labels.js';
import { layerScalesOf, layerShading } from '../../src/report/watch/layer-scale.js';
import { CHROMIUM, DESKTOP, overflowOf, PHONE, unreadableIn, useBrowser } from '../support/browser.js';
import { scratch, sharedFolders, text } from '../support/files.js';

const GAME = `import { defineGame } from 'formicary';
export default defineGame({
  species: ['units'],
  rules: { pay: 1, tax: 0 },
  defaults: { turns: 6 },
  traits: { kind: '<b>archer' },
  terrain: { '#': 'wall' },
  layers: { since: 2 },
  setup: (world) => void (world.all()[0].kind = 'knight'),
  playTurn: (world) => world.mark('steps', world.columns - 1),
  label: (unit) => unit.kind,
  shading: { grown: (world, square) => world.turn >= world.layers.since[square] },
  maps: ['steps'],
  series: { gold: ({ turn, rules }) => turn * (rules.pay - rules.tax) + Math.random() },
  measures: { luck: (world) => world.random() },
});`;

const folderOf = sharedFolders({
  levels(out) {
    const path = scratch({
      'game.ts': GAME,
      'e.yaml':
        'game: game.ts\nruns: 5\nboard: { files: "*.txt" }\nsweep: { rules.pay: [1, 2, 3], rules.tax: [0, 1] }',
      'a.txt': 'uu#\n..u\n',
      'b.txt': '#u\nu.\n',
    });
    return runExperiment(path('e.yaml'), { out, workers: 1 });
  },
});

function shadesOf(...layers) {
  const [scale] = layerScalesOf(layers.map((values) => ({ layers: [values] })));
  return layers.map((values) => layerShading(values, scale).shades);
}

test('one scale serves a whole game, and only 0 is blank', () => {
  expect(shadesOf([0, 2], [2, 7])).toEqual([
    [0, 2],
    [2, 7],
  ]);
  expect(shadesOf([1, 1], [1, 1])).toEqual([
    [7, 7],
    [7, 7],
  ]);
  expect(shadesOf([0, 0])).toEqual([[0, 0]]);
  expect(shadesOf([-7, 0, -Infinity, Infinity], [0.001, 0, 0, 7])).toEqual([
    [1, 4, 1, 7],
    [4, 4, 4, 7],
  ]);
  expect(shadesOf([0, 0.001, 100])).toEqual([[0, 1, 7]]);
});

test('each of 32 kinds of terrain is drawn differently, and none hides a shade', () => {
  const drawn = (kind, shading) =>
    ground({ rows: 1, columns: 1, terrain: Uint8Array.of(kind) }, shading).markup;
  expect(new Set(Array.from({ length: 32 }, (_, kind) => drawn(kind + 1))).size).toBe(32);
  expect(drawn(1, { shades: [1], steps: 1, colour: 'red' })).toMatch(
    /terrain-0[\s\S]*stroke-width="\.6"[\s\S]*"red"/,
  );
});

test('no two labels get the same letters', () => {
  const labels = ['archer', 'axeman', 'a', 'ax', 'aaa', 'aaaa', 'aaaaa', 'a1', '100', '😀😀😀', ''];
  const short = abbreviationsOf([{ labels }]);
  expect(new Set(short.values()).size).toBe(labels.length - 1);
  expect(['a', 'archer', '100', '😀😀😀'].map((label) => short.get(label))).toEqual(['a', 'ar', '100', '😀']);
});

test('without scripts, a page has a line for each swept value, and a map of each level over its terrain', async () => {
  const { document } = parseHTML(text(await folderOf('levels'), 'report.html'));
  expect(document.querySelectorAll('#series [aria-label=line]')).toHaveLength(3);
  expect(document.querySelectorAll('#series [aria-label=area]')).toHaveLength(3);
  const pathsIn = (map, stroke) =>
    [...map.querySelectorAll(`[stroke="var(--${stroke})"]`)].map((path) => path.getAttribute('d'));
  expect(
    [...document.querySelectorAll('.map')].map((map) => [pathsIn(map, 'terrain-0'), pathsIn(map, 'marks')]),
  ).toEqual([
    [['M2 0.5h1'], ['M2 0.5h1']],
    [['M0 0.5h1'], ['M1 0.5h1']],
  ]);
  expect(document.querySelectorAll('#levels th[scope=col]')[1].textContent).toBe('luck');
});

describe.skipIf(!CHROMIUM)('in Chromium', () => {
  const open = useBrowser();

  test.each([PHONE, DESKTOP])(
    'series, maps, labels and shading can be read and chosen, at %j',
    async (size) => {
      const page = await open(await folderOf('levels'), size);
      await page.selectOption('#lines', 'Tax');
      expect(await page.locator('#series [aria-label=line]').count()).toBe(2);
      expect(await page.innerText('#census')).toMatch(/<: <b>archer [12]\s+k: knight 1/);
      expect(await page.locator('.labels text').allTextContents()).toEqual(
        expect.arrayContaining(['<', 'k']),
      );
      const shaded = page.locator('.board [stroke="var(--layer)"]');
      expect(await shaded.count()).toBe(0);
      await page.getByRole('slider').press('End');
      expect(await shaded.count()).toBeGreaterThan(0);
      expect(await unreadableIn(page)).toEqual([]);
      expect(await overflowOf(page)).toBe(0);
    },
  );
});
