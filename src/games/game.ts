import type { Warn } from '../input/input-error.js';
import type { TextFile } from '../input/text-file.js';
import type { RunLimits } from '../stats/bounds.js';
import type { Board, Direction, Size } from './board.js';
import type { Breeder } from './breeder.js';
import type { CourseProgram } from './course-program.js';
import type { Watched } from './loop-finder.js';
import type { Recording } from './recording.js';
import type { GridPosition, TraceEvent } from './trace-events.js';

/** A user's module with all that it imports. Plain data. */
export interface Code {
  /** As the experiment names it. */
  readonly file: string;
  /** Of its source files. It stands for the code in hashes, since a bundle's text changes with the bundler. */
  readonly digest: string;
  /** What runs. It is left out wherever the user has not allowed the code to run. */
  readonly bundle?: string;
}

export interface SpeciesEntry {
  readonly name: string;
  /** Stands for the species in frames and board files. */
  readonly letter: string;
  /** In games whose species are programs: the program, as a clean species file. */
  readonly program?: string;
  /** In place of another author's program, in a page or a saved game: the name of its file. */
  readonly programFile?: string;
  /** A user's module that plays the species. */
  readonly code?: Code;
  /** A built-in player other than `random` that makes its choices, such as `mcts:100`. */
  readonly player?: string;
}

export type RuleValue = number | boolean | string;

/** Draws a fraction from 0 up to 1. */
export type Random = () => number;

/** What users' code is doing: a turn's number, with 0 for the setup, or words such as "the measure x". */
export type Stage = number | string;

/** Runs users' code, and throws what goes wrong in it with the user's file and line. */
export interface Supervisor {
  /** What `Math.random` draws from. Set it as each run starts. */
  random: Random | undefined;
  /** While it is true, what the code prints is dropped. */
  isQuiet: boolean;
  /** Runs a module's top-level code, the first time, and returns its default export. Throws `InputError`. */
  load(code: Code): unknown;
  /** Users' code may be called only within this. A call is slow, unless it is within another. */
  run<Result>(action: () => Result): Result;
  /** Loads or calls a player, so that what it does to globals reaches neither the game nor another player. */
  apart<Result>(code: Code, action: () => Result): Result;
  /** Call it before each turn, or other call of users' code, which then has the whole time limit. */
  enter(stage: Stage, afterTurn?: number): void;
}

/** Who plays, and by what rules. */
export interface Setup {
  readonly species: readonly SpeciesEntry[];
  readonly rules: Readonly<Record<string, RuleValue>>;
  /** Whether the board's opposite edges are joined. */
  readonly wraps?: boolean;
  /** The experiment's, whose symbols a frame may use. */
  readonly legend?: Legend;
  /** The most that a game may last, which its players plan by. */
  readonly turns?: number;
  /** Needed to play users' code. This and `person` are the only parts that are not plain data. */
  readonly supervisor?: Supervisor;
  readonly person?: Person;
}

/** Makes one side's choices, in place of its player. */
export interface Person {
  readonly side: string;
  /** Whether to show them the inside of the position. */
  readonly inspects?: boolean;
  /** Returns an index. `frame` is the position at the choice. */
  choose(question: {
    readonly name?: string;
    readonly options: readonly string[];
    readonly frame: Frame & { readonly inspection?: Inspection };
  }): number;
}

/** The choices of a run that has been played, by which it can be played again without any search. */
export interface Script {
  /** The index of each option that was taken. */
  readonly picks: readonly number[];
  /** Whether users' players are asked again even so. */
  readonly asksModules?: boolean;
}

export type Until = 'decided' | 'last_turn';

/** All that one run starts from. */
export interface Start {
  readonly board: Board;
  /** `srand`'s argument, in a game whose creatures toss coins. Otherwise 0. */
  readonly coinSeed: number;
  /** The run's own stream, from where dealing the board left it. Users' code draws from it. */
  readonly random?: Random;
  /** A side's own stream, from the seed, the run and the side. */
  readonly streamOf?: (side: string) => Random;
  /** In place of the setup's species, where their players change seats from run to run. */
  readonly players?: readonly SpeciesEntry[];
  readonly script?: Script;
}

