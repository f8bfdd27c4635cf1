import { describe, expect, test } from 'vitest';
import { readAntsBoard } from '../../src/games/ants/board-file.js';
import { drawRows } from '../../src/games/board.js';
import { ANTS_ENGINES } from '../support/engines.js';

const NEVER = 1000;

/** Each drawing has the board before on the left, and after on the right. */
const RULES = {
  'a beetle steps toward the nearest ant': `
    a..B.a   a...Ba`,
  'a beetle eats the ant that it steps on': `
    .Ba.   ..B.`,
  'a beetle sees through beetles': `
    a.B.B.....   aB.B......`,
  'a beetle stays if a beetle is in its way': `
    BB..a   B.B.a`,
  'a beetle picks, of equally near ants, the one with most ants around it': `
    .a.   .a.
    .B.   ...
    .a.   .B.
    a..   a..`,
  'a crowd does not count if its ant is farther': `
    aaa.Ba   aaa..B`,
  'a crowd counts diagonal neighbours': `
    a......   a......
    .a.B.a.   a.B...a`,
  'equal crowds go north first': `
    ..a..   ..a..
    .....   ..B..
    a.B.a   a...a
    .....   .....
    ..a..   ..a..`,
  'then east': `
    .....   .....
    a.B.a   a..Ba
    .....   .....
    ..a..   ..a..`,
  'then south, before west': `
    a.B   a..
    ...   ..B
    ..a   ..a`,
  'with no ant in sight, a beetle steps toward the farthest edge': `
    a....   a....
    ...B.   ..B..`,
  'equally far edges go north first': `
    ...   .B.
    .B.   ...
    ...   ...`,
  'and east before south': `
    B..   .B.
    ...   ...
    ...   ...`,
  'and south before west': `
    ..B   ...
    ...   ..B
    ...   ...`,
  'a beetle on a single square stays': `
    B   B`,
  'a beetle acts once, though it moves into a square not yet visited': `
    B....   .B...`,
  'creatures act column by column, so the left beetle gets the ant': `
    .B   .B
    Ba   .B`,
  'and top to bottom': `
    B   .
    a   B
    B   B`,
  'an ant with no beetle in sight stays': `
    .B...   ..B..
    a....   a....`,
  'an ant steps directly away from the nearest beetle, after the beetles have moved': `
    B..a..   .B..a.`,
  'even toward a farther beetle': `
    B..a.....B   .B..a...B.`,
  'an ant sees through ants, and finds the board as those before it left it': `
    .aa...B   aa...B.`,
  'an ant stays if its square is occupied': `
    B..aa.   .B.a.a`,
  'an ant stays at the edge': `
    B..a   .B.a`,
  'between equally near beetles, an ant takes the first direction with none': `
    .......   ...a...
    B..a..B   .B...B.
    .......   .......`,
  'even if that leads off the board': `
    B..a..B   .B.a.B.
    .......   .......`,
  'a beetle at any distance rules a direction out': `
    ...B...   .......
    .......   ...B...
    .......   .......
    .......   .......
    B..a..B   .B...B.
    .......   ...a...`,
  'with beetles all round and a tie for nearest, an ant steps toward the farthest': `
    ....B...   ........
    ........   ....B...
    ........   ........
    B...a..B   .B.a..B.
    ........   ........
    ........   ....B...
    ....B...   ........`,
  'equally far beetles go by north, east, south, west': `
    ...B....   ........
    ........   ...B....
    ........   ........
    B..a...B   .B..a.B.
    ........   ........
    ........   ........
    ........   ...B....
    ...B....   ........`,
};

const OVER_TIME = [
  ['a beetle lives through four turns without a meal', 4, {}, `B   B`],
  ['and dies in the fifth, though it was blocked in all of them', 5, {}, `B   .`],
  ['one that eats in turn 2 is alive in turn 6', 6, {}, `B.a   ..B`],
  ['and dies in turn 7', 7, {}, `B.a   ...`],
  ['ants do not breed before turn 3', 2, {}, `a...   a...`],
  ['they breed in turn 3, and a child does not breed in that phase', 3, {}, `a...   aa..`],
  ['and again in turn 6', 6, {}, `a...   aaa.`],
  ['a child goes north first', 3, {}, `...   .a.\n.a.   .a.\n...   ...`],
  ['then east', 3, {}, `.a.   .aa\n...   ...`],
  ['then south', 3, {}, `.a   .a\n..   .a`],
  ['then west', 3, {}, `.a   aa`],
  ['beetles do not breed before turn 8', 7, { beetle_starve_after: NEVER }, `B.   .B`],
  ['they breed in turn 8', 8, { beetle_starve_after: NEVER }, `B.   BB`],
  ['a newborn starts as if it had just eaten', 7, { beetle_breed_every: 4 }, `B.   .B`],
  ['a beetle starves before it can breed', 5, { beetle_breed_every: 5 }, `B.   ..`],
  ['ants breed before beetles', 1, { ant_breed_every: 1, beetle_breed_every: 1 }, `B..a   BBaa`],
  [
    'ants breed into the square of a beetle that has starved',
    1,
    { ant_breed_every: 1, beetle_starve_after: 1 },
    `B.a   .aa`,
  ],
];

function play(engine, drawing, turns, rules) {
  const lines = drawing
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/ +/));
  const [before, after] = [0, 1].map((side) => lines.map((line) => line[side]));
  const board = readAntsBoard(
    { name: 'before', text: before.join('\n') },
    { rows: before.length, columns: before[0].length },
  );
  return { drawn: drawRows(ANTS_ENGINES[engine](board, turns, rules).at(-1), ['a', 'B'], '.'), after };
}

describe.each(Object.keys(ANTS_ENGINES))('%s', (engine) => {
  const oneTurn = Object.entries(RULES).map(([rule, drawing]) => [rule, 1, {}, drawing]);
  test.each([...oneTurn, ...OVER_TIME])('%s', (_rule, turns, rules, drawing) => {
    const { drawn, after } = play(engine, drawing, turns, rules);
    expect(drawn).toEqual(after);
  });
});
