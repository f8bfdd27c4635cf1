// Games with players, as a page shows and saves them.
import { readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { replay, runExperiment } from '../../src/index.js';
import { CHROMIUM, overflowOf, PHONE, useBrowser } from '../support/browser.js';
import { rows, text } from '../support/files.js';
import { bot, league, RACE } from '../support/tournaments.js';

const FILES = {
  'bob.ts': bot('return world.pick([1, 3]); /* a secret */'),
  'levels/a.txt': 'eee\n...\n...',
  'levels/b.txt': 'w...\n....',
};
const LEVELS = { board: { files: ['levels'] } };

describe.skipIf(!CHROMIUM)('in Chromium', () => {
  const open = useBrowser();

  async function choicesShown(page) {
    const turns = [];
    for (let turn = 1; turn <= 3; turn++) {
      await page.getByLabel('Step forward').click();
      turns.push(await page.locator('#choices li').allInnerTexts());
    }
    return turns;
  }

  async function choicesReplayed(results, run, options) {
    const { frames } = await replay(results, run, { allowCode: true, ...options });
    return frames
      .slice(1)
      .map(({ choices }) => choices.map(({ side, option, name }) => `${side} chose ${option} (${name})`));
  }

  /** Checks the player's game against the folder's, and against the file that it saves. */
  async function expectSameChoices(page, path) {
    const [, run, scenario] = /replay \. (\d+) --scenario (\d+)/.exec(
      await page.locator('.games li', { has: page.locator('[aria-pressed=true]') }).innerText(),
    );
    const shown = await choicesShown(page);
    expect(shown.flat()).toHaveLength(6);
    expect(shown).toEqual(await choicesReplayed(path('out'), Number(run), { scenario: Number(scenario) }));
    const [saved] = await Promise.all([
      page.waitForEvent('download'),
      page.getByText('Save this game').click(),
    ]);
    writeFileSync(path('saved.yaml'), readFileSync(await saved.path()));
    const savedRun = Number(/is its run (\d+)/.exec(await page.innerText('#player'))[1]);
    expect(await choicesReplayed(path('saved.yaml'), savedRun)).toEqual(shown);
    expect(await overflowOf(page)).toBe(0);
    expect(text(path('out/report.html')).match(/a secret|rules\.luck\)/)).toBeNull();
  }

  test('each player of a sweep has a game that shows its choices, and is saved with them', {
    tags: 'long',
  }, async () => {
    const players = ['random', 'mcts:3', 'bob.ts'];
    const { path } = league(FILES, { ...LEVELS, sweep: { 'species.east': players } });
    await runExperiment(path('e.yaml'), { out: path('out'), workers: 1 });
    const page = await open(path('out'), PHONE);
    for (const [index, player] of players.entries()) {
      await page.locator('#scenario select[data-axis]').selectOption({ index });
      await page.locator('.games [data-watch]').last().click();
      expect(await page.innerText('#context')).toContain(player);
      await expectSameChoices(page, path);
    }
  });

  test("a tournament's games say who plays each side, and show and save their choices", {
    tags: 'long',
  }, async () => {
    const { path, play } = league(FILES, LEVELS);
    await play(['bob.ts', 'mcts:3', 'random']);
    const page = await open(path('out'), PHONE);
    const seats = new Set();
    for (const entrant of ['bob', 'mcts:3', 'random']) {
      await page.getByLabel('Entrant').selectOption(entrant);
      const [, run, scenario] = /replay \. (\d+) --scenario (\d+)/.exec(await page.innerText('.games'));
      const row = rows(path('out/runs.csv')).find((game) => game.run === run && game.scenario === scenario);
      expect(await page.innerText('#sides')).toContain(`${row.species} plays ${row.species_side}`);
      seats.add(row.species_side);
      await expectSameChoices(page, path);
    }
    expect(seats.size).toBe(2);
  });

  test('a turn of very many choices says how many are left out', async () => {
    const game = RACE.replace(
      'playTurn(world) {',
      "$& for (let n = 0; n < 128; n++) world.choose('west', [1, 2]);",
    );
    const { path } = league({ 'game.ts': game }, { runs: 1 });
    await runExperiment(path('e.yaml'), { out: path('out'), workers: 1 });
    const [first] = await choicesShown(await open(path('out'), PHONE));
    expect([first.length, first.at(-1)]).toEqual([101, 'and 30 more choices']);
  });

  test('species that are named for colours have them, in charts, keys and on the board', async () => {
    const game = RACE.replaceAll('east', 'red').replaceAll('west', 'yellow');
    const { path } = league({ 'game.ts': game });
    await runExperiment(path('e.yaml'), { out: path('out'), workers: 1 });
    for (const colorScheme of ['light', 'dark']) {
      const page = await open(path('out'), PHONE);
      await page.emulateMedia({ colorScheme });
      await page.getByRole('slider').press('End');
      for (const place of ['#summary', '#census', '#frame', '#details']) {
        const [red, yellow] = await Promise.all(
          [0, 1].map((species) =>
            page
              .locator(`${place} [fill="var(--species-${species})"]`)
              .first()
              .evaluate((mark) => getComputedStyle(mark).fill.match(/\d+/g).map(Number)),
          ),
        );
        expect(red[0], place).toBeGreaterThan(2.5 * Math.max(red[1], red[2]));
        expect(Math.min(yellow[0], yellow[1]) - yellow[2], place).toBeGreaterThan(140);
      }
      await page.emulateMedia({ colorScheme: 'light' });
    }
  });
});
