import { once } from 'node:events';
import { expect, test } from 'vitest';
import { formicary, start } from '../support/cli.js';
import { scratch } from '../support/files.js';

const FRAMES = 'TURN 1\n # *\n    \n\nTURN 2\n  #*\n    \n\n';
const board = () => scratch({ 'my board.txt': 'B..a\n....\n' })('my board.txt');

test("play ants asks the course's four questions, in order, on standard error", async () => {
  const { code, stdout, stderr } = await formicary(['play', 'ants'], { input: `${board()}\r\n*\r\n#\r\n2` });
  expect({ code, stdout }).toEqual({ code: 0, stdout: FRAMES });
  expect(stderr).toMatch(/^.*filename.*\n.*ant.*\n.*beetle.*\n.*turns.*\n$/);
});

test('it asks only for what the arguments leave out, and answers may share a line', async () => {
  const { stdout, stderr } = await formicary(['play', 'ants', board(), '--ant', '*'], { input: '# 2\n' });
  expect(stdout).toBe(FRAMES);
  expect(stderr).toMatch(/^.*beetle.*\n.*turns.*\n$/);
});

test.each([
  [
    '#..*',
    ['--ant', '*', '--beetle', '#'],
    /column 1: --beetle changes only what is printed.*\n.*B for a beetle/,
  ],
  ['#..*', [], /`#` is neither an ant nor a beetle\n.*change only what is printed/],
  ['B..a', ['--rows', 2], /is drawn with dots as 1×4, but --rows is 2/],
  ['B..a', ['--rows', 1, '--columns', 10], /but --columns is 10/],
  [Buffer.from('B\xa0a', 'latin1'), [], /line 1, column 2: .*not valid UTF-8\nSave the file as UTF-8/],
])('play ants names the cause when a board does not fit the options %#', async (drawn, options, message) => {
  const { code, stderr } = await formicary(['play', 'ants', scratch({ drawn })('drawn'), ...options]);
  expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringMatching(message) });
});

test('a size that agrees with a dotted board is accepted', async () => {
  const args = ['play', 'ants', board(), '--rows', 2, '--columns', 4];
  expect(await formicary(args, { input: '* # 2' })).toMatchObject({ code: 0, stdout: FRAMES });
});

test("play darwin prints the course's frames, with one blank line between cases and none at the end", async () => {
  const one = '3 4\n2\nh 0 0 e\nf 2 3 n\n3 2\n';
  const frames =
    '*** Darwin 3x4 ***\nTurn = 0.\n  0123\n0 h...\n1 ....\n2 ...f\n\nTurn = 2.\n  0123\n0 ..h.\n1 ....\n2 ...f\n';
  expect(await formicary(['play', 'darwin'], { input: `2\n\n${one}\n${one}` })).toMatchObject({
    code: 0,
    stdout: `${frames}\n${frames}`,
  });
});

test('its labels count modulo 10, and the coins start again for every case', async () => {
  const one = '11 11\n2\nr 0 5 n\nr 10 5 s\n60 60\n';
  const { stdout } = await formicary(['play', 'darwin'], { input: `2\n${one}${one}` });
  const [first, second] = stdout.split(/\n(?=\*\*\*)/);
  expect(first).toMatch(/\n {2}01234567890\n0 .*\n1 [\s\S]*\n9 .*\n0 /);
  expect(second).toBe(first);
});

test('it ends quietly when its reader leaves', async () => {
  const { child, ended } = start([
    'play',
    'ants',
    board(),
    '--ant',
    'a',
    '--beetle',
    'B',
    '--turns',
    100_000,
  ]);
  await once(child.stdout, 'data');
  child.stdout.destroy();
  expect(await ended).toMatchObject({ code: 0, stderr: '' });
});

test.each([
  [[], /name a command/],
  [['rnu'], /Did you mean run/],
  [['run'], /Not enough non-option arguments/],
  [['run', 'e.yaml', '--workers', '0'], /--workers must be a whole number from 1/],
  [['run', 'e.yaml', '--wrokers', '2'], /Unknown argument: wrokers/],
  [['run', 'nowhere.yaml'], /nowhere.yaml: there is no such file/],
  [['run', 'e.yaml', '--seed', 'caf\ufffd'], /argument 4 has a character that is not valid UTF-8/],
  [['play'], /name a game: ants or darwin/],
  [['play', 'ants'], /no answer to "Initial grid filename"/],
  [['play', 'darwin', '--species', 'hunter.txt'], /LETTER=FILE/],
])('formicary %j exits with 2', async (args, message) => {
  expect(await formicary(args)).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});
