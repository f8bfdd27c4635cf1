// Tiled's two formats have one structure, so its XML is turned into the shape of its JSON.
import { DOMParser } from 'linkedom/worker';
import { z } from 'zod';
import { InputError, messageOf } from '../../input/input-error.js';
import type { TextFile } from '../../input/text-file.js';
import { grouped, quoted, visible } from '../../input/words.js';

/** The XML parser takes about a kilobyte for each. */
const MOST_TAGS = 500_000;
const MOST_DEPTH = 100;

const number = z.coerce.number();
const positive = number.int().min(1);
const text = z.string().optional();
const classes = { class: text, type: text };
const points = z.array(z.object({ x: number, y: number })).optional();

const OBJECT = z.object({
  ...classes,
  name: text,
  template: text,
  gid: number.optional(),
  x: number.optional(),
  y: number.optional(),
  width: number.optional(),
  height: number.optional(),
  rotation: number.optional(),
  polygon: points,
  polyline: points,
});

export const LAYER = z.object({
  type: text,
  name: z.string().default(''),
  offsetx: number.default(0),
  offsety: number.default(0),
  encoding: text,
  compression: text,
  data: z.union([z.string(), z.custom<unknown[]>(Array.isArray)]).optional(),
  objects: z.array(OBJECT).default([]),
  /** A group's, which are checked as they are reached. */
  layers: z.array(z.unknown()).default([]),
});

export const TILESET = z.object({
  firstgid: number.default(1),
  source: text,
  objectalignment: text,
  // Before Tiled 1.2 they were not a list.
  tiles: z.array(z.object({ id: number, ...classes })).catch([]),
});

export const TEMPLATE = z.object({ object: OBJECT, tileset: TILESET.optional() });

export const MAP = z.object({
  orientation: z.string().default('orthogonal'),
  infinite: z
    .unknown()
    .optional()
    .transform((value) => value === true || value === 1 || value === '1'),
  // An infinite map's may be 0.
  width: number.int().min(0),
  height: number.int().min(0),
  tilewidth: positive,
  tileheight: positive,
  tilesets: z.array(TILESET).default([]),
  layers: z.array(z.unknown()),
});

export type TiledMap = z.output<typeof MAP>;
export type Layer = z.output<typeof LAYER>;
export type Tileset = z.output<typeof TILESET>;
export type TiledObject = z.output<typeof OBJECT>;

type Data = Record<string, unknown>;

export function readTiledFile<Parsed>(
  file: TextFile,
  kind: 'map' | 'tileset' | 'template',
  schema: z.ZodType<Parsed>,
): Parsed {
  if (file.text.trim() === '') throw new InputError('is empty', { file: file.name, line: 1 });
  const data: Data = Object(file.text.trimStart().startsWith('<') ? fromXml(file) : fromJson(file));
  if (typeof data.type === 'string' && data.type !== kind) {
    throw new InputError(`holds a ${quoted(data.type)}, not a Tiled ${kind}`, {
      file: file.name,
      hint: kind === 'map' ? 'Name only the maps in `board.files`, as in maps/*.tmx.' : undefined,
    });
  }
  return checked(schema, data, file.name, kind);
}

export function checked<Parsed>(
  schema: z.ZodType<Parsed>,
  data: unknown,
  file: string,
  kind: string,
): Parsed {
  const parsed = schema.safeParse(data);
  if (parsed.success) return parsed.data;
  const key = parsed.error.issues[0].path.join('.');
  const cause = key ? `${quoted(key)} is missing or wrong` : 'it is not a set of fields';
  throw new InputError(`cannot be read as a Tiled ${kind}: ${cause}`, { file });
}

export function checkDepth(depth: number, file: string): void {
  if (depth > MOST_DEPTH) throw new InputError(`has groups nested past the limit of ${MOST_DEPTH}`, { file });
}

function fromJson({ name, text }: TextFile): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`is not valid JSON: ${visible(messageOf(error))}`, {
      file: name,
      hint: 'A file with this ending is read as Tiled saves it.',
    });
  }
}

function fromXml({ name, text }: TextFile): Data {
  if (text.split('<', MOST_TAGS + 2).length > MOST_TAGS + 1) {
    throw new InputError(`is past the limit of ${grouped(MOST_TAGS)} XML tags`, {
      file: name,
      hint: "In the map's properties, set Tile Layer Format to CSV.",
    });
  }
  const root = (new DOMParser().parseFromString(text, 'text/xml') as unknown as Document).documentElement;
  // The parser closes whatever is left open, so a file that was cut short would lose its upper layers unnoticed.
  if (!root || (root.children.length > 0 && !text.includes(`</${root.tagName}`))) {
    throw new InputError('is not whole: its XML ends early', {
      file: name,
      hint: 'Save it again from Tiled.',
    });
  }
  const [tileset] = childrenOf(root, 'tileset');
  const [object] = childrenOf(root, 'object');
  return {
    ...tilesetOf(root),
    type: root.tagName,
    tilesets: childrenOf(root, 'tileset').map(tilesetOf),
    layers: layersOf(root, name, 0),
    tileset: tileset && tilesetOf(tileset),
    object: object && objectOf(object),
  };
}

function layersOf(parent: Element, file: string, depth: number): Data[] {
  checkDepth(depth, file);
  return childrenOf(parent, 'layer', 'objectgroup', 'group').map((layer) => {
    const [data] = childrenOf(layer, 'data');
    const tiles = data && childrenOf(data, 'tile').map((tile) => Number(tile.getAttribute('gid')));
    return {
      ...attributesOf(layer),
      ...(data && attributesOf(data)),
      type: layer.tagName === 'layer' ? 'tilelayer' : layer.tagName,
      data: data?.hasAttribute('encoding') ? data.textContent : tiles,
      objects: childrenOf(layer, 'object').map(objectOf),
      layers: layersOf(layer, file, depth + 1),
    };
  });
}

function tilesetOf(tileset: Element): Data {
  return { ...attributesOf(tileset), tiles: childrenOf(tileset, 'tile').map(attributesOf) };
}

function objectOf(object: Element): Data {
  const [outline] = childrenOf(object, 'polygon', 'polyline');
  const pairs = outline?.getAttribute('points')?.trim().split(/\s+/);
  const polygon = pairs?.map((pair) => pair.split(',')).map(([x, y]) => ({ x, y }));
  return { ...attributesOf(object), ...(polygon && { polygon }) };
}

function childrenOf(parent: Element, ...tags: string[]): Element[] {
  return [...parent.children].filter(({ tagName }) => tags.includes(tagName));
}

function attributesOf({ attributes }: Element): Data {
  return Object.fromEntries([...attributes].map(({ name, value }) => [name, value]));
}
