import type { Size } from '../games/board.js';
import type { SpeciesEntry, Until } from '../games/game.js';
import type { Measure } from '../stats/measures.js';

export type SweptValue = number | string;

export interface Axis {
  /** As the experiment file has it, such as `board.population.beetles`. */
  readonly key: string;
  readonly values: readonly SweptValue[];
  /** When the values are species files: what each of them held. */
  readonly programs?: readonly string[];
}

export interface LoadedBoard extends Size {
  /** Its file's path from the experiment, with `#2` for a second case. */
  readonly name: string;
  readonly creatures: number;
  /** As a clean board file. */
  readonly text: string;
}

export interface Output {
  readonly runs: boolean;
  readonly curve_every: number;
}

export interface BoardSettings extends Size {
  /** For generated boards. */
  readonly population?: Readonly<Record<string, number>>;
  /** For loaded boards: the patterns, one a line. */
  readonly files?: string;
}

/**
 * An experiment with its defaults filled in and its files read: plain data that needs nothing else to be played.
 * The manifest holds it and its hash names the results, so it holds all that can change them.
 */
export interface Experiment {
  readonly game: string;
  readonly seed: string;
  /** For each scenario or, with loaded boards, for each board. */
  readonly runs: number;
  readonly turns: number;
  readonly until: Until;
  readonly precision: number | null;
  readonly output: Output;
  readonly board: BoardSettings;
  readonly rules: Readonly<Record<string, number>>;
  /** Those that take part, in alphabetical order. */
  readonly species: readonly SpeciesEntry[];
  readonly sweep: readonly Axis[];
  /** What `board.files` loaded, by `boardSetKey`. A sweep can make it several sets. */
  readonly boardSets: Readonly<Record<string, readonly LoadedBoard[]>>;
}

/** A balance gate on one measure. */
export interface Expectation {
  readonly species: string;
  readonly measure: Measure;
  readonly min?: number;
  readonly max?: number;
}

/** The size is part of the key, because some board files take theirs from the experiment. */
export function boardSetKey({ files, rows, columns }: BoardSettings): string {
  return `${rows}x${columns} ${files}`;
}

export function hasLoadedBoards({ board }: Experiment): boolean {
  return board.files !== undefined;
}
