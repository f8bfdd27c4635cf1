import fc from 'fast-check';
import seedrandom from 'seedrandom';
import { describe, expect, test } from 'vitest';
import { ants } from '../../src/games/ants/index.js';
import { referenceEngine } from '../../src/games/ants/reference-engine.js';
import { ANTS_SPECIES, completeRules } from '../../src/games/ants/rules.js';
import { typedEngine } from '../../src/games/ants/typed-engine.js';
import { drawRows } from '../../src/games/board.js';
import { bundleModule } from '../../src/games/code/bundle.js';
import { ModuleSupervisor } from '../../src/games/code/supervisor.js';
import { frameTexts } from '../../src/games/playthrough.js';
import { Ant, ArmyOfAnts, Beetle, InputError, WEST } from '../../src/index.js';
import { antsRules, randomBoard, sizes } from '../support/arbitraries.js';
import { drawnAntsBoard, playStarts } from '../support/batches.js';
import { antsSetup } from '../support/engines.js';
import { ROOT, scratch } from '../support/files.js';

const BASES = { ants: 'Ant', beetles: 'Beetle' };

async function codeOf(file, text) {
  return (await bundleModule(scratch({ [file]: text })(file), file)).code;
}

/** Takes the body of a class for either species, or both. It starts on line 3 of ants.ts or beetles.ts. */
async function speciesWith(bodies) {
  const withCode = async (entry) => {
    const text = `import * as f from 'formicary';\nexport default class extends f.${BASES[entry.name]} {\n${bodies[entry.name]}\n}`;
    return { ...entry, code: await codeOf(`${entry.name}.ts`, text) };
  };
  return Promise.all(ANTS_SPECIES.map((entry) => (entry.name in bodies ? withCode(entry) : entry)));
}

function boardsOf(engine, setup, board, turns) {
  const supervisor = new ModuleSupervisor();
  const simulation = engine.openSimulation({ ...setup, supervisor }, board);
  return supervisor.run(() => {
    simulation.start({ board, random: seedrandom('run') });
    return Array.from({ length: turns }, () => {
      simulation.advance(1);
      return drawRows(simulation.snapshot(), ['a', 'B'], '.').join(' ');
    });
  });
}

function record(engine, setup, size, seed) {
  const starts = [1, 2, 3].map((run) => ({
    board: randomBoard(size, `${seed} ${run}`, 2),
    random: seedrandom(`${seed} ${run}`),
  }));
  return playStarts(engine, setup, starts, { turns: 12 });
}

/** Each has the classes, the board before and after, and the turns between. */
const RULES = [
  ['a beetle may stay', { beetles: 'move() { return null; }' }, 'B.a.', 'B..a', 1],
  ['a beetle stays if it steps off the board', { beetles: 'move() { return f.WEST; }' }, 'B.', 'B.', 1],
  ['a beetle eats the ant that it steps on', { beetles: 'move() { return f.WEST; }' }, 'aBa', 'B.a', 1],
  ['an ant cannot step on a beetle', { ants: 'move() { return f.WEST; }' }, 'B.a', '.Ba', 1],
  ['a child is not born on a taken square', { ants: 'breed() { return f.EAST; }' }, 'a.B', 'aB.', 1],
  ['or off the board', { beetles: 'breed() { return f.NORTH; }' }, 'B.', '.B', 1],
  ['a creature can breed in any turn', { ants: 'breed() { return f.WEST; }' }, '..a', 'aaa', 2],
  ['a beetle decides when it starves', { beetles: 'starve(turn) { return turn === 2; }' }, 'B', '.', 2],
  [
    'each creature remembers for itself',
    { ants: 'steps = 0; move() { return this.steps++ < 1 ? f.EAST : null; }' },
    'a.a...',
    '.a.a..',
    2,
  ],
  [
    'isFree is false toward its own kind and toward the edge',
    { ants: 'move(view) { return view[f.NORTH].isFree || view[f.EAST].isFree ? null : f.SOUTH; }' },
    'aa. ...',
    '.a. a..',
    1,
  ],
  [
    'a constructor need not pass its arguments on for this.rules to be right',
    {
      ants: 'constructor() { super(); this.way = this.rules.beetle_breed_every - 1; } move() { return this.way; }',
    },
    'a.',
    '.a',
    1,
    { beetle_breed_every: 2 },
  ],
  [
    'or for a newborn beetle to start fed',
    { beetles: 'constructor() { super(); } move() { return null; }' },
    'B.',
    '.B',
    7,
    { beetle_breed_every: 4 },
  ],
];

