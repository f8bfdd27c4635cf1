import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { ants } from '../../src/games/ants/index.js';
import { creatureAt } from '../../src/games/board.js';
import { darwin } from '../../src/games/darwin/index.js';
import { withCharacters } from '../../src/games/own/board-file.js';
import { gameWithPieces, picturesOf, readMaps, refusal, SOKOBAN, sample } from '../support/maps.js';

const TWO_LEVELS = ['..####/###~.#/#pb.B#/######', '#####/#Pb.#/#####'];
const WALLS = { '#': 'wall', '.': [], p: 'player', b: 'box' };
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');

describe('a text map', () => {
  const levels = sample('two-levels.sok').toString();

  test.each([
    ['as it is', levels],
    ['from Notepad', `\ufeff${levels.replaceAll('\n', '\r\n')}`],
    ['in UTF-16', utf16(levels)],
    ['with trailing spaces', levels.replaceAll('\n', '   \n')],
    ['from a web page', levels.replaceAll(' ', '\u00a0')],
    ['with a title in Latin-1', Buffer.from(levels.replace('corner', 'café'), 'latin1')],
  ])('holds several boards %s', async (_, contents) => {
    expect(await picturesOf('a.sok', contents, SOKOBAN)).toEqual(TWO_LEVELS);
  });

  test.each([
    ['a.txt', ''],
    ['a.txt', '; 2'],
    ['a.txt', ':: a remark'],
    ['a.txt', 'Author:Someone\ndate: 1.2.2003'],
    ['a.txt', "Level 44\n'Easy!'"],
    ['a.txt', 'Comment:\nany words\n####\nComment-End:'],
    ['a.txt', 'Comment:'],
    ['a.sok', 'The second #2 of 3\nuurrDDl\n17'],
  ])('in %s is parted by %j', async (name, between) => {
    expect(await picturesOf(name, `#@#\n${between}\n#$#\n`, SOKOBAN)).toEqual(['#p#', '#b#']);
  });

  test("a line of the legend's own symbols is a row, whatever it looks like", async () => {
    expect(await picturesOf('a.txt', ';..\n.;.', { ';': 'wall', '.': [] })).toEqual(['#../.#.']);
  });

  test('tells the cases of a letter apart, and lets a dot be terrain', async () => {
    const game = gameWithPieces(['alpha', 'beta', 'hero']);
    const legend = { '%': 'wall', '.': 'goal', P: 'hero', A: 'alpha', a: 'beta', ' ': [] };
    expect(await picturesOf('a.lay', sample('both-cases.lay'), legend, { game })).toEqual([
      '######/#h.~b#/#a#~.#/######',
    ]);
  });

  test("passes over MovingAI's header", async () => {
    const legend = { '@': 'wall', T: 'wall', other: [] };
    expect(await picturesOf('a.map', sample('header.map'), legend)).toEqual(['.#../..##']);
    expect(await picturesOf('a.map', 'height 1\r\nwidth 2\r\nmap\r\n.@', legend)).toEqual(['.#']);
  });

  test('takes an emoji or an accented letter for one square', async () => {
    const legend = { '⬛': 'wall', '🐜': 'player', é: 'box' };
    expect(await picturesOf('a.txt', '⬛\ufe0f🐜e\u0301', legend)).toEqual(['#pb']);
  });

  test.each([
    ['#x#\n#y#\n\n#Px', /line 1, column 2: the legend does not list `x`, `y` and `P`/],
    ['###\nsome words\n###', /line 2, column 1: the legend does not list `s`, .*\n.*no row with `;`/],
    ['###\nwww\n###', /line 2, column 1: the legend does not list `w`/],
    ['###\n#.\n###', /line 2: this row has 2 squares and the first has 3\n.*' ': \[\]/],
    ['#\t#', /line 1, column 2: a tab has no known width/],
    [Buffer.from('#é', 'latin1'), /line 1, column 2: .* not valid UTF-8/],
    ['; only a note', /holds no board/],
    [`.\n${'.'.repeat(2001)}`, /line 2: this row is past the limit of 2,000/],
    ['.\n'.repeat(2001), /2001×1 is past the limit/],
  ])('refuses %#', async (contents, message) => {
    expect(await refusal(readMaps('a.txt', contents, WALLS))).toMatch(message);
  });

  test('a collection may have more lines than a board may have rows', async () => {
    expect(await readMaps('a.txt', '#p\n#b\n\n'.repeat(1000), WALLS)).toHaveLength(1000);
  });
});

