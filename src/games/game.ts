import type { Warn } from '../input/input-error.js';
import type { TextFile } from '../input/text-file.js';
import type { Board, Size } from './board.js';
import type { Recording } from './recording.js';

export interface SpeciesEntry {
  readonly name: string;
  /** Stands for the species in frames and board files. */
  readonly letter: string;
  /** In games whose species are programs: the program, as a clean species file. */
  readonly program?: string;
}

/** Who plays, and by what rules. Plain data. */
export interface Setup {
  readonly species: readonly SpeciesEntry[];
  readonly rules: Readonly<Record<string, number>>;
}

export type Until = 'decided' | 'last_turn';

/** All that one run starts from. */
export interface Start {
  readonly board: Board;
  /** Seeds the game's own chance, if it has any. */
  readonly coinSeed: number;
}

/** One board in play. `start` puts the next on it, so that a batch allocates once. */
export interface Table {
  /** The creatures of each species now. */
  readonly counts: Int32Array;
  start(start: Start): void;
  /**
   * Plays from 1 to `maxTurns` turns and returns how many.
   * Only the last of them may have changed `counts`.
   */
  advance(maxTurns: number): number;
  /** The position now, in reading order. */
  snapshot(): Board;
}

/** Boards of one size for an engine to play. */
export interface Workload {
  readonly setup: Setup;
  readonly size: Size;
  /** About how many creatures a board starts with. */
  readonly creatures: number;
  readonly turns: number;
  readonly until: Until;
}

export interface Job extends Workload {
  /** The runs to play, as slots of the recording. */
  readonly slots: readonly number[];
  /** The result is valid until the next call. */
  deal(slot: number): Start;
}

export interface Engine {
  readonly name: string;
  /** How many boards it plays side by side. */
  readonly lanes: number;
  /** Why it cannot play boards of this size, if it cannot. */
  objection?(size: Size): string | undefined;
  /** A rough cost of one turn of all its lanes. It picks engines and sizes batches, and never a result. */
  nanosecondsPerTurn(workload: Workload): number;
  play(job: Job, recording: Recording): void;
}

export interface BoardReading {
  readonly species: readonly SpeciesEntry[];
  /** For files that cannot tell their own. */
  readonly size: Size;
  readonly warn: Warn;
}

export interface Replay extends Start {
  readonly setup: Setup;
  readonly turns: number;
}

/** Generated boards for `bench` to play. */
export interface BenchmarkBoards extends Size {
  readonly name: string;
  readonly population: Readonly<Record<string, number>>;
  readonly turns: number;
  /** As many as `reference` plays in a moment. */
  readonly checkedRuns: number;
}

/** All that the rest of the product knows of a game. */
export interface Game {
  readonly name: string;
  readonly title: string;
  readonly defaultSize: Size;
  readonly defaultRules: Readonly<Record<string, number>>;
  readonly builtInSpecies: readonly SpeciesEntry[];
  /** Whether play has chance in it. If not, a board always plays the same way. */
  readonly hasCoins: boolean;
  readonly hasFacings: boolean;
  /** The fastest first. */
  readonly engines: readonly Engine[];
  readonly benchmarks: readonly BenchmarkBoards[];
  /** Present if users can add species: checks a species file and returns it clean. */
  readProgram?(file: TextFile, warn: Warn): string;
  readBoards(file: TextFile, reading: BoardReading): Board[];
  /** A clean file, which `readBoards` and `play` accept. */
  writeBoard(board: Board, species: readonly SpeciesEntry[], turns: number): string;
  /** A table on which to watch one board, turn by turn. */
  openTable(setup: Setup, size: Size): Table;
  /** What `play` prints for this game, piece by piece. */
  frames(replay: Replay): Iterable<string>;
  /** How to play the file from `writeBoard` as it was played here. */
  instructions(replay: Replay): string;
}
