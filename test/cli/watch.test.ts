import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { compare, runExperiment } from '../../src/index.js';
import { watchExperiment } from '../../src/jobs/watch/watch.js';
import { start, until } from '../support/cli.js';
import { contents, differences, scratch, text } from '../support/files.js';
import { EXPERIMENT, gameWith } from '../support/projects.js';

const ANTS = 'game: ants\nruns: 200\nboard: { population: { ants: 30, beetles: 5 } }\n';
const ENDS = ['finished', 'failed'];

/** `next` gives what the watcher was told, by name, up to the end of the next play that is not abandoned. */
function watching(path, options = {}) {
  const [events, controller] = [[], new AbortController()];
  const watcher = new Proxy(
    {},
    {
      get:
        (_, name) =>
        (...values) =>
          events.push([name, values]),
    },
  );
  const all = { out: path('out'), workers: 2, signal: controller.signal, ...options };
  const ended = watchExperiment(path('e.yaml'), all, watcher).catch((error) => error);
  const stop = () => {
    controller.abort();
    return ended;
  };
  onTestFinished(stop);
  async function next(ends = ENDS) {
    const count = await until(() => events.findIndex(([name]) => ends.includes(name)) + 1);
    return Object.fromEntries(events.splice(0, count));
  }
  function save(name, contents) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(`${name}~`), contents);
    renameSync(path(`${name}~`), path(name));
    return next();
  }
  return { next, save, stop, ended };
}

test('each save is played and set against the one before, with the bytes of run and the findings of compare', async () => {
  const path = scratch({ 'e.yaml': ANTS });
  const { next, save, stop } = watching(path);
  expect(await next()).not.toHaveProperty('compared');
  writeFileSync(path('out/notes.txt'), 'mine');
  await save('e.yaml', `${ANTS}rules: { beetle_starve_after: 3 }`);
  await runExperiment(path('e.yaml'), { out: path('a') });
  const { compared } = await save('e.yaml', `${ANTS.replace('200', '5000')}precision: 0.03`);
  await runExperiment(path('e.yaml'), { out: path('b') });
  const { rows, findings } = await compare(path('a'), path('b'), { out: path('c') });
  expect(findings).toBeGreaterThan(0);
  expect(compared[0].rows).toEqual(rows);
  await stop();
  expect(differences(path('out/previous'), path('a'))).toEqual([]);
  expect(differences(path('out'), path('b')).filter((name) => !name.startsWith('previous/'))).toEqual([
    '.watched',
    'notes.txt',
  ]);
});

test('a save that changes no run plays none, and keeps the results before', async () => {
  const path = scratch({ 'e.yaml': ANTS });
  const { next, save } = watching(path);
  await next();
  await save('e.yaml', `${ANTS}turns: 30\n`);
  const before = contents(path('out/previous'));
  const told = await save('e.yaml', `${ANTS}turns: 30\nexpect: { ants.win_rate: { min: 0.99 } }`);
  expect(told).toMatchObject({
    unchanged: [],
    answer: [{ effort: { played: 0 }, answer: { expectations: { holds: false } } }, {}],
  });
  expect(contents(path('out/previous'))).toEqual(before);
});

test('it follows a first load that fails, new imports and a new player', async () => {
  const path = scratch();
  const { next, save } = watching(path);
  const error = async (told) => (await told).failed[0].message;
  expect(await error(next())).toContain('e.yaml: there is no such file');
  expect(await error(save('e.yaml', EXPERIMENT))).toContain('game.ts: there is no such file');
  const game = gameWith({ top: "import { act } from './lib/act.js';", turn: 'act(world);' });
  expect(await error(save('game.ts', game))).toContain('cannot find `./lib/act.js`');
  expect(await error(save('lib/act.ts', 'export const = ;'))).toContain('lib/act.ts, line 1');
  expect(await error(save('lib/act.ts', 'export const act = (world) => world.count(1);'))).toContain(
    'in turn 1',
  );
  await save('lib/act.ts', "export const act = (world) => world.choose('reds', [0, 1]) && world.end();");
  expect(await error(save('e.yaml', `${EXPERIMENT}species: { reds: bot.ts }`))).toContain('bot.ts');
  await save('bot.ts', 'export default class { choose() { return 0; } }');
  const { compared } = await save('bot.ts', 'export default class { choose() { return 1; } }');
  expect(compared[0]).toMatchObject({ files: [{ a: 'bot.ts', line_count: 2 }], sameBoards: 40 });
});

