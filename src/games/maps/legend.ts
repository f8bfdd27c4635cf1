import { InputError } from '../../input/input-error.js';
import { likelyMeant } from '../../input/spelling.js';
import { listed, quoted } from '../../input/words.js';
import { DIRECTION_NAMES } from '../board.js';
import type { Legend, SpeciesEntry, Terrain } from '../game.js';

/** The key of a legend that stands for every symbol that it does not list. */
export const OTHER = 'other';

/** What a legend can name. */
export interface Pieces {
  readonly species: readonly SpeciesEntry[];
  readonly terrain: readonly Terrain[];
  readonly hasFacings?: boolean;
}

/** What a symbol puts on its square, as indexes. */
export interface Contents {
  readonly species?: number;
  readonly terrain?: number;
  readonly facing?: number;
}

/** A legend with its names looked up. */
export class Meanings {
  constructor(
    readonly bySymbol: ReadonlyMap<string, Contents> = new Map(),
    readonly other?: Contents,
  ) {}

  /** `refuse` makes the error for a symbol's entry. */
  static of(legend: Legend, pieces: Pieces, refuse: (symbol: string, problem: string) => Error): Meanings {
    const bySymbol = new Map<string, Contents>();
    for (const [symbol, meaning] of Object.entries(legend)) {
      try {
        bySymbol.set(plainSymbols(symbol), contentsOf([meaning].flat(), pieces));
      } catch (error) {
        throw error instanceof InputError ? refuse(symbol, `${quoted(symbol)} ${error.problem}`) : error;
      }
    }
    const other = bySymbol.get(OTHER);
    bySymbol.delete(OTHER);
    return new Meanings(bySymbol, other);
  }

  /** Without a legend: a dot, the terrain's characters, and each species' letter in either case. */
  static usual({ species, terrain }: Pieces): Meanings {
    const bySymbol = new Map<string, Contents>([['.', {}]]);
    for (const [index, { letter }] of species.entries()) {
      bySymbol.set(letter.toLowerCase(), { species: index }).set(letter.toUpperCase(), { species: index });
    }
    for (const [index, { character }] of terrain.entries()) {
      if (character) bySymbol.set(character, { terrain: index });
    }
    return new Meanings(bySymbol);
  }

  lists(symbol: string): boolean {
    return this.bySymbol.has(symbol);
  }
}

/** Editors differ in how they store an accent, and in whether they mark an emoji as one. */
export function plainSymbols(text: string): string {
  return text.normalize().replaceAll('\ufe0f', '');
}

export function isLegend(value: unknown): value is Legend {
  return (
    Object.prototype.toString.call(value) === '[object Object]' &&
    Object.values(value as object).every((meaning) =>
      [meaning].flat().every((name) => typeof name === 'string'),
    )
  );
}

/** The reverse of `contentsOf`, facings aside. */
export function meaningOf({ species, terrain }: Contents, pieces: Pieces): Legend[string] {
  const names = namesIn(pieces);
  const meaning = [names.species[species ?? -1], names.terrain[terrain ?? -1]].filter(Boolean);
  return meaning.length === 1 ? meaning[0] : meaning;
}

export function contentsOf(meaning: readonly string[], pieces: Pieces): Contents {
  const names = namesIn(pieces);
  const contents: Partial<Record<keyof Contents, number>> = {};
  for (const name of meaning) {
    const part = (['species', 'terrain', 'facing'] as const).find((kind) => names[kind].includes(name));
    if (!part) throw unknownName(name, Object.values(names).flat());
    if (contents[part] !== undefined) {
      const what = { species: 'creatures', terrain: 'terrains', facing: 'facings' }[part];
      throw new InputError(`puts two ${what} on a square, which starts with at most one`);
    }
    contents[part] = names[part].indexOf(name);
  }
  if (contents.facing !== undefined && contents.species === undefined) {
    throw new InputError('has a facing and no creature');
  }
  return contents;
}

/** A name that is both a species' and a terrain's is told apart as `species NAME` and `terrain NAME`. */
export function namesIn({ species, terrain, hasFacings }: Pieces): Record<keyof Contents, string[]> {
  type Named = readonly { name: string }[];
  const namesOf = (kind: string, own: Named, others: Named): string[] =>
    own.map(({ name }) => (others.some((other) => other.name === name) ? `${kind} ${name}` : name));
  return {
    species: namesOf('species', species, terrain),
    terrain: namesOf('terrain', terrain, species),
    facing: hasFacings ? [...DIRECTION_NAMES] : [],
  };
}

function unknownName(name: string, known: readonly string[]): InputError {
  const both = [`species ${name}`, `terrain ${name}`];
  if (known.includes(both[0])) {
    return new InputError(`could be a species or a terrain; write ${listed(both.map(quoted), 'or')}`);
  }
  const meant = likelyMeant(name, known);
  const advice = meant
    ? `did you mean ${quoted(meant)}?`
    : `use ${listed([...known.map(quoted), '[] for nothing'], 'or')}`;
  return new InputError(`stands for ${quoted(name)}, which is no species or terrain here; ${advice}`);
}
