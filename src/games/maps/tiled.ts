import { unzipSync } from 'node:zlib';
import { at, InputError, type Warn } from '../../input/input-error.js';
import { LIMITS } from '../../input/limits.js';
import type { TextFile } from '../../input/text-file.js';
import { counted, grouped, quoted } from '../../input/words.js';
import { describeSize } from '../board.js';
import { checkSize, type Drawing } from './drawing.js';
import type { Meanings } from './legend.js';
import { checkDepth, checked, LAYER, type Layer, MAP, readTiledFile, type TiledMap } from './tiled-file.js';
import { ObjectReader, type OpenBeside, withoutFlips } from './tiled-objects.js';

const BYTES_PER_TILE = 4;
const LARGEST_TILE = 2 ** 32 - 1;

export interface TiledReading {
  /** Without them, every object with a class or a name has a symbol. */
  readonly meanings: Meanings | undefined;
  readonly open: OpenBeside;
  readonly warn: Warn;
}

/** A map of Tiled's, in XML or JSON, with all its layers laid over each other. */
export function tiledDrawing(file: TextFile, { meanings, open, warn }: TiledReading): Drawing {
  const map = readTiledFile(file, 'map', MAP);
  const layers = layersIn(map.layers, file.name);
  const tileLayers = layers.filter(({ type }) => type === 'tilelayer');
  checkGrid(map, tileLayers.length, file.name);
  const size = { rows: map.height, columns: map.width };
  // The squares are where the lowest tiles are drawn.
  const [{ offsetx, offsety } = { offsetx: 0, offsety: 0 }] = tileLayers;
  const objects = new ObjectReader(map, file.name, open);

  function visitObjects(layer: Layer, visit: (symbol: string, square: number) => void): void {
    const read = layer.objects.map((object) => objects.read(object));
    for (const { symbol, centre } of read) {
      if (symbol === '' || (meanings && !meanings.lists(symbol))) continue;
      const row = Math.floor((centre.y + layer.offsety - offsety) / map.tileheight);
      const column = Math.floor((centre.x + layer.offsetx - offsetx) / map.tilewidth);
      const isInside = row >= 0 && row < size.rows && column >= 0 && column < size.columns;
      if (isInside || !meanings) visit(symbol, isInside ? row * size.columns + column : 0);
      else {
        const problem = `the object ${quoted(symbol)} is at row ${row}, column ${column}, outside ${describeSize(size)}`;
        throw new InputError(problem, { file: file.name, hint: 'Move its centre onto the map.' });
      }
    }
    const nameless = read.filter(({ symbol, tile }) => symbol === '' && meanings?.lists(String(tile)));
    if (nameless.length === 0) return;
    const which = `${counted(nameless.length, 'tile object')} of ${quoted(layer.name)}`;
    warn(
      at(
        { file: file.name },
        `passed over ${which}: an object needs a class or a name that the legend lists`,
      ),
    );
  }

  return {
    ...size,
    placeOf: () => ({ file: file.name }),
    eachSymbol(visit) {
      for (const layer of layers) {
        if (layer.type === 'objectgroup') visitObjects(layer, visit);
        if (layer.type !== 'tilelayer') continue;
        tilesOf(layer, size.rows * size.columns, file.name).forEach((gid, square) => {
          if (withoutFlips(gid) !== 0) visit(String(withoutFlips(gid)), square);
        });
      }
    },
  };
}

/** From the lowest up, out of their groups, whose offsets they take on. */
function layersIn(written: readonly unknown[], file: string, group?: Layer, depth = 0): Layer[] {
  checkDepth(depth, file);
  return written.flatMap((data) => {
    const own = checked(LAYER, data, file, "map's layer");
    const layer = {
      ...own,
      offsetx: own.offsetx + (group?.offsetx ?? 0),
      offsety: own.offsety + (group?.offsety ?? 0),
    };
    return layer.type === 'group' ? layersIn(layer.layers, file, layer, depth + 1) : layer;
  });
}

function checkGrid({ orientation, infinite, width, height }: TiledMap, layers: number, file: string): void {
  if (orientation !== 'orthogonal') {
    const kind = orientation === 'staggered' ? 'staggered isometric' : orientation;
    throw new InputError(`its orientation is ${quoted(kind)}, and a board is a grid of squares`, {
      file,
      hint: "In the map's properties, set Orientation to Orthogonal.",
    });
  }
  if (infinite) {
    const hint = "In the map's properties, turn off Infinite.";
    throw new InputError('is an infinite map, and a board has a size', { file, hint });
  }
  if (width * height === 0) throw new InputError('has no squares', { file });
  checkSize({ rows: height, columns: width }, { file });
  if (layers * width * height <= LIMITS.layerValues) return;
  const problem = `${layers} layers of ${height}×${width} are past the limit of ${grouped(LIMITS.layerValues)} tiles`;
  throw new InputError(problem, { file, hint: 'Merge or delete some layers.' });
}

function tilesOf(
  { name, data = [], encoding = 'csv', compression }: Layer,
  count: number,
  file: string,
): number[] {
  const refuse = (problem: string, hint = 'Save it again from Tiled.'): InputError =>
    new InputError(`the layer ${quoted(name)} ${problem}`, { file, hint });
  const unread = [encoding, compression].find(
    (way) => way && !['csv', 'base64', 'zlib', 'gzip'].includes(way),
  );
  if (unread) {
    const hint = "In the map's properties, set Tile Layer Format to CSV, or to Base64 with zlib or gzip.";
    throw refuse(`is packed with ${quoted(unread)}, which is not read`, hint);
  }
  const tiles =
    typeof data !== 'string'
      ? data
      : encoding === 'csv'
        ? data.split(',', count + 1).map((tile) => (tile.trim() === '' ? undefined : Number(tile)))
        : unpacked(Buffer.from(data, 'base64'), !!compression, count);
  const isTile = (tile: unknown): boolean =>
    Number.isInteger(tile) && Number(tile) >= 0 && Number(tile) <= LARGEST_TILE;
  if (tiles?.length === count && tiles.every(isTile)) return tiles as number[];
  throw refuse(`does not hold the ${grouped(count)} tiles of its map`);
}

/** Unpacks no more than the map has room for. Undefined if the bytes are damaged, or too few or too many. */
function unpacked(packed: Buffer, isCompressed: boolean, count: number): number[] | undefined {
  try {
    const bytes = isCompressed ? unzipSync(packed, { maxOutputLength: BYTES_PER_TILE * count }) : packed;
    if (bytes.length !== BYTES_PER_TILE * count) return undefined;
    return Array.from({ length: count }, (_, index) => bytes.readUInt32LE(BYTES_PER_TILE * index));
  } catch {
    return undefined;
  }
}