/** One board in play. `start` puts the next on it, so that a batch allocates once. */
export interface Simulation {
  /** The creatures of each species now. */
  readonly counts: Int32Array;
  /** The species that has won as things stand, or NOBODY. */
  readonly winner: number;
  /** Whether the run ends here, short of its last turn. */
  isOver(until: Until): boolean;
  start(start: Start): void;
  /**
   * Plays from 1 to `maxTurns` turns and returns how many.
   * Only the last of them may have changed `counts`.
   */
  advance(maxTurns: number): number;
  /** The position now, in reading order. */
  snapshot(): Board;
  /** Present if a position always plays the same way, so that a run can loop. `advance` then plays a single turn. */
  readonly looping?: Looping;
  /** What a frame shows beside the board. */
  details?(): Omit<Frame, 'turn' | 'board'>;
  /** What a frame cannot show. Asking never changes the run. */
  inspect?(): Inspection;
  /** The run's choices so far, as a `Script` has them, unless they are all at random. */
  readonly picks?: readonly number[];
  /** Each of the game's series as things stand. NaN is unknown. Asking never changes the run. */
  seriesValues?(): Float64Array;
  /** Visits each square that has been marked in this run. */
  forEachMark?(visit: (map: number, square: number, count: number) => void): void;
  /** Writes down what the game itself measures, once a run is over. */
  finish?(recording: Recording, slot: number): void;
}

export interface Frame {
  readonly turn: number;
  readonly board: Board;
  /** In the order of the game's layers, and then by square. */
  readonly layers: readonly ArrayLike<number>[];
  /** In a game with `label`: one for each of the board's creatures. */
  readonly labels?: readonly string[];
  /** Those made in this turn, if any. */
  readonly choices?: readonly MadeChoice[];
}

/** The inside of a position, as plain data. */
export interface Inspection {
  /** One for each of the board's creatures. An `id` is a creature's own all through a run. */
  readonly creatures: readonly { readonly id?: number; readonly traits: Readonly<Record<string, unknown>> }[];
  /** By name, terrain included, and then by square. */
  readonly layers?: Readonly<Record<string, readonly unknown[]>>;
  readonly state?: unknown;
}

export interface MadeChoice {
  readonly side: number;
  readonly name?: string;
  /** As a person reads it. */
  readonly option: string;
}

export interface Win {
  readonly species: number;
  readonly turn: number;
}

export interface Looping extends Watched {
  /** The rules treat turns alike if they are this far apart. */
  readonly rulePeriod: number;
  /** Whether a run that loops is played to its last turn even so, instead of being worked out. */
  readonly isPlayedOut: boolean;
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
  /** Why it cannot play this workload, if it cannot. */
  objection?(workload: Workload): string | undefined;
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
  /** Default `last_turn`. */
  readonly until?: Until;
}

/** Generated boards for `bench` to play. */
export interface BenchmarkBoards extends Size {
  readonly name: string;
  readonly population: Readonly<Record<string, number>>;
  readonly turns: number;
  /** As many as `reference` plays in a moment. */
  readonly checkedRuns: number;
}

export interface Defaults extends Size {
  readonly turns: number;
  readonly until: Until;
}

export interface Terrain {
  readonly name: string;
  /** Stands for it in frames, and in board files without a legend. */
  readonly character?: string;
}

/** What each symbol of a map puts on its square: a species, a terrain, a list of both, or `[]` for nothing. */
export type Legend<Name extends string = string> = Readonly<Record<string, Name | readonly Name[]>>;

/** A figure that a game works out itself at the end of a run, into `Outcomes.measures`. */
export interface OwnMeasure {
  readonly name: string;
  /** A boolean's is a rate. */
  readonly kind: 'rate' | 'mean';
}

/** What can be said of a game without playing it. Plain data. */
export interface Description {
  readonly name: string;
  readonly title: string;
  readonly defaults: Defaults;
  readonly defaultRules: Readonly<Record<string, RuleValue>>;
  /** In alphabetical order. */
  readonly builtInSpecies: readonly SpeciesEntry[];
  readonly terrain: readonly Terrain[];
  /** For an experiment that gives none. */
  readonly legend?: Legend;
  /** The names of the numbers that a frame has for each square: the game's shading, and then its layers. */
  readonly layers: readonly string[];
  readonly measures: readonly OwnMeasure[];
  // The rest is for users' games, and an old folder lacks it.
  readonly series?: readonly string[];
  readonly maps?: readonly string[];
  /** As the game gives it, unchecked. */
  readonly headline?: string;
  readonly canBeWon?: boolean;
  /** Whether its code mentions `choose` at all. */
  readonly mayChoose?: boolean;
  readonly hasScore?: boolean;
  /** Without one, a player that looks ahead sees the whole position. */
  readonly hasGuess?: boolean;
  readonly lookAhead?: number;
}