describe('a spreadsheet', () => {
  test.each([
    ['a.csv', sample('spreadsheet.csv')],
    ['a.csv', '#,#,#,#\n#,p,,#\n,,b\n\n'],
    ['a.CSV', '"#","#","#","#"\r\n"#","p","","#"\r\n"","","b",""'],
    ['a.csv', '#, #, #, #\r\r\n#, p, , #\r\r\n , , b, \r\r\n'],
    ['a.csv', 'sep=;\n#;#;#;#\r#;p;;#\r;;b;'],
    ['a.tsv', utf16('#\t#\t#\t#\r\n#\tp\t\t#\r\n\t\tb\t\r\n')],
  ])('has a cell a square %#', async (name, contents) => {
    expect(await picturesOf(name, contents, { ...WALLS, other: 'goal' })).toEqual(['####/#p.#/..b.']);
  });

  test('keeps its empty rows, and may have a delimiter for a symbol', async () => {
    expect(await picturesOf('a.csv', ',,\n;,;,;\n,,', { ';': 'wall' })).toEqual(['.../###/...']);
    expect(await picturesOf('a.csv', '",",p\n,","', { ',': 'wall', p: 'player' })).toEqual(['#p/.#']);
  });

  test('has symbols of any length, and `other` for the rest', async () => {
    const read = (legend) => picturesOf('a.csv', sample('tile-numbers.csv'), legend);
    expect(await read({ 395: 'wall', other: [] })).toEqual(['.##/...']);
    expect(await picturesOf('a.csv', ',395.0', { 395: 'wall', other: [] })).toEqual(['.#']);
    expect(await refusal(read({ 395: 'wall' }))).toContain('does not list `-1` and `12`');
  });

  test("is in the game's usual characters without a legend", async () => {
    const [board] = await readMaps('a.csv', 'A,,.\n,b,a', undefined, { game: ants });
    expect(ants.writeBoard(board)).toBe('a..\n.Ba\n');
  });

  test.each([
    ['#,#\n\n#,#', /line 2: a blank line could be a row/],
    ['#,#\n#,"p\n#,#', /line 2: a cell opens a quote/],
    ['\n', /is empty/],
    [','.repeat(2000), /1×2001 is past the limit/],
    [','.repeat(100_000), /line 1: the board is past the limit/],
    [',\n'.repeat(2001), /line 2001: the board is past the limit/],
  ])('refuses %#', async (contents, message) => {
    expect(await refusal(readMaps('a.csv', contents, WALLS))).toMatch(message);
  });
});

describe('a legend', () => {
  test.each([
    [{ x: 'wal' }, /`x` stands for `wal`, .* did you mean `wall`/],
    [{ x: 'nothing' }, /use `box`, `player`, `wall`, `goal` or \[\] for nothing/],
    [{ x: ['box', 'player'] }, /`x` puts two creatures/],
    [{ other: ['wall', 'goal'] }, /`other` puts two terrains/],
  ])('refuses %j', async (legend, message) => {
    expect(await refusal(readMaps('a.txt', 'x', legend))).toMatch(message);
  });

  test('tells a species from the terrain of its name', async () => {
    const game = gameWithPieces(['wall']);
    expect(await refusal(readMaps('a.txt', 'x', { x: 'wall' }, { game }))).toContain('`terrain wall`');
    const legend = { x: 'species wall', y: 'terrain wall' };
    expect(await picturesOf('a.txt', 'xy', legend, { game })).toEqual(['w#']);
  });

  test("gives Darwin's creatures their facings", async () => {
    const legend = { '>': ['rover', 'east'], t: 'trap', ' ': [] };
    const [board] = await readMaps('a.txt', '> t', legend, { game: darwin });
    expect(darwin.writeBoard(board, darwin.builtInSpecies, 5)).toBe('1\n\n1 3\n2\nr 0 0 e\nt 0 2 n\n5 1\n');
  });
});

