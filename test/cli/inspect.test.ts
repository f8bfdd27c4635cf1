import { describe, expect, test } from 'vitest';
import { replay, runExperiment } from '../../src/index.js';
import { formicary, launch, MAIN } from '../support/cli.js';
import { rows, scratch } from '../support/files.js';

const gameWith = (turn = '', more = '') => `import { defineGame } from 'formicary';
console.log('loaded');
export default defineGame({
  species: ['miners'],
  traits: { load: 0, job: 'dig' },
  layers: { ore: 2.5 },
  setup: (world) => ({ gold: 0, boss: world.add('miners', 4) }),
  playTurn(world) {
    const { state } = world;
    for (let line = 1; line <= 15; line++) console.log('turn %d, line %d', world.turn, line);
    for (let step = 0; step < 14; step++) world.choose('miners', ['left', 'right'], 'way');
    state.gold += 10;
    state.boss.load++;
    world.layers.ore[state.boss.square]--;
    ${turn}
  },
  series: { gold: (world) => world.state.gold || null },
  measures: { gold: (world) => (console.log('measured'), world.state.gold) },
  ${more}
});`;
const EXPERIMENT = 'game: game.ts\nruns: 3\nturns: 4\nboard: { rows: 2, columns: 3 }\n';
const project = (game = gameWith(), files = {}) =>
  scratch({ 'game.ts': game, 'e.yaml': EXPERIMENT, ...files });
const command = (path, ...args) => formicary(['replay', 'e.yaml', 1, ...args], { cwd: path() });
/** With both streams in one, as a terminal has them. */
const inTerminal = (path, ...args) =>
  launch('sh', ['-c', '"$@" 2>&1', 'sh', process.execPath, MAIN, 'replay', 'e.yaml', 1, ...args], {
    cwd: path(),
  }).ended;
const turnsOf = async (path, turns) =>
  (await replay(path('e.yaml'), 1, { turns })).frames.map(({ turn }) => turn);

