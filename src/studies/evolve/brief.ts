import { z } from 'zod';
import { whole } from '../../experiment/settings/table.js';
import { schemaOf } from '../../experiment/settings/value-schemas.js';
import { Source } from '../../experiment/source.js';
import type { Breeder } from '../../games/breeder.js';
import type { Game } from '../../games/game.js';
import { findFiles } from '../../input/find-files.js';
import { InputError, type Warn } from '../../input/input-error.js';
import { LIMITS } from '../../input/limits.js';
import { readTextFile, withinLimit } from '../../input/read.js';
import { counted, grouped } from '../../input/words.js';
import { GAMES_PER_BOARD } from '../../store/duels-csv.js';
import { type ConditionOptions, readConditions } from '../tournament/conditions.js';
import { type Entrant, type EntrantInput, type Entrants, readEntrants } from '../tournament/entrants.js';
import type { Conditions } from '../tournament/schedule.js';

export const DEFAULT_LINES = 60;
export const DEFAULT_GAMES = 500_000;
export const FEWEST_GAMES = 100;

/** Of the games, for testing each of the best program and the start. */
const TEST_SHARE = 0.04;
const MOST_TEST_BOARDS = 10_000;

export interface EvolveSettings extends Omit<ConditionOptions, 'runs'> {
  /** A species to improve, instead of breeding one from nothing. */
  readonly start?: EntrantInput;
  /** The most that the program may have. Default 60. */
  readonly lines?: number;
  /** About how many to play in all. Default 500,000. */
  readonly games?: number;
  /** Continue without the opponents that cannot be read, with a warning for each. */
  readonly skipBroken?: boolean;
}

/** All that decides what is bred. Its `runs` are the boards for each opponent in the closing test. */
export interface Brief extends Conditions {
  readonly game: string;
  readonly lines: number;
  readonly games: number;
  /** In alphabetical order. */
  readonly opponents: readonly Entrant[];
  /** The files that could not be read, which the results name. */
  readonly skipped: readonly string[];
  /** The program to improve. */
  readonly start?: string;
}

export function breederOf({ breeder, title }: Game): Breeder {
  if (breeder) return breeder;
  throw new InputError(`the species of ${title} cannot be bred`);
}

/** Also returns the paths of the files that it read. */
export function readBrief(
  game: Game,
  against: readonly EntrantInput[],
  settings: EvolveSettings,
  warn: Warn,
): { brief: Brief; files: string[] } {
  const conditions = readConditions({ ...settings, runs: undefined });
  const schema = z.object({
    lines: schemaOf(whole(breederOf(game).fewestLines, LIMITS.programLines)).default(DEFAULT_LINES),
    games: schemaOf(whole(FEWEST_GAMES, LIMITS.runs)).default(DEFAULT_GAMES),
  });
  const { lines, games } = Source.ofOptions.check(schema, settings) as Pick<Brief, 'lines' | 'games'>;
  if (!Array.isArray(against) || against.length === 0) {
    throw new InputError('evolve needs at least one opponent', { hint: 'For example: --against rover trap' });
  }
  const { entrants, skipped, files } = readOpponents(game, against, settings.skipBroken ?? false, warn);
  const given = settings.start === undefined ? undefined : readStart(game, settings.start, warn);
  const start = given?.program;
  const runs = testBoards(games, entrants.length, start ? 2 : 1);
  return {
    brief: { game: game.name, ...conditions, runs, lines, games, opponents: entrants, skipped, start },
    files: [...files, ...(given?.files ?? [])],
  };
}

function readStart(game: Game, start: EntrantInput, warn: Warn): { program: string; files: string[] } {
  const builtIn = game.builtInSpecies.find(({ name }) => name === start);
  if (builtIn) return { program: builtIn.program ?? '', files: [] };
  const isPath = typeof start === 'string';
  const file = isPath ? readTextFile(start, LIMITS.speciesBytes) : withinLimit(start, LIMITS.speciesBytes);
  return { program: game.readProgram?.(file, warn) ?? '', files: isPath ? [start] : [] };
}

/** As a tournament's entrants are read, but one is enough: a stand-in makes up the pair, unless the list is long. */
function readOpponents(
  game: Game,
  given: readonly EntrantInput[],
  skipBroken: boolean,
  warn: Warn,
): Entrants {
  const standIn = { name: '/', text: game.builtInSpecies[0].program ?? '' };
  const count = given.flatMap((input) => (typeof input === 'string' ? findFiles(input) : [''])).length;
  const read = readEntrants(
    game,
    count < LIMITS.entrants / 2 ? [...given, standIn] : given,
    skipBroken,
    warn,
  );
  return { ...read, entrants: read.entrants.filter(({ name }) => name !== standIn.name) };
}

function testBoards(games: number, opponents: number, programs: number): number {
  const gamesPerBoard = GAMES_PER_BOARD * opponents;
  const fewestGames = 2 * programs * gamesPerBoard;
  if (games < fewestGames) {
    throw new InputError(`${counted(games, 'game')} are too few for ${counted(opponents, 'opponent')}`, {
      hint: `Raise --games to at least ${grouped(fewestGames)}, and far higher for a good program.`,
    });
  }
  return Math.min(Math.ceil((TEST_SHARE * games) / gamesPerBoard), MOST_TEST_BOARDS);
}