describe.each([referenceEngine, typedEngine])('on $name', (engine) => {
  test.each(RULES)('%s', async (_rule, bodies, before, after, turns, rules = {}) => {
    const setup = { species: await speciesWith(bodies), rules: completeRules(rules) };
    expect(boardsOf(engine, setup, drawnAntsBoard(before), turns).at(-1)).toBe(after);
  });

  test('subclasses that change nothing equal the built-in species', async () => {
    const species = await speciesWith({ ants: '', beetles: '' });
    fc.assert(
      fc.property(sizes(12), fc.nat(), antsRules, (size, seed, rules) => {
        const { curves, history } = record(engine, { species, rules }, size, seed);
        expect(record(ants.engines[0], antsSetup(rules), size, seed)).toMatchObject({ curves, history });
      }),
      { numRuns: 40 },
    );
  });

  const FAULTS = [
    [{ ants: 'move() {}' }, "ants.ts: in turn 1: an ant's move returned undefined, but must return NORTH"],
    [{ ants: 'move() { return 4; }' }, "an ant's move returned 4"],
    [{ ants: 'move() { return -1; }' }, "an ant's move returned -1"],
    [{ ants: 'move() { return 1.5; }' }, "an ant's move returned 1.5"],
    [{ ants: 'move() { return "1"; }' }, "an ant's move returned the text"],
    [{ ants: 'async move() { return 1; }' }, 'a module cannot be async'],
    [{ ants: 'breed() { return false; }' }, "an ant's breed returned false"],
    [{ beetles: 'move() { return NaN; }' }, "beetles.ts: in turn 1: a beetle's move returned NaN"],
    [{ beetles: 'starve() { return 0; }' }, "a beetle's starve returned 0, but must return true or false"],
    [
      { ants: '\nbreed(turn) { return turn < 2 ? null : this.no.way; }' },
      'ants.ts, line 4: in turn 2: TypeError',
    ],
    [{ ants: 'move(view) { view[0].room = 1; }' }, 'ants.ts, line 3: in turn 1: TypeError'],
    [{ ants: 'breed(turn, isEmpty) { isEmpty[0] = true; }' }, 'ants.ts, line 3: in turn 1: TypeError'],
    [{ ants: 'move(view) { return view[0].free ? 0 : null; }' }, '`free` is not a part of a sight'],
    [{ beetles: 'starve(turn) { return turn > this.rules.starve_after; }' }, '`starve_after` is not a rule'],
    [
      { beetles: 'starve() { return this.turnsSinceMeal() > 3; }' },
      'line 3: in turn 1: turnsSinceMeal needs the turn',
    ],
    [{ beetles: 'x = this.no.way;' }, 'beetles.ts, line 3: in the setup: TypeError'],
    [{ ants: 'move() { this.rules.ant_breed_every = 1; }' }, 'ants.ts, line 3: in turn 1: TypeError'],
  ];

  test.each(FAULTS)('%j is an error, in a batch and when watched', async (bodies, message) => {
    const setup = { species: await speciesWith(bodies), rules: {} };
    const board = drawnAntsBoard('B.......a');
    expect(() => playStarts(engine, setup, [{ board }], { turns: 3 })).toThrow(message);
    expect(() => boardsOf(engine, setup, board, 3)).toThrow(message);
  });
});

// Any difference in what it is told, or in the order of the calls, changes what it does from then on.
const ERRATIC = `
  mood = Math.floor(Math.random() * 1e6);
  kept = [];
  decide(...told) {
    for (const character of JSON.stringify(told)) this.mood = (this.mood * 31 + character.charCodeAt(0)) % 1000003;
    return (this.mood + Math.floor(Math.random() * 3)) % 12;
  }
  move(view) {
    const choice = this.decide(view, this.kept);
    this.kept = view;
    return choice < 4 ? choice : choice < 6 ? null : super.move(view);
  }
  breed(turn, isEmpty) {
    const choice = this.decide(turn, isEmpty);
    return choice < 4 && turn % 2 === 0 ? choice : super.breed(turn, isEmpty);
  }
  eat(turn) { this.decide(turn); super.eat(turn); }
  starve(turn) { return this.decide(turn) === 0 || super.starve(turn); }`;

test.each([[['ants']], [['beetles']], [['ants', 'beetles']]])(
  'typed equals reference for %j that remember and draw',
  async (names) => {
    const species = await speciesWith(Object.fromEntries(names.map((name) => [name, ERRATIC])));
    const wide = fc.constantFrom({ rows: 2, columns: 70 }, { rows: 35, columns: 3 });
    fc.assert(
      fc.property(fc.oneof(sizes(7), wide), fc.nat(), antsRules, (size, seed, rules) => {
        const setup = { species, rules };
        const board = randomBoard(size, seed, 2);
        expect(boardsOf(typedEngine, setup, board, 6)).toEqual(boardsOf(referenceEngine, setup, board, 6));
        expect(record(typedEngine, setup, size, seed)).toEqual(record(referenceEngine, setup, size, seed));
      }),
      { numRuns: 15 },
    );
  },
);

test('typed tells a creature what reference does on the longest board', async () => {
  const setup = {
    species: await speciesWith({ ants: 'move(view) { throw new Error(JSON.stringify(view)); }' }),
    rules: {},
  };
  const board = drawnAntsBoard(`a${'.'.repeat(1998)}B`);
  for (const engine of [typedEngine, referenceEngine]) {
    expect(() => boardsOf(engine, setup, board, 1)).toThrow(
      '{"distance":1998,"antsAround":0,"room":1999,"isFree":true}',
    );
  }
});

