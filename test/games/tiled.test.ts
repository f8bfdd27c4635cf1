import { deflateSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { gameWithPieces, picturesOf, readMaps, refusal, sample } from '../support/maps.js';

const LEGEND = { 1: 'wall', 2: 'goal', 3: 'box', hero: 'player' };
const HEAD = 'orientation="orthogonal" width="3" height="2" tilewidth="10" tileheight="20"';
const tmx = (body, head = HEAD) => `<?xml version="1.0" encoding="UTF-8"?>\n<map ${head}>${body}</map>`;
const layer = (tiles, way = 'encoding="csv"') => `<layer name="L"><data ${way}>\n${tiles}\n</data></layer>`;
const objects = (body) => `<objectgroup name="O">${body}</objectgroup>`;
const tmj = (layers, more) =>
  JSON.stringify({ type: 'map', width: 3, height: 2, tilewidth: 10, tileheight: 20, layers, ...more });
const read = async (text, options) =>
  (await picturesOf(text[0] === '<' ? 'a.tmx' : 'a.tmj', text, LEGEND, options))[0];

/** With each of the four flip bits. */
const TILES = [0x80000001, 0, 0x40000002, 0x20000003, 0x10000001, 0xf0000000];
const BYTES = Buffer.from(Uint32Array.from(TILES).buffer);

test('hidden layers count, and objects that the legend does not list are passed over', async () => {
  const legend = { 2: 'wall', hero: 'hero', bat: 'bat', other: [] };
  const game = gameWithPieces(['bat', 'hero']);
  const text = sample('two-layers.tmx').toString();
  for (const contents of [text, `\ufeff${text.replaceAll('\n', '\r\n')}`]) {
    expect(await picturesOf('a.tmx', contents, legend, { game })).toEqual(['#b#/h..']);
  }
});

test.each([
  tmx(layer(TILES)),
  tmx(layer(TILES.map((gid) => (gid ? `<tile gid="${gid}"/>` : '<tile/>')).join(''), '')),
  tmx(layer(BYTES.toString('base64'), 'encoding="base64"')),
  tmx(layer(deflateSync(BYTES).toString('base64'), 'encoding="base64" compression="zlib"')),
  tmx(layer(gzipSync(BYTES).toString('base64'), 'encoding="base64" compression="gzip"')),
  tmj([{ type: 'tilelayer', data: TILES }]),
  tmj([{ type: 'tilelayer', data: BYTES.toString('base64'), encoding: 'base64', compression: '' }]),
  tmj([
    { type: 'tilelayer', data: gzipSync(BYTES).toString('base64'), encoding: 'base64', compression: 'gzip' },
  ]),
])('tiles lose their flips, however they are stored %#', async (text) => {
  expect(await read(text)).toBe('#.~/b#.');
});

test('the upper terrain and the upper creature stay, through groups', async () => {
  const hero = { type: 'objectgroup', objects: [{ class: 'hero', x: 15, y: 30 }] };
  const tiles = (...data) => ({ type: 'tilelayer', data });
  const group = (...layers) => ({ type: 'group', layers });
  const layers = [
    tiles(1, 1, 2, 0, 3, 0),
    group(group(tiles(2, 3, 0, 0, 0, 0)), { type: 'imagelayer' }, hero),
  ];
  expect(await read(tmj(layers))).toBe('~B~/.p.');
  expect(
    await read(tmx(`${layer('1,1,0,0,0,0')}<group><group>${layer('2,0,0,0,0,0')}</group></group>`)),
  ).toBe('~#./...');
});

test.each([
  ['its class', '<object class="hero" name="x" x="10" y="20" width="10" height="20"/>', '.../.p.'],
  ['its type', '<object type="hero" name="x" x="29" y="0"><point/></object>', '..p/...'],
  ['its name', '<object name="hero" x="0" y="0" width="28" height="8"/>', '.p./...'],
  ['its class before its name', '<object type="npc" name="hero" x="0" y="0"/>', '.../...'],
  ['a tile', '<object name="hero" gid="2147483655" x="0" y="40" width="10" height="20"/>', '.../p..'],
  ['a tile without a size', '<object name="hero" gid="7" x="20" y="20"/>', '..p/...'],
  [
    'a turned tile',
    '<object name="hero" gid="7" x="0" y="20" width="10" height="30" rotation="90"/>',
    '.../.p.',
  ],
  ['a polygon', '<object name="hero" x="0" y="0"><polygon points="20,20 30,20 30,40"/></object>', '.../..p'],
])('an object is placed by its centre: %s', async (_, object, picture) => {
  expect(await read(tmx(objects(object)))).toBe(picture);
});

test("an object moves with its layer's and its groups' offsets, against the tiles", async () => {
  const hero = '<objectgroup offsetx="10"><object name="hero" x="1" y="1"/></objectgroup>';
  expect(await read(tmx(`<group offsetx="10" offsety="20">${hero}</group>`))).toBe('.../..p');
  expect(await read(tmx(`<group offsety="20">${layer('1,0,0,0,0,0')}${hero}</group>`))).toBe('#p./...');
});

test('a tile object takes its class and its anchor from its tileset, if that is there', async () => {
  const inner = 'objectalignment="topleft"><tile id="2" type="hero"><objectgroup/></tile></tileset>';
  const object = objects('<object gid="7" x="0" y="20" width="10" height="20"/>');
  const external = tmx(`<tileset firstgid="5" source="t.tsx"/>${object}`);
  expect(await read(tmx(`<tileset firstgid="1"/><tileset firstgid="5" ${inner}${object}`))).toBe('.../p..');
  expect(await read(external, { beside: { 't.tsx': `<tileset ${inner}` } })).toBe('.../p..');
  expect(await read(external)).toBe('.../...');
});

test('an object takes what it lacks from its template', async () => {
  const text = tmx(objects('<object template="t/hero.tx" x="10" y="20"/>'));
  const template =
    '<template><tileset firstgid="1" source="x.tsx"/><object type="hero" gid="4" width="10" height="20"/></template>';
  expect(await read(text, { beside: { 't/hero.tx': template } })).toBe('.p./...');
  expect(await refusal(read(text))).toContain('`t/hero.tx`, which is missing');
});

test('a nameless object of a listed tile is passed over with a warning', async () => {
  const warnings = [];
  const text = tmx(objects('<object gid="1" x="0" y="20"/><object gid="9" x="0" y="20"/>'));
  expect(await read(text, { warn: (warning) => warnings.push(warning) })).toBe('.../...');
  expect(warnings).toEqual([expect.stringContaining('passed over 1 tile object of `O`')]);
});

const LARGEST = HEAD.replace('"3"', '"2000"').replace('"2"', '"2000"');

test.each([
  [tmx('', HEAD.replace('orthogonal', 'hexagonal')), /`hexagonal`/],
  [tmx('', HEAD.replace('orthogonal', 'staggered')), /`staggered isometric`/],
  [tmj([], { orientation: 'isometric' }), /`isometric`/],
  [
    tmx('<layer><data encoding="csv"><chunk>1</chunk></data></layer>', `${HEAD} infinite="1"`),
    /an infinite map/,
  ],
  [tmj([{ type: 'tilelayer', chunks: [] }], { infinite: true, width: 0 }), /an infinite map/],
  [tmx(layer('KLUv/Q==', 'encoding="base64" compression="zstd"')), /`L` is packed with `zstd`/],
  [tmx(layer('1,1,1')), /`L` does not hold the 6 tiles/],
  [tmx(layer('1,1,1,x,1,1')), /does not hold the 6 tiles/],
  [tmx(layer('AAAA', 'encoding="base64" compression="zlib"')), /does not hold the 6 tiles/],
  [
    tmx(layer(deflateSync(Buffer.alloc(1e6)).toString('base64'), 'encoding="base64" compression="zlib"')),
    /6 tiles/,
  ],
  [tmx(layer('1'), HEAD.replace('"3"', '"2001"')), /2×2001 is past the limit/],
  [tmx(layer('1').repeat(11), LARGEST), /11 layers of 2000×2000 are past the limit/],
  [tmx(layer('4,9,4,0,1,1')), /does not list `4` and `9`/],
  [tmx(objects('<object name="hero" x="-5" y="0"/>')), /`hero` is at row 0, column -1, outside 2×3/],
  [tmx(layer(TILES)).replace('</map>', ''), /is not whole/],
  [tmx('<group>'.repeat(200) + '</group>'.repeat(200)), /nested past the limit/],
  ['<tileset name="t"/>', /holds a `tileset`, not a Tiled map/],
  ['{ "name": "something else" }', /`width` is missing or wrong/],
  ['', /is empty/],
  ['{ "width": ', /is not valid JSON/],
])('refuses %#', async (text, message) => {
  expect(await refusal(readMaps('a.json', text, LEGEND))).toMatch(
    new RegExp(`^InputError: .*${message.source}`),
  );
});
