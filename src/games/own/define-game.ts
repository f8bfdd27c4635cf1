import type { Direction } from '../board.js';
import type { Defaults, Legend, RuleValue } from '../game.js';

/** The names and types that a game's definition gives to its world. */
export interface Vocabulary {
  species: string;
  rules: object;
  traits: object;
  layers: string;
  maps: string;
  state: unknown;
}

/** A creature of a user's game. Its traits can be assigned to. */
export type Piece<Game extends Vocabulary> = {
  readonly species: Game['species'];
  readonly square: number;
} & Game['traits'];

/** What a side can be offered. Creatures count as plain objects here. */
export type Option = number | string | boolean | null | object;

export type Order = 'random' | 'rows' | 'columns';

export declare const lookUp: Record<string, number>;

/** Every square has a number. Under `noUncheckedIndexedAccess` only `any` can say so, and let `layer[square]++` pass. */
// biome-ignore lint/suspicious/noExplicitAny: see above
type AtSquare = typeof lookUp.anything extends number ? number : any;

/** A new list, with a number for each square. */
export interface BySquare extends Array<number> {
  [square: number]: AtSquare;
}

/** A number for each square. */
export interface Layer extends ReadonlyArray<number> {
  [square: number]: AtSquare;
  fill(value: number, start?: number, end?: number): this;
}

/** One run of a game. A square is `row * columns + column`, and all three count from 0. */
export interface World<Game extends Vocabulary> {
  readonly rows: number;
  readonly columns: number;
  /** 0 in `setup`, and 1 in the first turn. */
  readonly turn: number;
  readonly rules: Readonly<Game['rules']>;
  /** What `setup` returned. */
  state: Game['state'];
  /** The layers and the terrain, which is 1 where it is drawn. */
  readonly layers: { readonly [Name in Game['layers']]: Layer };

  row(square: number): number;
  column(square: number): number;
  /** The next square north, east, south or west (0 to 3), or `undefined` off the board. */
  step(square: number, direction: Direction | number): number | undefined;
  /** Its up to 4 neighbours: north, east, south, west. */
  beside(square: number): readonly number[];
  /** Its up to 8 neighbours, in reading order. */
  around(square: number): readonly number[];

  /** Calls `act` for those alive now, skipping any removed or converted before their go. By default the order is random. */
  each(
    species: Game['species'] | readonly Game['species'][],
    act: (creature: Piece<Game>) => void,
    order?: Order,
  ): void;
  /** The creatures, the oldest first. */
  all(species?: Game['species']): Piece<Game>[];
  /** The creatures on a square, the oldest first. */
  allAt(square: number): Piece<Game>[];
  /** A creature on a square, a random one of several, or `undefined`. */
  at(square: number, species?: Game['species']): Piece<Game> | undefined;
  count(species: Game['species']): number;

  /** Returns the new creature, with the default traits. Creatures may share a square. */
  add(species: Game['species'], square: number): Piece<Game>;
  move(creature: Piece<Game>, square: number): void;
  remove(creature: Piece<Game>): void;
  /** Changes its species. It keeps its traits and its age. */
  convert(creature: Piece<Game>, species: Game['species']): void;

  /** A fraction from 0 up to, but not including, 1. */
  random(): number;
  /** A whole number from 0 up to, but not including, `limit`. */
  below(limit: number): number;
  /** True with this probability, from 0 to 1. */
  chance(probability: number): boolean;
  pick<Item>(list: readonly Item[]): Item;

  /** Ends the run after this turn, decided or not. */
  end(): void;

  /** Asks the side's player for one of the options. A choice with a `name` is counted in choices.csv. */
  choose<const Offered extends Option>(
    side: Game['species'],
    options: readonly Offered[],
    name?: string,
  ): Offered;
  /** Asks several sides at once. No player sees another's option. */
  chooseTogether<const Offers extends { readonly [Side in Game['species']]?: readonly Option[] }>(
    options: Offers & Record<Exclude<keyof Offers, Game['species']>, never>,
    name?: string,
  ): {
    [Side in keyof Offers]: NonNullable<Offers[Side]> extends readonly (infer Offered)[] ? Offered : never;
  };

  /** Counts one more event on a square of one of the game's `maps`. */
  mark(map: Game['maps'], square: number): void;
  /** Steps north, east, south and west, the short way round a joined board, through anything. */
  distance(from: number, to: number): number;
  /** The squares at most that `distance` away, without itself, in reading order. */
  within(square: number, radius: number): number[];
  /** For every square, the fewest steps to any of `squares` over open squares, or `Infinity`. */
  distances(squares: readonly number[], isOpen?: (square: number) => unknown): BySquare;
}

/**
 * What a game does. `defineGame` gives `Function` as `Or`, so that the compiler types those functions' parameters and
 * looks no further: a helper that they call may take a `WorldOf<typeof game>`, which is not known yet.
 */
export interface Behaviour<Game extends Vocabulary, Or = never> {
  playTurn(world: World<Game>): void;
  /** Asked after `setup` and each turn, until it names a species. By default the last one left wins. */
  winner?(world: World<Game>): Game['species'] | undefined | null;
  /** Each is asked at the end of a run. `null` is unknown. */
  measures?: Record<string, NoInfer<Or | ((world: World<Game>) => number | boolean | null)>>;
  /** Each is asked after `setup` and after each turn. `null` is unknown. */
  series?: Record<string, NoInfer<Or | ((world: World<Game>) => number | boolean | null)>>;
  /** Tells creatures of one species apart in frames, pages and choices.csv. */
  label?: NoInfer<Or | ((creature: Piece<Game>, world: World<Game>) => string | number)>;
  /** Numbers that the page can shade squares by, as it does by layers. They are worked out only for frames. */
  shading?: Record<string, NoInfer<Or | ((world: World<Game>, square: number) => number | boolean)>>;
  /** How good an undecided position is for a side. Higher is better, on any scale. */
  score?: NoInfer<Or | ((world: World<Game>, side: Game['species']) => number)>;
  /** In a player's playout: draws again whatever that side cannot know. */
  guess?(world: World<Game>, side: Game['species']): void;
}

