import {
  type Alias,
  type Document,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  type Node,
  type Scalar,
  visit,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';
import { InputError, type Place } from '../../input/input-error.js';
import { LIMITS } from '../../input/limits.js';
import { isUndecodable, refuseUndecodable } from '../../input/text-file.js';
import { quoted } from '../../input/words.js';
import { type PlaceAt, syntaxError, tooDeep, tooLong } from './yaml-syntax.js';

/** The sections in which `1.125` is a fraction. In the others it is more likely 1,125. */
const WITH_FRACTIONS = ['expect', 'precision', 'measures'];
const WITH_ONE_COMMA = /^-?\d+,\d+%?$/;
const WITH_THOUSANDS = /^[1-9]\d{0,2}(,\d{3})+$/;

/**
 * A document's plain data. It refuses what YAML would read as something other than people mean,
 * and counts an alias as all that it stands for, so that the limits hold for what is checked later.
 */
export function dataOf(document: Document, text: string, placeAt: PlaceAt): unknown {
  return new DataReader(document, text, placeAt).read(document.contents, []);
}

class DataReader {
  /** The library searches the whole document for each alias. */
  private readonly anchored = new Map<Alias, Node | undefined>();
  private keys = 0;
  private values = 0;
  private characters = 0;

  constructor(
    document: Document,
    private readonly text: string,
    private readonly placeAt: PlaceAt,
  ) {
    const anchors = new Map<string, Node>();
    visit(document, {
      Node: (_, node) => {
        if (isAlias(node)) this.anchored.set(node, anchors.get(node.source));
        else if (node.anchor) anchors.set(node.anchor, node);
      },
    });
  }

  /** `path` has a step for each level above the node: a key, or nothing for a list. */
  read(written: unknown, path: readonly string[]): unknown {
    const node = isAlias(written) ? this.resolve(written) : written;
    if (path.length > LIMITS.experimentDepth) throw tooDeep(this.placeOf(written));
    if (isScalar(node)) {
      this.values++;
      this.characters += node.source?.length ?? 0;
    } else if (path.at(-1) === '') {
      // A section inside a list has no key, but costs as much to check.
      this.keys++;
    }
    const isTooLong =
      this.keys > LIMITS.experimentKeys ||
      this.values > LIMITS.experimentValues ||
      this.characters > LIMITS.experimentBytes;
    if (isTooLong) throw tooLong(this.placeOf(written));

    if (isMap(node)) return this.readMap(node, path);
    if (isSeq(node)) return this.readList(node, path);
    return isScalar(node) ? this.readScalar(node, path) : null;
  }

  private resolve(alias: Alias): Node {
    if (isUndecodable(alias.source)) refuseUndecodable(alias.source, this.placeOf(alias));
    const node = this.anchored.get(alias);
    if (node) return node;
    throw new InputError(`YAML takes ${quoted(`*${alias.source}`)} for a reference to another setting`, {
      ...this.placeOf(alias),
      hint: 'Put a pattern that starts with * in quotes.',
    });
  }

  private readMap({ items, flow }: YAMLMap, path: readonly string[]): Record<string, unknown> {
    const data: Record<string, unknown> = {};
    for (const [index, { key, value }] of items.entries()) {
      const name = isScalar(key) ? String(key.value ?? '') : '';
      const place = this.placeOf(key);
      this.keys++;
      this.characters += name.length;
      refuseUndecodable(name, place);
      if (/^\w+:\d+$/.test(name))
        throw new InputError(`${quoted(name)} needs a space after its colon`, place);
      if (name === '__proto__') throw new InputError('`__proto__` cannot be a name', place);
      if (Object.hasOwn(data, name))
        throw syntaxError('Map keys must be unique', place, 'Give each key once.');
      // In { min: 0,45 } the comma ends the value, and 45 becomes a key.
      const before = items[index - 1]?.value;
      if (flow && value === null && isScalar(before) && WITH_ONE_COMMA.test(`${before.source},${name}`)) {
        throw commaError(`${before.source},${name}`, place);
      }
      data[name] = this.read(value, [...path, name]);
    }
    return data;
  }

  private readList({ items, range, flow }: YAMLSeq, path: readonly string[]): unknown[] {
    if (flow && range && items.every((item) => isScalar(item) && typeof item.value === 'number')) {
      const split = splitNumber(this.text.slice(range[0] + 1, range[1] - 1));
      if (split) throw commaError(split, this.placeAt(range[0]));
    }
    const inner = [...path, ''];
    return items.map((item) => this.read(item, inner));
  }

  private readScalar(node: Scalar, path: readonly string[]): unknown {
    const { value, source = '' } = node;
    if (isUndecodable(source)) refuseUndecodable(source, this.placeOf(node));
    // A seed is its text, so that a long number keeps every digit.
    if (path.length === 1 && path[0] === 'seed') return value === null ? null : source;

    const isFraction = WITH_FRACTIONS.includes(path[0]);
    if (node.type === 'PLAIN' && WITH_ONE_COMMA.test(source) && !WITH_THOUSANDS.test(source)) {
      throw commaError(source, this.placeOf(node));
    }
    if (typeof value !== 'number' || isFraction || !/^(0\d\d|[1-9]\d{0,2}\.\d{3})$/.test(source))
      return value;
    // A rule of a user's game may be a fraction, and one that must be whole refuses 1.125 itself.
    if (!Number.isInteger(value) && path.some((key) => /^rules\b/.test(key))) return value;
    throw thousandsError(source, this.placeOf(node));
  }

  private placeOf(node: unknown): Place {
    return this.placeAt((node as Node | null)?.range?.[0]);
  }
}

/** In `100, 2,500` and `0,1, 0,25` the commas between values have a space after them, and those inside one have not. */
function splitNumber(list: string): string | undefined {
  if (!list.includes(', ')) return undefined;
  const decimals = list
    .split(', ')
    .map((value) => value.trim())
    .filter((value) => WITH_ONE_COMMA.test(value));
  return (
    /\b\d{1,3}(,\d{3})+\b/.exec(list)?.[0] ??
    (decimals.length > 1 ? decimals[0] : decimals.find((value) => value.startsWith('0,')))
  );
}

function commaError(typed: string, place: Place): InputError {
  if (WITH_THOUSANDS.test(typed)) return thousandsError(typed, place);
  return new InputError(`${quoted(typed)} looks like a number with a decimal comma`, {
    ...place,
    hint: `Write ${quoted(typed.replace(',', '.'))}, with a point. Between two values, put a space after the comma.`,
  });
}

function thousandsError(typed: string, place: Place): InputError {
  return new InputError(`${quoted(typed)} looks like part of a number with a thousands separator`, {
    ...place,
    hint: 'Write the number with digits only, such as 10000.',
  });
}