test('--inspect shows all of a frame, and every log line comes once, before the frame of its turn', async () => {
  const { stdout } = await inTerminal(project(), '--turns', '0,3-last', '--inspect');
  const lines = (turn) =>
    Array.from({ length: 15 }, (_, at) => `[turn ${turn}] turn ${turn}, line ${at + 1}`);
  expect(stdout.match(/^(\[|TURN).*/gm)).toEqual([
    ...['[turn 0] loaded', 'TURN 0: miners 1', ...lines(3), 'TURN 3: miners 1'],
    ...[...lines(4), '[turn 4] measured', 'TURN 4: miners 1'],
  ]);
  const last = stdout.slice(stdout.indexOf('TURN 4'));
  expect(last.match(/^ {2}miners chose (left|right) \(way\)$/gm)).toHaveLength(14);
  expect(last.replace(/.* chose .*\n/g, '')).toBe(`TURN 4: miners 1
...
.m.

  id  species  row  column  load  job
   0  miners     1       1     4  dig
  layer ore:
     2.5  2.5  2.5
     2.5 -1.5  2.5
  state: { gold: 40, boss: { id: 0, species: 'miners', row: 1, column: 1 } }
  series: gold 40

Letters: m is miners.
`);
});

test('--json and the library give the same frames', async () => {
  const path = project();
  const printed = JSON.parse((await command(path, '--turns', '0-1', '--inspect', '--json')).stdout);
  expect(printed).toEqual(await replay(path('e.yaml'), 1, { turns: '0-1', inspect: true }));
  expect(printed).toMatchObject({ scenario: 1, run: 1, rows: 2, columns: 3 });
  expect(printed.frames).toMatchObject([
    { turn: 0, log: ['loaded'], choices: [], series: { gold: null } },
    {
      counts: { miners: 1 },
      creatures: [
        { id: 0, species: 'miners', square: 4, row: 1, column: 1, traits: { load: 1, job: 'dig' } },
      ],
      layers: { ore: [2.5, 2.5, 2.5, 2.5, 1.5, 2.5] },
      state: { gold: 10 },
      series: { gold: 10 },
      log: { length: 15 },
      choices: { length: 14, 0: { side: 'miners', name: 'way' } },
    },
  ]);
});

test('--turns takes turns, ranges and the last, and objects to those that the run lacks', async () => {
  const path = project();
  expect(await turnsOf(path, undefined)).toEqual([0, 1, 2, 3, 4]);
  expect(await turnsOf(path, 'last, 1-2,2')).toEqual([1, 2, 4]);
  expect(await turnsOf(path, '3-99')).toEqual([3, 4]);
  await expect(turnsOf(path, 5)).rejects.toThrow('this run ends with turn 4, so it has no turn 5');
  for (const turns of ['', '3-1', 'last-2', '1,,2', '-1', '1.5', 'first']) {
    await expect(turnsOf(path, turns)).rejects.toThrow('is not a turn or a range of turns');
  }
});

test('any state can be inspected, and no getter is called', async () => {
  const turn = `const gone = world.add('miners', 0);
    world.remove(gone);
    Object.assign(state, { self: state, world, gone, byName: new Map([['a', 1]]), byNumber: new Map([[1, 2]]), seen: new Set([3]),
      bytes: Uint8Array.of(1), far: Infinity, big: 5n, none: undefined, act() {}, deck: new (class { cards = [7]; })() });
    Object.defineProperty(state, 'drawn', { enumerable: true, get() { throw new Error('called'); } });`;
  const { frames } = await replay(project(gameWith(turn))('e.yaml'), 1, { turns: 1, inspect: true });
  expect(frames[0].state).toEqual({
    ...{ gold: 10, boss: { id: 0, species: 'miners', row: 1, column: 1 } },
    ...{
      self: '(the same as state)',
      world: '(the same as world)',
      act: '(a function)',
      drawn: '(a getter)',
    },
    gone: { id: 1, species: 'miners', row: 0, column: 0, removed: true },
    ...{ byName: { a: 1 }, byNumber: [[1, 2]], seen: [3], bytes: [1], deck: { cards: [7] } },
    ...{ far: 'Infinity', big: '5', none: null },
  });
});

describe('a run that fails', () => {
  const THROWS = gameWith("if (world.turn === 3) throw new Error('cave-in');");

  test('shows its frames and lines up to the error, and `last` is the turn before it', async () => {
    const path = project(THROWS);
    const { code, stdout, stderr } = await command(path);
    expect(stdout.match(/^TURN \d/gm)).toEqual(['TURN 0', 'TURN 1', 'TURN 2']);
    expect(code).toBe(1);
    expect(stderr).toMatch(
      /\[turn 3\] turn 3, line 15\nformicary: scenario 1, run 1: game.ts, line 15: in turn 3: cave-in\n$/,
    );
    expect(JSON.parse((await command(path, '--json', '--turns', 'last')).stdout)).toMatchObject({
      frames: [{ turn: 2 }],
      error: { message: expect.stringContaining('cave-in'), log: { length: 15 } },
    });
  });

  test('in a measure shows its last frame', async () => {
    const { code, stdout } = await command(project(gameWith('', 'measures: { bad: () => NaN },')));
    expect([code, stdout.match(/^TURN \d/gm).at(-1)]).toEqual([1, 'TURN 4']);
  });

  test.each([
    ['for (;;);', /\[turn 2\] turn 2, line 15\n$/],
    ["for (let n = 1; ; n++) if (n % 1e5 === 0) console.log('x'.repeat(500));", /\[turn 2\] x+\n$/],
  ])('by never ending, in %s, shows them too', async (loop, ending) => {
    const { stderr } = await command(project(gameWith(`if (world.turn === 2) ${loop}`)), '--turn-seconds', 1);
    expect(stderr.replace(/formicary: .*\n$/, '').slice(-600)).toMatch(ending);
    expect(stderr).toContain('run 1: game.ts: turn 2 did not end within 1 s');
  });
});

test("a folder's replay has the lines of a user's player, and none from playouts or checks", async () => {
  const path = project(gameWith('', "series: { one: () => (console.log('asked'), 1) },"), {
    'e.yaml': `${EXPERIMENT}species: { miners: bot.ts }`,
    'bot.ts':
      "export default class { choose({ options, after }) { after('left', () => 0); console.log('thinking'); return options[1]; } }",
  });
  await runExperiment(path('e.yaml'), { out: path('out'), workers: 1 });
  const [{ log, choices }] = (await replay(path('out'), 2, { allowCode: true, turns: 2 })).frames;
  expect(log.slice(14)).toEqual(['turn 2, line 15', ...new Array(14).fill('thinking'), 'asked']);
  expect(new Set(choices.map(({ option }) => option))).toEqual(new Set(['right']));
});

test("a beetle's hunger and a Darwin creature's line are shown", async () => {
  const path = scratch({
    'ants.yaml': 'game: ants\nboard: { files: a }\ninline: { a: "B.......a\\n........." }',
    'darwin.yaml': `game: darwin\nturns: 3\nspecies: { walker: w }\nboard: { files: b }
inline: { w: "hop\\nleft\\ngo 0", b: "1 5 5 2 f 0 0 e w 4 0 e 1 1" }`,
  });
  const inspected = async (file) => (await replay(path(file), 1, { turns: '1-2', inspect: true })).frames;
  expect((await inspected('ants.yaml'))[1].creatures.map(({ traits }) => traits)).toEqual([
    { turns_since_meal: 2 },
    {},
  ]);
  expect((await inspected('darwin.yaml')).map(({ creatures }) => creatures[1])).toMatchObject([
    { species: 'walker', column: 1, facing: 'east', traits: { line: 1 } },
    { species: 'walker', column: 1, facing: 'north', traits: { line: 0 } },
  ]);
});

test.each([
  { game: 'ants', board: { population: { ants: 9, beetles: 3 } } },
  { game: 'ants', until: 'last_turn', turns: 60, board: { population: { ants: 2, beetles: 3 } } },
  { game: 'darwin', turns: 80, board: { rows: 4, columns: 4, population: { rover: 3, food: 3 } } },
])("the last frame is the row's, in %j", async (experiment) => {
  const path = scratch();
  await runExperiment({ ...experiment, runs: 8 }, { out: path() });
  for (const row of rows(path('runs.csv'))) {
    const [{ turn, winner, counts }] = (await replay(path(), Number(row.run), { turns: 'last' })).frames;
    const finals = Object.entries(counts).map(([name, count]) => [`${name}_final`, `${count}`]);
    expect(row).toMatchObject({
      turns_played: `${turn}`,
      winner: winner ?? '',
      ...Object.fromEntries(finals),
    });
  }
});