/** `world.state` before the compiler has seen what `setup` returns. */
// biome-ignore lint/suspicious/noExplicitAny: it reads a definition from the top, and cannot look ahead
type UnseenState = any;

type Widened<Value> = Value extends number ? number : Value extends boolean ? boolean : string;

export interface VocabularyOf<
  Species extends string,
  Rules,
  Traits,
  Layers extends string,
  State,
  Maps extends string,
> {
  species: Species;
  rules: { [Name in keyof Rules]: Widened<Rules[Name]> };
  traits: { -readonly [Name in keyof Traits]: Widened<Traits[Name]> };
  layers: Layers;
  maps: Maps;
  state: State;
}

export interface GameDefinition<
  Species extends string = string,
  Rules = Record<string, RuleValue>,
  Traits = Record<string, number>,
  Layers extends string = string,
  Terrain extends string = string,
  State = unknown,
  Maps extends string = string,
  Or = never,
> extends Behaviour<
    VocabularyOf<
      NoInfer<Species>,
      NoInfer<Rules>,
      NoInfer<Traits>,
      NoInfer<Layers | Terrain>,
      NoInfer<State>,
      NoInfer<Maps>
    >,
    Or
  > {
  /** What reports call the game. */
  title?: string;
  species?: readonly Species[];
  /** The defaults of what an experiment can set and sweep as `rules.NAME`. */
  rules?: Rules;
  /** For an experiment that does not give them. */
  defaults?: Partial<Defaults>;
  /** What each creature carries, and what it starts as. A trait keeps its type. */
  traits?: Traits;
  /** The numbers that each square carries, and what they start as. */
  layers?: Record<Layers, number>;
  /** The names of the terrain's layers: a list, or by their characters in board files. */
  terrain?: Record<string, Terrain> | readonly Terrain[];
  /** What each symbol of a map puts on its square: a species, a terrain, a list of both, or `[]` for nothing. */
  legend?: Legend<NoInfer<Species | Terrain | `species ${Species}` | `terrain ${Terrain}`>>;
  /** The names that `world.mark` counts under. */
  maps?: readonly Maps[];
  /** The figure that answers lead with: any key that `expect` takes. */
  headline?: string;
  /** The most turns that a player's playout lasts, this one included. By default, to the game's end. */
  lookAhead?: number;
  /** Once a run, after the creatures are placed. What it returns is `world.state`. */
  setup?(
    world: World<NoInfer<VocabularyOf<Species, Rules, Traits, Layers | Terrain, UnseenState, Maps>>>,
  ): State;
}

/** The type of a game's `world`, for a function outside its definition: `WorldOf<typeof game>`. */
export type WorldOf<Game extends { playTurn(world: never): void }> = Parameters<Game['playTurn']>[0];

/** The type of a game's creatures: `CreatureOf<typeof game>`. */
export type CreatureOf<Game extends { playTurn(world: never): void }> =
  WorldOf<Game> extends { add(...values: never): infer Added } ? Added : never;

/** The world of a game whose names are not known. */
type AnyWorld = World<{
  species: string;
  rules: Record<string, RuleValue>;
  // biome-ignore lint/suspicious/noExplicitAny: a player that does not import its game cannot know these
  traits: Record<string, any>;
  layers: string;
  maps: string;
  // biome-ignore lint/suspicious/noExplicitAny: as above
  state: any;
}>;

type WorldOrAny<Game> = Game extends { playTurn(world: never): void } ? WorldOf<Game> : AnyWorld;

/** What a player's `choose` is given. With `Choice<typeof game, Offered>`, the world and the options have their types. */
// biome-ignore lint/suspicious/noExplicitAny: a game may offer anything
export interface Choice<Game = undefined, Offered = any> {
  /** To read, and not to change. Its chance is the side's own. */
  readonly world: WorldOrAny<Game>;
  readonly side: WorldOrAny<Game> extends { count(species: infer Side): number } ? Side : never;
  readonly options: Offered[];
  readonly name: string | undefined;
  /** Takes an option in a copy, plays to the end of this turn, and returns what `look` makes of the copy. */
  after<Result>(
    option: Offered,
    look: (copy: WorldOrAny<Game>, winner: string | undefined) => Result,
  ): Result;
}

/** Gives a game its types. A module's default export is checked when an experiment names the module. */
export function defineGame<
  Species extends string = never,
  Rules extends Record<string, RuleValue> = Record<never, never>,
  Traits extends Record<string, RuleValue> = Record<never, never>,
  Layers extends string = never,
  Terrain extends string = never,
  State = UnseenState,
  Maps extends string = never,
>(
  // biome-ignore lint/complexity/noBannedTypes: see `Behaviour`
  definition: GameDefinition<Species, Rules, Traits, Layers, Terrain, State, Maps, Function>,
): GameDefinition<Species, Rules, Traits, Layers, Terrain, State, Maps> {
  return definition as GameDefinition<Species, Rules, Traits, Layers, Terrain, State, Maps>;
}
