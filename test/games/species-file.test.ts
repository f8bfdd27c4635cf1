import fc from 'fast-check';
import { expect, test } from 'vitest';
import { writeProgram } from '../../src/games/darwin/instructions.js';
import { readSpecies } from '../../src/games/darwin/species-file.js';
import { soundProgram } from '../support/arbitraries.js';

const read = (text, warn) => writeProgram(readSpecies({ name: 'x.txt', text }, warn));
const TRAP = '0: if_enemy 3\n1: left\n2: go 0\n3: infect\n4: go 0\n';

test.each([
  ['numbers with dots, under a name', 'Trap\n 0. if_enemy 3\n 1. left\n 2. go 0\n 3. infect\n 4. go 0'],
  ['numbers from 1', '1: if_enemy 4\n2: left\n3: go 1\n4: infect\n5: go 1'],
  ['numbers with no mark', '0 if_enemy 3\n1 left\n2 go 0\n3 infect\n4 go 0'],
  ['numbers on the targets only', 'ifenemy 4\nleft\ngo 1\n4: infect\ngo 1'],
  ["Stanford's, from 1", 'Flytrap\nifenemy 4\nleft\ngo 1\ninfect\ngo 1\n\nIt sits and spins.'],
  [
    'a name that spells an instruction, with a colour',
    'Hop\nlight gray\nifenemy 3\nleft\ngo 0\ninfect\ngo 0',
  ],
  ['the same with a hexadecimal colour', 'Hop\n#ff8800\nifenemy 3\nleft\ngo 0\ninfect\ngo 0'],
  ['the same before line 0', `Left\n${TRAP}`],
  [
    'comments and blank lines inside',
    '# mine\n\nif_enemy 3 # bite?\nleft turn\ngo 0\n\ninfect it\ngo 0 again',
  ],
  ['prose that starts like an instruction', 'ifenemy 4\nleft\ngo 1\ninfect\ngo 1\n\nLeft alone, it spins.'],
  ['prose that starts with a number', `${TRAP}\n2 of these hold a corner.`],
  [
    'prose that wraps onto what looks like an instruction',
    `${TRAP}\nIt was made, in the autumn of\n2019. Those that only\ngo 2 squares turn to the\nleft`,
  ],
  [
    'a name that spells an instruction, above lines numbered from 1',
    'Left Hook\n1. ifenemy 4\n2. left\n3. go 1\n4. infect\n5. go 1',
  ],
  ['a space in if enemy, and marks after the numbers', 'if enemy 3\nleft\ngo 0, again\ninfect\ngo 0.'],
  ['old Mac line ends and tabs', TRAP.replaceAll('\n', '\r').replaceAll(' ', '\t')],
])('reads %s', (_form, text) => {
  expect(read(text)).toBe(TRAP);
});

test('of two valid countings, takes the one that leaves no line unreachable', () => {
  expect(read('hop\nleft\nifwall 5\ngo 1\nright\ngo 1')).toBe(
    '0: hop\n1: left\n2: if_wall 4\n3: go 0\n4: right\n5: go 0\n',
  );
});

test('a loop through if_random that can exit is valid', () => {
  expect(read('if_random 0\nhop\ngo 0')).toBe('0: if_random 0\n1: hop\n2: go 0\n');
});

test.each(['Rover 2', 'Wall Hugger', 'Random', 'my_rover', 'Hopper'])('%s is a name', (name) => {
  expect(read(`${name}\nifenemy 4\nleft\ngo 1\ninfect\ngo 1`)).toBe(TRAP);
});

test('a first instruction is kept before a comment that looks like a colour, and in capitals', () => {
  expect(read('hop\n#decade\nleft\ngo 0')).toBe(read('Hop\nleft\ngo 0'));
  expect(read('Hop\nleft\ngo 0')).toBe('0: hop\n1: left\n2: go 0\n');
});

test('a number after an action is a comment, and is pointed out', () => {
  const warnings = [];
  expect(read('infect 2\ngo 0', (message) => warnings.push(message))).toBe('0: infect\n1: go 0\n');
  expect(warnings).toEqual(['x.txt, line 1: `infect` takes no number, so 2 is a comment']);
});

test.each([
  ['hop\nleft\ngo 1', /line 1: .*from 0 or from 1/],
  ['hpo\nleft\ngo 0', /line 1: `hpo` could be the species' name or a misspelt `hop`/],
  ['if_enmy 2\nleft\ngo 0', /line 1: .*misspelt `if_enemy`/],
  ['jump 2\nleft\ngo 0', /line 1: .*name or an instruction/],
  ['Left Hook\nifenemy 4\nleft\ngo 1\ninfect\ngo 1', /line 1: .*name or an instruction/],
  ['Hop\n\nifwall 4\nhop\ngo 1\nleft\ngo 1', /line 1: .*name or an instruction/],
  ['If_Food 3\nleft\ngo 0\nhop\ngo 0', /line 1: .*name or an instruction/],
  ['Goto 2\nleft\nhop\ngo 0', /line 1: .*name or an instruction/],
  ['turn_left\nhop\ngo 0', /line 1: .*misspelt `left`/],
  ['hop()\nleft\ngo 0', /line 1: .*misspelt `hop`/],
  ['- hop\nleft\ngo 0', /line 1: .*misspelt `hop`/],
  ['hop\ngo 0\n\nthis part is for walls\nleft\ngo 0', /line 4: `this` is not an instruction/],
  ['0: hop\n1: go 0\n\n2: wait', /line 4: `wait` is not an instruction/],
  ['if_wall 2\ngo 0\n\nlfet\ngo 0', /line 4: `lfet` is not an instruction/],
  ['0: hop\n2: go 0', /line 2: this instruction is numbered 2, but is number 1/],
  ['hop\ngo', /line 2: `go` needs the number of a line/],
  ['if_random 0\ngo 0', /line 1: .*loops without ever acting/],
  ['hop\nif_same 1\ngo 0', /line 2: facing its own species, it loops/],
  ['# nothing\n', /holds no instructions/],
  [`${'if_random 0\n'.repeat(40)}hop\ngo 0`, /line 1: .*more than the limit of 10,000 coins/],
  [`${'hop\n'.repeat(1000)}go 0`, /line 1001: is past the limit of 1,000/],
])('refuses %#', (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test('a clean file reads back as itself', () => {
  fc.assert(fc.property(soundProgram, (text) => read(text) === text));
});
