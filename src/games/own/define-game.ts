import type { Direction } from '../board.js';
import type { Defaults, RuleValue } from '../game.js';

/** The names and types that a game's definition gives to its world. */
export interface Vocabulary {
  species: string;
  rules: object;
  traits: string;
  layers: string;
  state: unknown;
}

/** A creature of a user's game. Its traits can be assigned to. */
export type Piece<Game extends Vocabulary> = {
  readonly species: Game['species'];
  readonly square: number;
} & { [Trait in Game['traits']]: number };

export type Order = 'random' | 'rows' | 'columns';

/** A number for each square. */
export interface Layer extends ReadonlyArray<number> {
  [square: number]: number;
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
}

/** What a game does. */
export interface Behaviour<Game extends Vocabulary> {
  playTurn(world: World<Game>): void;
  /** Asked after `setup` and each turn, until it names a species. By default the last one left wins. */
  winner?(world: World<Game>): Game['species'] | undefined | null;
  /** Each is asked at the end of a run. `null` is unknown. */
  measures?: Record<string, (world: World<Game>) => number | boolean | null>;
}

type Widened<Value> = Value extends number ? number : Value extends boolean ? boolean : string;

interface VocabularyOf<Species extends string, Rules, Traits extends string, Layers extends string, State> {
  species: Species;
  rules: { [Name in keyof Rules]: Widened<Rules[Name]> };
  traits: Traits;
  layers: Layers;
  state: State;
}

export interface GameDefinition<
  Species extends string = string,
  Rules = Record<string, RuleValue>,
  Traits extends string = string,
  Layers extends string = string,
  Terrain extends string = string,
  State = unknown,
> extends Behaviour<
    VocabularyOf<NoInfer<Species>, NoInfer<Rules>, NoInfer<Traits>, NoInfer<Layers | Terrain>, NoInfer<State>>
  > {
  /** What reports call the game. */
  title?: string;
  species: readonly Species[];
  /** The defaults of what an experiment can set and sweep as `rules.NAME`. */
  rules?: Rules;
  /** For an experiment that does not give them. */
  defaults?: Partial<Defaults>;
  /** The numbers that each creature carries, and what they start as. */
  traits?: Record<Traits, number>;
  /** The numbers that each square carries, and what they start as. */
  layers?: Record<Layers, number>;
  /** Characters of board files, and the names of their layers. */
  terrain?: Record<string, Terrain>;
  /** Once a run, after the creatures are placed. What it returns is `world.state`. */
  setup?(world: World<NoInfer<VocabularyOf<Species, Rules, Traits, Layers | Terrain, unknown>>>): State;
}

/** The type of a game's `world`, for a function outside its definition: `WorldOf<typeof game>`. */
export type WorldOf<Game extends { playTurn(world: never): void }> = Parameters<Game['playTurn']>[0];

/** The type of a game's creatures: `CreatureOf<typeof game>`. */
export type CreatureOf<Game extends { playTurn(world: never): void }> =
  WorldOf<Game> extends { add(...values: never): infer Added } ? Added : never;

/** Gives a game its types. A module's default export is checked when an experiment names the module. */
export function defineGame<
  Species extends string,
  Rules extends Record<string, RuleValue> = Record<never, never>,
  Traits extends string = never,
  Layers extends string = never,
  Terrain extends string = never,
  State = undefined,
>(
  definition: GameDefinition<Species, Rules, Traits, Layers, Terrain, State>,
): GameDefinition<Species, Rules, Traits, Layers, Terrain, State> {
  return definition;
}
