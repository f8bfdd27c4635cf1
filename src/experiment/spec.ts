// Experiments and scenarios as plain data: what a manifest holds, and what a worker is sent.
import type { Size } from '../games/board.js';
import type { Behaviour, GameSpec, Legend, RuleValue, SpeciesEntry, Until } from '../games/game.js';
import type { Kind } from '../stats/measures.js';

export type SweptValue = number | string | boolean;

export interface Range {
  from: number;
  to: number;
  step?: number;
}

export interface Axis {
  /** As the experiment file has it, such as `board.population.beetles`. */
  readonly key: string;
  readonly values: readonly SweptValue[];
  /** In a sample, a range that is too long to list or, without a step, continuous. `values` then has its ends. */
  readonly range?: Range;
  /** When the values are species' files: what each of them held. */
  readonly programs?: readonly Behaviour[];
  /** It is swept together with the axis before it. */
  readonly isTied?: boolean;
}

export interface LoadedBoard extends Size {
  /** Its file's path from the experiment, with `#2` for a second case. */
  readonly name: string;
  readonly creatures: number;
  /** As a clean board file. */
  readonly text: string;
}

/** The loaded boards that a scenario's runs go round. */
export interface Levels {
  readonly count: number;
  /** How many runs play each before the next has its turn. Default 1. */
  readonly inARow?: number;
  /** A batch carries only those that it plays. */
  readonly byIndex: Readonly<Record<number, LoadedBoard>>;
}

export interface Output {
  readonly runs: boolean;
  readonly curve_every: number;
}

/** A number of squares, or a share of the board such as `30%`. */
export type Amount = number | string;

export const HALVES = ['left', 'right', 'top', 'bottom'] as const;

/** A half of the board, a loaded board's terrain by its name, or rows and columns from 0 with both ends included. */
export type Zone = string | { readonly rows?: readonly number[]; readonly columns?: readonly number[] };

export interface BoardSettings extends Size {
  /** What to place at random, on generated boards or on loaded ones. */
  readonly population?: Readonly<Record<string, Amount>>;
  readonly zones?: Readonly<Record<string, Zone>>;
  readonly terrain?: Readonly<Record<string, Amount>>;
  /** For loaded boards: the patterns, one a line. */
  readonly files?: string;
  readonly legend?: Legend;
  readonly jitter?: number;
  readonly wrap?: boolean;
  /** For every run, instead of one drawn for each. */
  readonly coin_seed?: number;
}

/** One of an experiment's `measures`. */
export interface Formula {
  readonly name: string;
  readonly expression: string;
  readonly kind: Kind;
}

/** What decides how a run goes and what is measured in it. */
interface RunSettings {
  readonly game: GameSpec;
  readonly seed: string;
  readonly turns: number;
  readonly until: Until;
  readonly board: BoardSettings;
  readonly rules: Readonly<Record<string, RuleValue>>;
  /** Those that take part, in alphabetical order. */
  readonly species: readonly SpeciesEntry[];
  readonly formulas?: readonly Formula[];
}

/** An experiment with its defaults filled in and its files read. Its hash names the results, so it holds all that can change them. */
export interface ExperimentSpec extends RunSettings {
  /** For each scenario or, with loaded boards, for each board. */
  readonly runs: number;
  readonly precision: number | null;
  readonly output: Output;
  readonly sweep: readonly Axis[];
  /** About how many scenarios to draw from the sweep, instead of every combination. */
  readonly sample?: number;
  /** What `board.files` loaded, by `boardSetKey`. A sweep can make it several sets. */
  readonly boardSets: Readonly<Record<string, readonly LoadedBoard[]>>;
  /** The board files that were given as text. */
  readonly inline?: Readonly<Record<string, string>>;
}

/** One combination of an experiment's swept values, or one that a study makes up. */
export interface ScenarioSpec extends RunSettings {
  /** From 1. */
  readonly number: number;
  readonly swept: readonly SweptValue[];
  /** Over all its boards. */
  readonly runs: number;
  readonly levels?: Levels;
  /** Two species play each board twice: runs 1 and 2 share the first, with their places swapped in run 2. */
  readonly isMirrored?: boolean;
  /**
   * In a tournament of a user's game: the names of the two species' players, in run 1. They too play each board twice,
   * but change seats in run 2, while the creatures stay where they are.
   */
  readonly entrants?: readonly string[];
}

/** A figure by its names: `ants.win_share` has a species, and `turns_mean` has none. */
export interface FigureName {
  readonly species?: string;
  readonly measure: string;
}

/** A key of `expect`, or a `headline`. */
export interface FigureKey extends FigureName {
  /** A board's name or a pattern. A gate checks each such board by itself, and a headline takes them together. */
  readonly level?: string;
}

/** A balance gate on one figure. */
export interface Expectation extends FigureKey {
  readonly min?: number;
  readonly max?: number;
}

/** The size is part of the key, because some board files take theirs from the experiment. */
export function boardSetKey({ files, rows, columns }: BoardSettings): string {
  return `${rows}x${columns} ${files}`;
}
