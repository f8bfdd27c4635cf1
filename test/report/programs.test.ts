import { cpSync, statSync, writeFileSync } from 'node:fs';
import { parseHTML } from 'linkedom';
import { describe, expect, test } from 'vitest';
import { evolve, runExperiment, tournament, writeReport } from '../../src/index.js';
import { tooLongToEmbed } from '../../src/report/tournament/data.js';
import { entrantView } from '../../src/report/tournament/entrant.js';
import { timelineOf } from '../../src/report/watch/timeline.js';
import { CHROMIUM, overflowOf, PHONE, useBrowser } from '../support/browser.js';
import { formicary } from '../support/cli.js';
import { differences, ROOT, rows, scratch, text } from '../support/files.js';

const SMALL = { rows: 6, columns: 6, population: 4, turns: 40, workers: 1 };
const LEAGUE = { ...SMALL, runs: 2 };
const BREEDING = { ...SMALL, games: 400 };

/** The last lines are never reached, so they change the program and none of its games. */
function programOf(number, secret = 'left') {
  const [a, b, c] = [1, 3, 9].map((place) => ['left', 'right', 'hop'][Math.floor(number / place) % 3]);
  return `if_enemy 7\nif_random 4\n${a}\ngo 0\n${b}\n${c}\ngo 0\ninfect\ngo 0\n${secret}\nif_wall 9\ngo 9\n`;
}
const TELLTALE = /if_wall(\s|%20)9/;

function classOf(size, secret) {
  return Array.from({ length: size }, (_, n) => ({ name: `student_${n}`, text: programOf(n, secret) }));
}

function pageIn(folder) {
  return text(folder, 'report.html').replace(/<footer>.*/, '');
}

function dataIn(folder) {
  return JSON.parse(/id="data">(.*?)<\/script>/.exec(pageIn(folder))[1]);
}

describe.each([
  ['tournament', (species, options) => tournament([...species, 'rover'], { ...LEAGUE, ...options })],
  ['evolve', (species, options) => evolve(species, { ...BREEDING, ...options })],
])('the page of %s', (_, study) => {
  test('is the same for programs that play the same, so it holds them in no encoding', async () => {
    const path = scratch();
    await study(classOf(3, 'left'), { out: path('a') });
    await study(classOf(3, 'right'), { out: path('b') });
    expect(pageIn(path('a')) === pageIn(path('b'))).toBe(true);
    expect(pageIn(path('a'))).not.toMatch(TELLTALE);
    for (const name of ['a', 'b']) await writeReport(path(name), { withPrograms: true });
    expect(pageIn(path('a')) === pageIn(path('b'))).toBe(false);
  });

  test('follows withPrograms on a finished folder, and nothing else does', async () => {
    const path = scratch();
    await study(classOf(2), { out: path('plain') });
    await study(classOf(2), { out: path('full'), withPrograms: true });
    expect(differences(path('plain'), path('full'))).toEqual(['report.html']);
    expect(pageIn(path('full'))).toMatch(TELLTALE);
    cpSync(path('full'), path('again'), { recursive: true });
    for (const [withPrograms, like] of [
      [undefined, 'plain'],
      [true, 'full'],
    ]) {
      expect(await study(classOf(2), { out: path('again'), withPrograms })).toMatchObject({ runs_played: 0 });
      expect(differences(path('again'), path(like))).toEqual([]);
    }
  });
});

test.each([
  ['tournament', 'ann.txt', 'rover', '--runs', 1],
  ['evolve', '--against', 'ann.txt', '--games', 200],
])('%s and report take --with-programs, and leave the programs out without it', async (...args) => {
  const path = scratch({ 'ann.txt': programOf(5) });
  const holds = async (...words) => {
    expect(await formicary(words, { cwd: path() })).toMatchObject({ code: 0 });
    return TELLTALE.test(pageIn(path('out')));
  };
  expect(await holds(...args, '--turns', 20, '--workers', 1, '--out', 'out', '--with-programs')).toBe(true);
  expect(await holds('report', 'out')).toBe(false);
  expect(await holds('report', 'out', '--with-programs')).toBe(true);
});

test("evolve's page shows what it bred, unless it bred it from an opponent", async () => {
  const path = scratch();
  const [start, other] = classOf(2);
  const shown = async (against, out) => {
    const { program } = await evolve(against, { ...BREEDING, start, out });
    return [program, encodeURIComponent(program), JSON.stringify(program)].map((form) =>
      pageIn(out).includes(form),
    );
  };
  expect(await shown([other], path('own'))).toEqual([true, true, true]);
  expect(await shown([start, 'rover'], path('theirs'))).toEqual([false, false, false]);
  for (const scenario of [1, 3]) {
    const { stdout } = await formicary(['replay', path('theirs'), 1, '--scenario', scenario, '--experiment']);
    expect(stdout).toContain('since it leaves out that program');
    expect(stdout).not.toContain('if_');
  }
});