test('it follows boards that a pattern newly matches or loses, and a species behind a link', async () => {
  const path = scratch({
    'e.yaml':
      'game: darwin\nruns: 2\nturns: 5\nspecies: { walker: w.txt }\nboard: { files: levels/**/*.txt }',
    'levels/1.txt': '1 3 3 2 f 0 0 e w 2 0 e 1 1',
    'elsewhere/w.txt': '0: hop\n1: go 0',
  });
  symlinkSync(path('elsewhere/w.txt'), path('w.txt'));
  const { next, save } = watching(path);
  const runsIn = async (told) => (await told).answer[0].results.manifest.runs;
  expect(await runsIn(next())).toBe(2);
  expect(await runsIn(save('levels/more/2.txt', '1 3 3 2 f 0 1 e w 2 0 e 1 1'))).toBe(4);
  rmSync(path('levels'), { recursive: true });
  expect((await next()).failed[0].message).toContain('matches no file');
  expect(await runsIn(save('levels/3.txt', '1 3 3 2 f 0 2 e w 2 0 e 1 1'))).toBe(2);
  expect((await save('elsewhere/w.txt', '0: left\n1: go 0')).compared[0].files).toHaveLength(1);
});

test('a long job has a first answer without its slowest scenario, and a save abandons it', async () => {
  const turn = "while (world.rules.isHard); world.choose('reds', [1, 2]);";
  const long = `${EXPERIMENT.replace('40', '100000000')}sweep: { rules.isHard: [true, false] }`;
  const path = scratch({ 'game.ts': gameWith({ turn }), 'e.yaml': long });
  const { next, save, stop } = watching(path, { turnSeconds: 600 });
  const [, { firstScenarios }] = (await next(['firstAnswer'])).firstAnswer;
  expect(firstScenarios.map(({ scenario }) => scenario)).toEqual([2]);
  expect(await save('e.yaml', EXPERIMENT)).toMatchObject({ saved: [true], finished: [path('out')] });
  await stop();
  expect(readdirSync(path('out')).filter((name) => !/\.(csv|jsonl?|html)$/.test(name))).toEqual(['.watched']);
});

describe('a folder that watching did not make', () => {
  test('is left as it is, unless it holds results and --overwrite is given', async () => {
    const path = scratch({ 'e.yaml': ANTS, 'mine/notes.txt': 'mine' });
    await runExperiment(path('e.yaml'), { out: path('out'), runs: 10 });
    const before = contents(path());
    expect((await watching(path).ended).message).toContain('holds results that --watch did not make');
    expect((await watching(path, { out: path('mine'), overwrite: true }).ended).message).toContain(
      '`notes.txt`',
    );
    expect(contents(path())).toEqual(before);
    expect(await watching(path, { overwrite: true }).next()).toHaveProperty('compared');
  });

  test('includes its own, once run has put other results there', async () => {
    const path = scratch({ 'e.yaml': ANTS });
    const first = watching(path);
    await first.next();
    expect((await watching(path).ended).message).toContain('in use by another');
    await first.stop();
    const again = watching(path);
    expect(await again.next()).toHaveProperty('unchanged');
    await again.stop();
    await runExperiment(path('e.yaml'), { out: path('out'), runs: 10, overwrite: true });
    expect((await watching(path).ended).message).toContain('holds results that --watch did not make');
  });
});

test('the command prints the answer, the change and errors, lets each play log, and tidies up at Ctrl-C', {
  tags: 'long',
}, async () => {
  const game = gameWith({ turn: "console.log('first');" });
  const path = scratch({ 'game.ts': game, 'e.yaml': EXPERIMENT.replace('40', '200') });
  const { child, output, ended } = start(['run', 'e.yaml', '--watch'], { cwd: path() });
  const plays = (count) => until(() => output.stderr.split('Watching for a save').length > count);
  await plays(1);
  writeFileSync(path('game.ts'), 'export default {');
  await plays(2);
  expect(output.stderr).toContain('formicary: game.ts, line 1');
  expect(text(path('results/e-watch/report.html'))).toContain('</html>');
  writeFileSync(path('game.ts'), game.replace('first', 'second').replace('0.2', '0.9'));
  await plays(3);
  child.kill('SIGINT');
  const { code, stdout, stderr } = await ended;
  expect(code).toBe(130);
  expect([stderr.match(/^first$/gm).length, stderr.match(/^second$/gm).length]).toEqual([20, 20]);
  expect(stdout.match(/^Open .*/gm)).toEqual(new Array(2).fill('Open results/e-watch/report.html'));
  expect(stdout).toMatch(/With the edit.*B 5: +rules: \{ risk: 0.9.*replay results.e-watch.previous/s);
  expect(existsSync(path('results/e-watch/.next'))).toBe(false);
});
