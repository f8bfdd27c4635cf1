import { dirname, join } from 'node:path';
import { InputError } from '../../input/input-error.js';
import type { TextFile } from '../../input/text-file.js';
import { quoted } from '../../input/words.js';
import { portableMath } from '../../wasm/portable-math.js';
import { plainSymbols } from './legend.js';
import {
  readTiledFile,
  TEMPLATE,
  TILESET,
  type TiledMap,
  type TiledObject,
  type Tileset,
} from './tiled-file.js';

/** Opens a file by its path from the map's folder, if it is there. */
export type OpenBeside = (path: string) => TextFile | undefined;

/** In pixels. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** A tile's number without its four flip bits. */
export function withoutFlips(gid: number): number {
  return gid & 0x0fffffff;
}

/** Works out what a map's objects are and where, with what they inherit from templates and tiles. */
export class ObjectReader {
  private readonly opened = new Map<string, unknown>();

  constructor(
    private readonly map: TiledMap,
    private readonly file: string,
    private readonly open: OpenBeside,
  ) {}

  /** Its symbol is empty if it has neither a class nor a name. */
  read(instance: TiledObject): { symbol: string; tile: number; centre: Point } {
    const template = instance.template ? this.templateAt(instance.template) : undefined;
    const object = { ...template?.object, ...instance };
    const tile = withoutFlips(object.gid ?? 0);
    const tilesets = instance.gid ? this.map.tilesets : [template?.tileset ?? []].flat();
    const listed = tile ? tilesets.findLast(({ firstgid }) => firstgid <= tile) : undefined;
    const tileset = listed && this.whole(listed, instance.gid ? '.' : dirname(instance.template ?? ''));
    const ofTile = tileset?.tiles.find(({ id }) => id === tile - tileset.firstgid);
    // Tiled 1.9 wrote `class`, and those before and after it write `type`.
    const symbol = object.class || object.type || object.name || ofTile?.class || ofTile?.type || '';
    const middle = tile ? this.middleOfTile(object, tileset?.objectalignment) : middleOfShape(object);
    return { symbol: plainSymbols(symbol), tile: instance.gid ? tile : 0, centre: centreOf(object, middle) };
  }

  /** A tile object hangs from its bottom left corner, unless its tileset says otherwise. */
  private middleOfTile({ width, height }: TiledObject, alignment = 'unspecified'): Point {
    const anchor = alignment === 'unspecified' ? 'bottomleft' : alignment;
    const toMiddle = (start: string, end: string): number =>
      anchor.includes(start) ? 0.5 : anchor.includes(end) ? -0.5 : 0;
    return {
      x: toMiddle('left', 'right') * (width || this.map.tilewidth),
      y: toMiddle('top', 'bottom') * (height || this.map.tileheight),
    };
  }

  private templateAt(path: string): { object: TiledObject; tileset?: Tileset } {
    const template = this.once(path, (file) => readTiledFile(file, 'template', TEMPLATE));
    if (template) return template;
    throw new InputError(`an object takes its class and size from ${quoted(path)}, which is missing`, {
      file: this.file,
      hint: 'Put the template where the map looks for it, or select its objects in Tiled and choose Detach.',
    });
  }

  /** With what its own file says, if it has one and that is there. */
  private whole(tileset: Tileset, folder: string): Tileset {
    const { source, firstgid } = tileset;
    const own = source && this.once(join(folder, source), (file) => readTiledFile(file, 'tileset', TILESET));
    return own ? { ...own, firstgid } : tileset;
  }

  private once<Parsed>(path: string, parse: (file: TextFile) => Parsed): Parsed | undefined {
    if (!this.opened.has(path)) {
      const file = this.open(path);
      this.opened.set(path, file && parse(file));
    }
    return this.opened.get(path) as Parsed | undefined;
  }
}

/** From its own position, before it is turned. */
function middleOfShape({ width = 0, height = 0, polygon, polyline }: TiledObject): Point {
  const outline = polygon ?? polyline;
  if (!outline?.length) return { x: width / 2, y: height / 2 };
  const middle = (axis: keyof Point): number => {
    const values = outline.map((point) => point[axis]).sort((a, b) => a - b);
    return (values[0] + values[values.length - 1]) / 2;
  };
  return { x: middle('x'), y: middle('y') };
}

/** An object is turned clockwise about its position. */
function centreOf({ x = 0, y = 0, rotation = 0 }: TiledObject, middle: Point): Point {
  if (rotation === 0) return { x: x + middle.x, y: y + middle.y };
  const angle = (rotation * Math.PI) / 180;
  // Rounded, so that a quarter turn is exact.
  const [cos, sin] = [portableMath().cos(angle), portableMath().sin(angle)].map((value) =>
    Number(value.toFixed(12)),
  );
  return { x: x + middle.x * cos - middle.y * sin, y: y + middle.x * sin + middle.y * cos };
}
