import { describe, expect, test } from 'vitest';
import { creatureAt, facingOf, speciesOf, squareOf } from '../../src/games/board.js';
import { BUILT_IN_SPECIES } from '../../src/games/darwin/built-in-species.js';
import { GlibcRandom } from '../../src/games/darwin/glibc-random.js';
import { Darwin, InputError, Species } from '../../src/index.js';
import { DARWIN_ENGINES } from '../support/engines.js';

const SPECIES = [
  ...BUILT_IN_SPECIES,
  { name: 'shy', letter: 's', program: '0: if_same 3\n1: hop\n2: go 0\n3: right\n4: go 0' },
  { name: 'wary', letter: 'w', program: '0: if_wall 3\n1: hop\n2: go 0\n3: left\n4: go 0' },
  { name: 'plodder', letter: 'p', program: '0: infect\n1: hop\n2: left\n3: go 0' },
];
const LETTERS = SPECIES.map(({ letter }) => letter);
const ARROWS = '^>v<';

/** A creature is a letter and an arrow. The board before is on the left, and after on the right. */
const RULES = [
  ['food turns left', 1, 'f^ .. | f< ..'],
  ['a hopper hops, once a turn', 1, 'h> .. .. | .. h> ..'],
  ['but not into a wall', 1, '.. h> | .. h>'],
  ['nor onto a creature', 1, 'h> f^ | h> f<'],
  ['a row acts from left to right, so the one behind is blocked', 1, 'h> h> .. | h> .. h>'],
  ['and follows if it comes later', 1, '.. h< h< | h< h< ..'],
  ['an upper row acts first', 1, '.. hv | .. ..\nh> .. | h> hv'],
  ['one that hops south does not act again', 1, 'hv | ..\n.. | hv\n.. | ..'],
  ['infection keeps the facing', 1, 'h^ t< | t^ t<'],
  ['one infected before its move runs its new program in that turn', 1, 't> h> f^ | t> t> t<'],
  ['an infected creature starts at line 0', 2, 'p> f> .. | p> .. p>'],
  ['a creature does not infect its own species', 1, 't> tv | t^ t>'],
  ['an action that does nothing ends the turn', 1, 'p> .. | p> ..'],
  ['and the program goes on from the next line', 3, 'p> .. | .. p^'],
  ['if_same jumps when its own species is ahead', 1, 's> s> f^ | sv s> f<'],
  ['if_wall jumps at a wall', 1, 'w< w> .. | wv .. w>'],
  // rand() from seed 0 is odd, even, odd, odd, odd, odd, even.
  [
    'if_random jumps on an odd number, drawn in reading order',
    1,
    'r^ r^ r^ r^ r^ r^ r^ | r> r< r> r> r> r> r<',
  ],
  ['no number is drawn without an if_random', 1, 'r^ r> .. f^ r^ | r> .. r> f< r<'],
];

function boardOf(lines) {
  const creatures = lines
    .flat()
    .flatMap(([letter, arrow], square) =>
      letter === '.' ? [] : [creatureAt(square, LETTERS.indexOf(letter), ARROWS.indexOf(arrow))],
    );
  return { rows: lines.length, columns: lines[0].length, creatures: Int32Array.from(creatures) };
}

function squaresOf({ rows, columns, creatures }) {
  const squares = new Array(rows * columns).fill('..');
  for (const creature of creatures) {
    squares[squareOf(creature)] = LETTERS[speciesOf(creature)] + ARROWS[facingOf(creature)];
  }
  return squares;
}

describe.each(Object.keys(DARWIN_ENGINES))('%s', (engine) => {
  test.each(RULES)('%s', (_rule, turns, drawing) => {
    const [before, after] = [0, 1].map((side) =>
      drawing.split('\n').map((line) => line.split(' | ')[side].split(' ')),
    );
    const boards = DARWIN_ENGINES[engine](SPECIES, { board: boardOf(before), coinSeed: 0 }, turns);
    expect(squaresOf(boards.at(-1))).toEqual(after.flat());
  });
});

test.each([
  [0, [1804289383, 846930886, 1681692777]],
  [1, [1804289383, 846930886, 1681692777]],
  [42, [71876166, 708592740, 1483128881]],
  [2147483647, [1065668062, 2142264300, 1066566375]],
  [4294967295, [254925627, 1205188300, 366127624]],
])("rand is glibc's after srand(%i)", (seed, expected) => {
  const random = new GlibcRandom(seed);
  expect(expected.map(() => random.next())).toEqual(expected);
});

describe('the exported classes', () => {
  const hopper = () => new Species().addInstruction('hop').addInstruction('go', 0);

  test('play a species made without a file, and a later creature replaces an earlier one', () => {
    const world = new Darwin(2, 3)
      .addSpecies('x', hopper())
      .addCreature('x', 0, 0, 's')
      .addCreature('x', 0, 0, 'e');
    world.playTurn();
    expect(world.draw()).toBe('Turn = 1.\n  012\n0 .x.\n1 ...\n');
  });

  test.each([
    [
      /loops without ever acting/,
      () => new Darwin(1, 1).addSpecies('x', new Species().addInstruction('go', 0)),
    ],
    [/no instructions/, () => new Darwin(1, 1).addSpecies('x', new Species())],
    [/needs a line/, () => new Species().addInstruction('go')],
    [/is not one of/, () => new Species().addInstruction('fly')],
    [/off the board/, () => new Darwin(1, 1).addSpecies('x', hopper()).addCreature('x', 1, 0, 'n')],
    [/no species/, () => new Darwin(1, 1).addCreature('x', 0, 0, 'n')],
  ])('refuse with %s', (message, mistake) => {
    expect(mistake).toThrow(InputError);
    expect(mistake).toThrow(message);
  });
});