/** A user's game as plain data, for a results folder or a worker. */
export interface OwnGame {
  readonly code: Code;
  readonly description: Description;
}

/** A built-in game's name, or a user's game. `resolveGame` makes a `Game` of it. */
export type GameSpec = string | OwnGame;

/** All that the rest of the product knows of a game. */
export interface Game extends Description {
  readonly spec: GameSpec;
  /** A user's game's module. */
  readonly code?: Code;
  /** Those that it takes of the settings that not every game has. */
  readonly settings: readonly ('board.wrap' | 'board.coin_seed' | 'letters')[];
  /** Present if every rule is a whole number of these. Otherwise a rule has the type of its default. */
  readonly ruleUnit?: 'turn';
  /** By rule: what a designer calls it, and the start of a clause that its value ends. */
  readonly ruleWords?: Readonly<Record<string, { readonly name: string; readonly clause: string }>>;
  /** The names that an experiment's species may have. */
  readonly speciesNames: readonly string[] | 'any';
  /** Whether each run has a coin seed, which seeds the coins that its creatures toss. */
  readonly hasCoins: boolean;
  readonly hasFacings: boolean;
  /** The way that a creature faces when it is dealt. */
  drawFacing(random: Random): Direction;
  /** What its rules tell of any run that starts with at most so many squares and creatures. */
  limitsOf(most: Pick<Workload, 'turns' | 'until' | 'creatures'> & { readonly squares: number }): RunLimits;
  /** Of an experiment's species, those that its results are about. */
  takingPart<Entry>(species: readonly Entry[], isPlaced: (entry: Entry, index: number) => boolean): Entry[];
  /** The fastest first. The last is the truth for the rules. */
  readonly engines: readonly Engine[];
  readonly benchmarks: readonly BenchmarkBoards[];
  /** Makes sense of who an experiment says is to play a species. Throws `InputError`. */
  readBehaviour(value: string, files: SpeciesFiles): Promise<Behaviour>;
  /** Present if `replay` can follow a creature through its program. */
  readonly tracer?: Tracer;
  /** Present if users' modules can play the species: runs the module, and throws `InputError` if it cannot. */
  checkCode?(species: string, code: Code, supervisor: Supervisor): void;
  readBoards(file: TextFile, reading: BoardReading): Board[];
  /** A clean file, which `readBoards` and `play` accept. A user's game writes it in the symbols of `legend`. */
  writeBoard(board: Board, species: readonly SpeciesEntry[], turns: number, legend?: Legend): string;
  /** Plays one board turn by turn, to be watched. */
  readonly viewer: Viewer;
  /** The turn from which `replay` prints frames. */
  readonly firstFrame: number;
  frameText(frame: Frame, setup: Setup): string;
  /** How to play the file from `writeBoard` as it was played here. */
  instructions(replay: Replay): string;
  /** Present if `formicary play` can run the game. */
  readonly courseProgram?: CourseProgram;
}

/** A game whose species are programs, which can be entered in a tournament and bred. */
export interface ProgrammedGame extends Game {
  /** Checks a species file and returns it clean. */
  readProgram(file: TextFile, warn: Warn): string;
  readonly breeder: Breeder;
}

/** What makes a species act: a program, a module, a built-in player, or null for the game's own way. */
export type Behaviour = string | Code | { readonly player: string } | null;

export function isCode(behaviour: Behaviour): behaviour is Code {
  return typeof behaviour === 'object' && behaviour !== null && 'digest' in behaviour;
}

/** How a game gets at the file that an experiment names for a species. */
export interface SpeciesFiles {
  /** `clean` checks the file. */
  program(path: string, clean: (file: TextFile, warn: Warn) => string): string;
  /** Bundles it, and has the game check it. */
  module(path: string): Promise<Code>;
}

export interface Viewer extends Pick<Engine, 'nanosecondsPerTurn'> {
  openSimulation(setup: Setup, size: Size): Simulation;
}

export interface Tracer {
  /** The instructions of a sound species file as its author wrote them, by their line in the file. */
  listProgram(file: TextFile): Record<number, string>;
  /** What happens to the creature that starts there, in order. */
  follow(replay: Replay, start: GridPosition): Iterable<TraceEvent>;
}

export function supervisorOf({ supervisor }: Setup): Supervisor {
  if (!supervisor) throw new Error("users' code cannot be played without a supervisor");
  return supervisor;
}

export const MODULE_PATH = /\.[cm]?[jt]s$/;

/** Stands for a species' own behaviour, where a file could be named. */
export const BUILT_IN = 'built-in';
