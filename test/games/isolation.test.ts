import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { loadExperiment } from '../../src/experiment/load.js';
import { playExperiment, runExperiment } from '../../src/index.js';
import { portableMath } from '../../src/wasm/portable-math.js';
import { formicary, start, until } from '../support/cli.js';
import { ROOT, rows, scratch, text } from '../support/files.js';
import { EXPERIMENT, project, run } from '../support/projects.js';

const meansOf = ({ measures }, name) =>
  measures.filter(({ measure }) => measure === name).map(({ mean }) => mean);

describe("a module's state", () => {
  const ODDS = 'measures: { lucky: (world) => world.chance(state.isSet ? 0.9 : 0.5) },';

  test.each([
    ['a flag that a few runs set', 'if (world.chance(0.002)) state.isSet = true;'],
    ['a flag that is set late', 'state.isSet = ++state.turns > 6000;'],
    [
      'a flag in one scenario of three',
      "if (world.rules.mood === 'wild' && world.chance(0.01)) state.isSet = true;",
    ],
    ['a global', 'globalThis.turns = (globalThis.turns ?? 0) + 1; state.isSet = globalThis.turns > 3000;'],
  ])('is refused where it is %s', async (_, turn) => {
    const sweep = 'sweep: { rules.mood: [calm, wild, sad] }';
    const path = project({ top: 'const state = { turns: 0 };', turn, more: ODDS }, EXPERIMENT + sweep);
    await expect(playExperiment(path('e.yaml'), { runs: 4000, workers: 2 })).rejects.toThrow(
      /game.ts: scenario \d, run \d+ came out differently/,
    );
  });

  test('never passes to another scenario or job, so that a cache of the rules is sound', async () => {
    const parts = { top: 'let risk;', more: 'measures: { cached: (world) => (risk ??= world.rules.risk) },' };
    const path = project(parts, `${EXPERIMENT}sweep: { rules.risk: [0.1, 0.2, 0.3] }`);
    expect(meansOf(await playExperiment(path('e.yaml'), { workers: 1 }), 'cached')).toEqual([0.1, 0.2, 0.3]);
    const set = { 'sweep.rules.risk': [0.4] };
    expect(meansOf(await playExperiment(path('e.yaml'), { workers: 1, set }), 'cached')).toEqual([0.4]);
  });
});

describe('code that does not end', () => {
  test.each([
    ['setup() { for (;;); }', 'the setup'],
    ['winner(world) { while (world.turn === 2); }', 'turn 2'],
    ['winner(world) { while (world.turn === 1) try { for (;;); } catch {} }', 'turn 1'],
    ['measures: { a() { for (;;); } }', 'the measure a, after turn \\d'],
  ])('in %s is stopped', async (more, stage) => {
    await expect(playExperiment(project({ more })('e.yaml'), { turnSeconds: 0.5 })).rejects.toThrow(
      new RegExp(`^scenario 1, run 1: game.ts: ${stage} did not end within 0.5 s`),
    );
  });

  test.each(['typed', 'reference'])('in an ant is stopped on %s', async (engine) => {
    const path = scratch({
      'ant.ts': "import { Ant } from 'formicary'; export default class extends Ant { move() { for (;;); } }",
    });
    const settings = {
      game: 'ants',
      species: { ants: path('ant.ts') },
      board: { population: { ants: 9, beetles: 1 } },
    };
    await expect(playExperiment(settings, { engine, turnSeconds: 0.5 })).rejects.toThrow(
      'ant.ts: turn 1 did not end within 0.5 s',
    );
  });

  test('is told from many short turns, and from a machine that was suspended', { tags: 'long' }, async () => {
    const turn =
      "if (world.turn === 1) console.log('playing'); for (let i = 0; i < 1e8; i++) world.state = i;";
    const path = project(
      { turn },
      'game: game.ts\nruns: 1\nturns: 6\nuntil: last_turn\nboard: { population: { reds: 1 } }',
    );
    const { child, output, ended } = start(['run', 'e.yaml', '--turn-seconds', 2], {
      cwd: path(),
      detached: true,
    });
    await until(() => output.stderr.includes('playing'));
    process.kill(-child.pid, 'SIGSTOP');
    await sleep(2500);
    process.kill(-child.pid, 'SIGCONT');
    expect(await ended).toMatchObject({ code: 0 });
  });

  test('does not outlive a command that is killed', async () => {
    const path = project({ turn: "console.log('stuck'); for (;;);" });
    const { child, output, ended } = start(['run', 'e.yaml', '--turn-seconds', 600], { cwd: path() });
    await until(() => output.stderr.includes('stuck'));
    child.kill('SIGKILL');
    // Its standard error closes only when the process that shares it has gone too.
    expect(await ended).toMatchObject({ signal: 'SIGKILL' });
  });
});