test('simd objects to a module, and replay plays it with the chance of its run', async () => {
  const setup = {
    species: await speciesWith({ ants: 'move() { return Math.floor(4 * Math.random()); }' }),
    rules: {},
  };
  const board = drawnAntsBoard('... .a. ...');
  expect(ants.engines[0].objection({ setup, size: board })).toMatch('only the built-in');
  const supervisor = new ModuleSupervisor();
  const replay = { setup: { ...setup, supervisor }, board, turns: 1, random: () => 0.8 };
  expect(supervisor.run(() => [...frameTexts(ants, replay)])).toEqual(['TURN 1\n   \na  \n   \n\n']);
  expect(ants.instructions(replay)).toMatch('ants: ants.ts');
});

test.each([
  ['export default class {}', /^Write: import/],
  ['export const ant = 1;', /^Write: import/],
  ["import { Ant } from 'formicary'; export default new Ant();", /^Write: import/],
  [
    "import { Beetle } from 'formicary'; export default class extends Beetle {}",
    /name it as species.beetles/,
  ],
])('checkCode refuses as ants: %s', async (text, hint) => {
  const code = await codeOf('mine.ts', text);
  const check = () => ants.checkCode('ants', code, new ModuleSupervisor());
  expect(check).toThrow(InputError);
  expect(check).toThrow('mine.ts: its default export must be a class that extends Ant');
  expect(check).toThrow(expect.objectContaining({ hint: expect.stringMatching(hint) }));
});

test.each([
  ['ants', 'Move() { return null; }', '`Move` is never called; did you mean `move`?'],
  ['beetles', 'starves() { return false; }', '`starves` is never called; did you mean `starve`?'],
  ['ants', 'starve() { return true; }', '`starve` is never called; only beetles starve'],
  ['ants', 'chooseMove() { return 0; }', '`chooseMove` is never called; did you mean `move`?'],
  [
    'ants',
    'breed() { return null; } pickMove = () => 0;',
    '`pickMove` is never called; did you mean `move`?',
  ],
  [
    'ants',
    'think() { return this.way(); } way() { return 0; }',
    '`think` is never called; the game calls only `move` and `breed`',
  ],
  ['ants', 'static move() { return 0; }', '`move` is static'],
  ['beetles', 'eat() { this.meals = 1; }', '`eat` replaces the one by which hunger is counted'],
  ['beetles', 'turnsSinceMeal = () => 9;', '`turnsSinceMeal` replaces the one'],
])('checkCode refuses %s with %s', async (name, body, message) => {
  const { code } = (await speciesWith({ [name]: body })).find((entry) => entry.name === name);
  expect(() => ants.checkCode(name, code, new ModuleSupervisor())).toThrow(message);
});

test('checkCode allows a helper that is named much like a decision', async () => {
  const [{ code }] = await speciesWith({
    ants: 'moves() { return [0]; } move() { return this.moves()[0]; }',
  });
  expect(() => ants.checkCode('ants', code, new ModuleSupervisor())).not.toThrow();
});

test.each([
  [
    'a helper named like an inherited one',
    'nearest() { return []; } best() { return 0; } firstEmpty() { return 0; }',
  ],
  ['an eat that calls the inherited one', 'meals = 0; eat(turn) { super.eat(turn); this.meals++; }'],
])('a beetle with %s plays as the built-in one', async (_, beetles) => {
  const species = await speciesWith({ beetles });
  const size = { rows: 8, columns: 8 };
  ants.checkCode('beetles', species[1].code, new ModuleSupervisor());
  expect(record(typedEngine, { species, rules: {} }, size, 1)).toEqual(
    record(typedEngine, antsSetup(), size, 1),
  );
});

test('the wary ant sidesteps where the built-in one is stuck, and the prowler walks on past the middle', async () => {
  const shipped = async (index, file) => {
    const { code } = await bundleModule(`${ROOT}/experiments/ai/${file}`, file);
    ants.checkCode(ANTS_SPECIES[index].name, code, new ModuleSupervisor());
    return { species: ANTS_SPECIES.with(index, { ...ANTS_SPECIES[index], code }), rules: {} };
  };
  const last = (setup, drawing, turns) => boardsOf(typedEngine, setup, drawnAntsBoard(drawing), turns).at(-1);
  expect(last(antsSetup(), 'B.a ...', 1)).toBe('.Ba ...');
  expect(last(await shipped(0, 'wary.ts'), 'B.a ...', 1)).toBe('.B. ..a');
  expect(last(antsSetup(), 'B....', 4)).toBe('..B..');
  expect(last(await shipped(1, 'prowler.ts'), 'B....', 4)).toBe('....B');
});

test('ArmyOfAnts takes classes, for children too, and refuses the wrong ones', () => {
  class Westward extends Ant {
    breed() {
      return WEST;
    }
  }
  const army = new ArmyOfAnts(1, 4, {}, { ants: Westward }).addAnt(0, 3);
  army.playTurn();
  army.playTurn();
  expect(army.draw('a', 'B', '.')).toBe('.aaa\n');
  expect(() => new ArmyOfAnts(1, 4, {}, { ants: Beetle })).toThrow('ants must be a class that extends Ant');
});