describe('without a legend', () => {
  const files = [
    'two-levels.sok',
    'both-cases.lay',
    'header.map',
    'spreadsheet.csv',
    'tile-numbers.csv',
    'two-layers.tmx',
  ];
  const games = { ants, darwin, own: gameWithPieces() };

  test.each(files.flatMap((name) => Object.keys(games).map((game) => [name, game])))(
    '%s is told so in %s, and loads with the legend that it is offered',
    async (name, title) => {
      const options = { game: games[title] };
      const told = await refusal(readMaps(name, sample(name), undefined, options));
      expect(told).toMatch(/^InputError: .*needs a legend/s);
      const { legend } = parse(told.split('\n').at(-1));
      expect(await readMaps(name, sample(name), legend, options)).not.toEqual([]);
    },
  );

  test('a collection is not taken for one large board', async () => {
    const told = await refusal(readMaps('a.txt', 'a.\n.B\n\n'.repeat(1000), undefined, { game: ants }));
    expect(told).toContain('has 1,000 boards with lines between them, and such a file needs a legend');
    expect(told).toContain("legend: { 'a': ants, '.': [], 'B': beetles }");
  });

  test("a slip in a game's own format is told as a slip", async () => {
    expect(await refusal(readMaps('a.txt', 'a.\n.', undefined, { game: ants }))).not.toContain('legend');
    const faultyCase = '1\n2 2\n1\nz 0 0 n\n1 1';
    expect(await refusal(readMaps('a.txt', faultyCase, undefined, { game: darwin }))).not.toContain('legend');
  });

  test.each(['a.csv', 'a.json'])('a board in the usual characters may be called %s', async (name) => {
    expect(await picturesOf(name, 'p.\n.b')).toEqual(['p./.b']);
  });
});

describe('a written board', () => {
  test('is plain where the usual characters hold all of it', async () => {
    const game = gameWithPieces(undefined, [{ name: 'wall', character: '#' }]);
    const [board] = await readMaps('a.txt', 'xp', { x: 'wall', p: 'player' }, { game });
    expect(game.writeBoard(board, game.builtInSpecies, 0)).toBe('#p\n');
  });

  test("takes a legend's symbols, but for a space", async () => {
    const game = gameWithPieces();
    const [, board] = await readMaps('a.sok', sample('two-levels.sok'), SOKOBAN);
    expect(game.writeBoard(board, game.builtInSpecies, 0, SOKOBAN)).toBe(
      '; legend: {"-":[],"#":"wall","$":"box","+":["player","goal"]}\n#####\n#+$-#\n#####\n',
    );
  });

  test('reads back whole, under any legend, with as many pieces as a game may have', async () => {
    const names = [...'abcdefghijklmnopqrstuvwxyz012345'];
    const terrain = names.map((name, kind) => ({
      name: kind < 2 ? name : `t${name}`,
      character: ';:'[kind],
    }));
    const game = gameWithPieces(names, terrain);
    expect(
      new Set([
        '.',
        ...names,
        ...withCharacters(terrain.map(({ name }) => ({ name }))).map(({ character }) => character),
      ]).size,
    ).toBe(65);
    const squares = fc.array(fc.tuple(fc.integer({ min: -1, max: 31 }), fc.nat(32)), {
      minLength: 300,
      maxLength: 300,
    });
    const property = fc.asyncProperty(
      squares,
      fc.constantFrom(undefined, { '.': 'tc', c: 'd' }),
      async (all, legend) => {
        const creatures = all.flatMap(([species], square) =>
          species < 0 ? [] : creatureAt(square, species),
        );
        const board = {
          rows: 15,
          columns: 20,
          creatures: Int32Array.from(creatures),
          terrain: Uint8Array.from(all, ([, kind]) => kind),
        };
        const text = game.writeBoard(board, game.builtInSpecies, 0, legend);
        expect(game.readBoards({ name: 'a', text }, { species: game.builtInSpecies })).toEqual([board]);
        expect(await readMaps('a.sok', text, { other: 'te' }, { game })).toEqual([board]);
      },
    );
    await fc.assert(property, { numRuns: 20 });
  });
});
