import { z } from 'zod';
import { type Listing, listingOf } from '../../experiment/program-listing.js';
import { Source } from '../../experiment/settings/raw-settings.js';
import { whole } from '../../experiment/settings/table.js';
import { schemaOf } from '../../experiment/settings/value-schemas.js';
import type { ProgrammedGame } from '../../games/game.js';
import { InputError, type Warn } from '../../input/input-error.js';
import { LIMITS } from '../../input/limits.js';
import { readTextFile, withinLimit } from '../../input/read.js';
import type { TextFile } from '../../input/text-file.js';
import { counted, grouped } from '../../input/words.js';
import { GAMES_PER_BOARD } from '../../store/duels-csv.js';
import { type ConditionOptions, readConditions } from '../tournament/duel-conditions.js';
import { type EntrantInput, type NamedProgram, readEntrants } from '../tournament/entrants.js';
import type { DuelConditions } from '../tournament/schedule.js';

export const BEST_FILE = 'best.txt';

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
export interface EvolvePlan extends DuelConditions {
  readonly game: string;
  readonly lines: number;
  readonly games: number;
  /** In alphabetical order. */
  readonly opponents: readonly NamedProgram[];
  /** The files that could not be read, which the results name. */
  readonly skipped: readonly string[];
  /** The program to improve. */
  readonly start?: string;
}

/** What a plan was read from. */
export interface EvolveSources {
  readonly files: readonly string[];
  readonly listings: readonly Listing[];
}

export function planEvolution(
  game: ProgrammedGame,
  against: readonly EntrantInput[],
  settings: EvolveSettings,
  warn: Warn,
): { plan: EvolvePlan } & EvolveSources {
  const conditions = readConditions({ ...settings, runs: undefined });
  const schema = z.object({
    lines: schemaOf(whole(game.breeder.fewestLines, LIMITS.programLines)).default(DEFAULT_LINES),
    games: schemaOf(whole(FEWEST_GAMES, LIMITS.runs)).default(DEFAULT_GAMES),
  });
  const { lines, games } = Source.ofOptions.check(schema, settings) as Pick<EvolvePlan, 'lines' | 'games'>;
  const { skipBroken = false } = settings;
  const { entrants, skipped, files, listings } = readEntrants(game, against, skipBroken, warn);
  if (entrants.length === 0) {
    throw new InputError('evolve needs at least one opponent', { hint: 'For example: --against rover trap' });
  }
  let start = game.builtInSpecies.find(({ name }) => name === settings.start)?.program;
  if (settings.start !== undefined && start === undefined) {
    const file = readSpeciesFile(settings.start);
    start = game.readProgram(file, warn);
    listings.push(listingOf(game, { name: ownNames({ opponents: entrants }).start, program: start }, file));
    if (typeof settings.start === 'string') files.push(settings.start);
  }
  const runs = testBoards(games, entrants.length, start ? 2 : 1);
  const plan = { game: game.name, ...conditions, runs, lines, games, opponents: entrants, skipped, start };
  return { plan, files, listings };
}

/** A name that no opponent has. An earlier best.txt is a likely opponent. */
function freeName(wanted: string, opponents: readonly NamedProgram[]): string {
  return opponents.some(({ name }) => name === wanted) ? freeName(`new ${wanted}`, opponents) : wanted;
}

/** What the best program and the start play under. */
export function ownNames({ opponents }: Pick<EvolvePlan, 'opponents'>): { best: string; start: string } {
  return { best: freeName('best', opponents), start: freeName('start', opponents) };
}

function readSpeciesFile(given: EntrantInput): TextFile {
  return typeof given === 'string'
    ? readTextFile(given, LIMITS.speciesBytes)
    : withinLimit(given, LIMITS.speciesBytes);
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
