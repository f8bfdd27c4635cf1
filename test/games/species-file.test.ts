import fc from 'fast-check';
import { expect, test } from 'vitest';
import { writeProgram } from '../../src/games/darwin/instructions.js';
import { readSpecies, readSpeciesListing } from '../../src/games/darwin/species-file.js';
import { soundProgram } from '../support/arbitraries.js';

const read = (text, warn) => writeProgram(readSpecies({ name: 'x.txt', text }, warn));
const TRAP = '0: if_enemy 3\n1: left\n2: go 0\n3: infect\n4: go 0\n';
const LABELLED = 'top:\nifenemy bite\nleft\ngo top\n\nbite:\ninfect\ngo top';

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
  ['GOTO and a count', 'Hop\n5\nIFENEMY 3\nLEFT\nGOTO 0\nINFECT\nGO TO 0'],
  ['a colour and a count', 'Trap\nred\n5\nifenemy 4\nleft\ngoto 1\ninfect\ngoto 1'],
  ['labels, under a name that spells an instruction', `Hop\n\n${LABELLED}`],
  ['labels, and notes with a heading', `${LABELLED}\n\nNotes:\nStrategy: left until it can\ngo home`],
  ['labels beside instructions, in any case', 'Top: if enemy bite\nleft\ngo top\nBITE: infect\nend: go TOP'],
  ['labels that spell a colour or an instruction', 'ifenemy red\nleft:\nleft\ngo 0\n\nred:\n\ninfect\ngo 0'],
  ['a first jump before a blank line and a label', 'ifenemy b\n\na:\nleft\ngo 0\nb:\ninfect\ngo 0'],
  ['a name with a colon, in a file without labels', 'Trap:\nifenemy 4\nleft\ngo 1\ninfect\ngo 1'],
  ['infect with the first line, from 1', 'ifenemy 4\nleft\ngo 1\ninfect 1\ngo 1'],
  ['infect with the first line, from 0', TRAP.replace('infect', 'infect 0')],
  ['infect with the first label', LABELLED.replace('infect', 'infect top')],
  ['undecodable bytes in a name and in comments', `Zo\ufffd\n${TRAP.replace('left', 'left \ufffd')}`],
  ['old Mac line ends and tabs', TRAP.replaceAll('\n', '\r').replaceAll(' ', '\t')],
])('reads %s', (_form, text) => {
  expect(read(text, expect.unreachable)).toBe(TRAP);
});

test.each([
  ['a name', 'Spin\nred\nhop\nleft\ngo 1', 0],
  ["Stanford's spelling", 'hop\nifwall 1\ngo 1', 0],
  ['an underscore, over a name', 'Spin\nhop\nleft\nif_wall 1\nright\ngo 1', 1],
  ['a jump to 0, over a name', 'Spin\nhop\nleft\nifwall 0\ngo 1', 1],
  ['line numbers, over an underscore', '1: hop\n2: if_wall 1\n3: go 1', 0],
])('the counting is settled by %s', (_sign, text, lastTarget) => {
  expect(readSpecies({ name: 'x.txt', text }).at(-1)).toEqual({ operation: 'go', target: lastTarget });
});

test("each instruction's line in the author's file is known", () => {
  expect(readSpeciesListing({ name: 'x.txt', text: `Trap\n\n${LABELLED}` }).lines).toEqual([4, 5, 6, 9, 10]);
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

test.each([
  ['hop 2\ngo 0', 'line 1: `hop` takes no number, so 2 is a comment'],
  ['Walker\n3\nhop\ngo 0', 'line 2: the count is 3, but the program has 2 instructions'],
  ['left\n\ntop:\nhop\ngo top', "line 1: `left` is taken as the species' name"],
])('plays with a warning %#', (text, warning) => {
  const warnings = [];
  expect(read(text, (message) => warnings.push(message))).toBe('0: hop\n1: go 0\n');
  expect(warnings).toEqual([expect.stringContaining(warning)]);
});

test('notes that hold old code are named as such, with # as the remedy', () => {
  expect(() => read(`${TRAP}\nAn older version was\nhop\ngo 0`)).toThrow(
    expect.objectContaining({
      message: expect.stringMatching(/line 7: `An older version was` looks like a note.*code.*line 8/),
      hint: expect.stringMatching(/old code.*#/),
    }),
  );
});

test.each([
  ['hop\nleft\ngo 1', /line 3: .*from 0 or from 1/],
  ['hop\ngo 1', /line 2: .*from 0 or from 1/],
  ['Walker\nifwall 3\nhop\ngo 1', /line 2: facing a wall, it loops/],
  ['infect 2\ngo 0', /line 1: .*`infect 2` cannot be played as written/],
  ['infect 1\ngo 0', /line 1: .*`infect 1` cannot be played as written/],
  ['Biter\ninfect 0\ngo 1', /line 2: .*`infect 0` cannot be played as written/],
  [LABELLED.replace('infect', 'infect bite'), /line 7: .*`infect bite` cannot be played as written/],
  ['top:\nhop\ngo tpo', /line 3: there is no label `tpo`/],
  ['top:\nhop\ntop:\ngo top', /line 3: the label `top` is defined twice/],
  ['hop\ngo end\n\nend:', /line 4: no instruction follows the label `end`/],
  ['top:\nif_wall 3\nhop\ngo top\nleft\ngo top', /line 2: .*whether a label counts as a line/],
  ['caf\ufffd:\nhop\ngo caf\ufffd', /line 1: .*not valid UTF-8/],
  ['ifenmy top\n\ntop:\nhop\ngo top', /line 1: .*misspelt `if_enemy`/],
  ['jump top\n\ntop:\nhop\ngo top', /line 1: .*name or an instruction/],
  ['start: left\nhop\ngo 0', /line 1: .*name or an instruction/],
  ['Name: Hop\ntop:\nhop\ngo top', /line 1: .*name or an instruction/],
  ['hpo\nleft\ngo 0', /line 1: `hpo` could be the species' name or a misspelt `hop`/],
  ['if_enmy 2\nleft\ngo 0', /line 1: .*misspelt `if_enemy`/],
  ['jump 2\nleft\ngo 0', /line 1: .*name or an instruction/],
  ['Left Hook\nifenemy 4\nleft\ngo 1\ninfect\ngo 1', /line 1: .*name or an instruction/],
  ['Hop\n\nifwall 4\nhop\ngo 1\nleft\ngo 1', /line 1: .*name or an instruction/],
  ['If_Food 3\nleft\ngo 0\nhop\ngo 0', /line 1: .*name or an instruction/],
  ['Jump 2\nleft\nhop\ngo 0', /line 1: .*name or an instruction/],
  ['turn_left\nhop\ngo 0', /line 1: .*misspelt `left`/],
  ['hop()\nleft\ngo 0', /line 1: .*misspelt `hop`/],
  ['- hop\nleft\ngo 0', /line 1: .*misspelt `hop`/],
  ['hop\ngo 0\n\nthis part is for walls\nleft\ngo 0', /line 4: `this part is for walls` looks like a note/],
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