describe('running out of memory', () => {
  const env = { ...process.env, NODE_OPTIONS: '--max-old-space-size=150' };

  test.each([
    ['a flood fill that never ends', { turn: 'for (const queue = [0]; ; ) queue.push(1, 2, 3, 4);' }],
    ['a leak', { top: 'const log = [];', turn: 'for (let i = 0; i < 1e4; i++) log.push({ i });' }],
  ])('by %s names the file, the scenario and the run', { tags: 'long' }, async (_, parts) => {
    const { code, stderr } = await formicary(['run', 'e.yaml', '--runs', 5000], {
      cwd: project(parts)(),
      env,
    });
    expect(code).toBe(1);
    expect(stderr).toMatch(
      /^formicary: scenario 1, run \d+: game.ts: .* ran out of memory.*\nTo repeat it: .*\n$/,
    );
  });

  test('by too many layers is refused before play', async () => {
    const more = 'layers: Object.fromEntries(Array.from({ length: 100 }, (_, at) => ["l" + at, 0])),';
    expect(
      await run(project({ more }), '--set', 'board.rows=2000', '--set', 'board.columns=2000'),
    ).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('has 100 layers on 2000×2000 squares, which is past the limit'),
    });
  });
});

test('twenty lines are printed of all threads, to standard error, with one note', async () => {
  const { stdout, stderr } = await run(
    project({ turn: "console.log('line %d', 0);" }),
    '--runs',
    500,
    '--workers',
    3,
  );
  expect(stdout).not.toContain('line 0');
  expect(stderr.match(/^line 0$/gm)).toHaveLength(20);
  expect(stderr.match(/only the first 20 lines/g)).toHaveLength(1);
});

test('whether a measure is a rate does not depend on how the sweep is written', async () => {
  const more = "measures: { wild: (world) => (world.rules.mood === 'wild' ? true : null) },";
  for (const moods of ['wild, calm, sad', 'calm, wild, sad']) {
    const { experiment } = await loadExperiment(
      project({ more }, `${EXPERIMENT}sweep: { rules.mood: [${moods}] }`)('e.yaml'),
    );
    expect(experiment.game.measures).toEqual([{ name: 'wild', kind: 'rate' }]);
  }
});

describe('on any machine', () => {
  const ARGUMENTS = Array.from({ length: 2000 }, (_, index) => [index / 2001, 1 + index / 97]);
  const resultsOf = (math) =>
    Object.keys(portableMath())
      .sort()
      .flatMap((name) => ARGUMENTS.map(([x, y]) => math[name](name === 'acosh' ? y : x, y)));

  test('the mathematical functions have these bits, and agree with Math but for the last', () => {
    const [portable, native] = [resultsOf(portableMath()), resultsOf(Math)];
    expect(createHash('sha256').update(portable.join()).digest('hex').slice(0, 16)).toBe('fa6a5e41398435da');
    expect(
      portable.filter(
        (value, at) => value !== native[at] && !(Math.abs(value - native[at]) <= 1e-15 * Math.abs(value)),
      ),
    ).toEqual([]);
  });

  test('the source calls no function of Math whose bits differ', () => {
    const call = new RegExp(`\\bMath\\.(${Object.keys(portableMath()).join('|')})\\(`);
    const files = readdirSync(`${ROOT}/src`, { recursive: true }).filter((file) => file.endsWith('.ts'));
    // That one runs only while the supervisor has replaced them.
    expect(files.filter((file) => call.test(text(ROOT, 'src', file)))).toEqual([
      'games/code/exponent-operator.ts',
    ]);
  });

  test("users' code and formulas use them", async () => {
    const more = `measures: { chaos(world) {
      let size = 0.3;
      for (let step = 0; step < 300; step++) size *= Math.exp(3 * (1 - size ** 1.1));
      return size;
    } },`;
    const path = project(
      { more },
      `${EXPERIMENT}measures: { grown: 1.3 ^ (150 + turns_played + reds_final / 7) }`,
    );
    await runExperiment(path('e.yaml'), { out: path('out') });
    const { exp, pow } = portableMath();
    let size = 0.3;
    for (let step = 0; step < 300; step++) size *= exp(3 * (1 - pow(size, 1.1)));
    for (const row of rows(path('out/runs.csv'))) {
      expect(row.chaos).toBe(size.toFixed(6));
      const grown = pow(1.3, 150 + Number(row.turns_played) + row.reds_final / 7);
      expect(Number(row.grown)).toBe(Math.round(grown * 1e6) / 1e6);
    }
  });

  test('code has one time zone and one locale', async () => {
    const turn = "console.log(new Date(0).getHours(), (1000.5).toLocaleString(), 'ä'.localeCompare('z'));";
    const env = { ...process.env, TZ: 'Asia/Tokyo', LC_ALL: 'sv_SE.UTF-8' };
    const printed = (text) => execFileSync(process.execPath, ['-e', text], { env, encoding: 'utf8' });
    expect(printed(turn)).not.toBe('0 1,000.5 -1\n');
    expect((await formicary(['run', 'e.yaml'], { cwd: project({ turn })(), env })).stderr).toMatch(
      /^0 1,000.5 -1\n/,
    );
  });
});