test('a saved game names the files of other authors, and plays the same game beside them', async () => {
  const path = scratch({
    'board.txt': programOf(5),
    'ann/mine.spc': programOf(7),
    'bob/mine.spc': programOf(8),
  });
  await tournament([path('board.txt'), path('ann'), path('bob')], { ...LEAGUE, out: path('out') });
  const replay = ['replay', path('out'), 3, '--scenario', 1];
  const [game, plain, full] = await Promise.all(
    [[], ['--experiment'], ['--experiment', '--with-programs']].map((more) =>
      formicary([...replay, ...more]),
    ),
  );
  expect(plain.stdout).toContain('needs ann/mine.spc and board.txt beside it');
  expect([plain, full].map(({ stdout }) => TELLTALE.test(stdout))).toEqual([false, true]);
  writeFileSync(path('saved.yaml'), plain.stdout);
  expect(game.stdout).toContain('Turn = 1.');
  expect((await formicary(['replay', path('saved.yaml'), 1])).stdout).toBe(game.stdout);
});

test("an experiment's page says whose programs it holds", async () => {
  const out = scratch()();
  await runExperiment(`${ROOT}/experiments/darwin-hunter.yaml`, {
    runs: 2,
    set: { turns: 5 },
    workers: 1,
    out,
  });
  expect(parseHTML(pageIn(out)).document.querySelector('#player').textContent).toContain(
    'It holds the program of hunter, as this page does.',
  );
});

test('every matchup of a class has frames of all the turns that its programs play', async () => {
  const path = scratch();
  await tournament(classOf(8), { ...LEAGUE, out: path() });
  const withFrames = dataIn(path());
  await writeReport(path(), { withPrograms: true });
  const played = dataIn(path());
  expect(played.storedFrames).toEqual([]);
  const gamesIn = (data) =>
    data.entries.flatMap((entry) =>
      entrantView(data, entry)
        .games.slice(0, 2)
        .map((game) => {
          const { frameAt, ...timeline } = timelineOf(game);
          return [
            game.title,
            timeline,
            Array.from({ length: timeline.frames }, (_, index) => frameAt(index)),
          ];
        }),
    );
  expect(gamesIn(withFrames)).toEqual(gamesIn(played));
  expect(new Set(withFrames.storedFrames.map(({ scenario }) => scenario)).size).toBe(28);
});

test("a crowded class's page stays under 3 MB, with every entrant's worst matchup, and commands for what it lacks", {
  tags: 'long',
}, async () => {
  const path = scratch();
  const conditions = { rows: 30, columns: 30, population: 150, turns: 150, runs: 1 };
  const { pairings } = await tournament(classOf(40), { ...conditions, out: path() });
  expect(statSync(path('report.html')).size).toBeLessThan(3e6);
  const data = dataIn(path());
  for (const entry of data.entries) {
    const [{ stored }] = entrantView(data, entry).games;
    const scoreIn = ({ species, score }) => (species === entry.species ? score.value : 1 - score.value);
    const own = pairings.filter(({ species, opponent }) => [species, opponent].includes(entry.species));
    expect(scoreIn(pairings[stored.scenario - 1])).toBe(Math.min(...own.map(scoreIn)));
  }
  expect(parseHTML(pageIn(path())).document.querySelector('#matchups').textContent).toMatch(
    /has no frames in this page[\s\S]*formicary replay \. \d --scenario \d+/,
  );
});

test('with withPrograms, only the programs that are too long for a page are withheld', () => {
  const entrants = [500_000, 200_000, 10].map((length) => ({
    name: `of ${length}`,
    program: 'x'.repeat(length),
  }));
  const all = new Map(entrants.map(({ name }) => [name, `${name}.txt`]));
  expect([...tooLongToEmbed(all, { entrants }).keys()]).toEqual(['of 500000']);
});

test('the same command replaces the page that an earlier release left in its folder', async () => {
  const path = scratch({ 'report.html': programOf(1) });
  cpSync(`${ROOT}/test/fixtures/format-1/tournament`, path(), { recursive: true });
  await tournament(['food', 'rover', 'trap'], {
    rows: 5,
    columns: 5,
    population: 2,
    turns: 20,
    runs: 10,
    out: path(),
  });
  expect(pageIn(path())).not.toMatch(TELLTALE);
  expect(differences(path(), `${ROOT}/test/fixtures/format-1/tournament`)).toEqual(['report.html']);
});

describe.skipIf(!CHROMIUM)('in Chromium', () => {
  const open = useBrowser();

  test("evolve's stored games end as their rows say", { tags: 'long' }, async () => {
    const out = scratch()();
    await evolve(classOf(2), { ...BREEDING, out });
    const page = await open(out, PHONE);
    const games = await page.locator('.games li').all();
    expect(games.length).toBeGreaterThan(1);
    for (const game of games) {
      const [, run, scenario] = /replay \. (\d+) --scenario (\d+)/.exec(await game.innerText());
      const row = rows(out, 'runs.csv').find((other) => other.run === run && other.scenario === scenario);
      await game.getByRole('button', { name: 'Watch' }).click();
      await page.getByRole('slider').press('End');
      expect(await page.locator('[data-count]').allInnerTexts()).toEqual([
        row.species_final,
        row.opponent_final,
      ]);
      expect(await page.getByText('Save this game').getAttribute('href')).not.toMatch(TELLTALE);
    }
    expect(await overflowOf(page)).toBe(0);
  });
});
