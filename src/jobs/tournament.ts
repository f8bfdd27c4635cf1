import type { ExperimentInput, LoadOptions } from '../experiment/load.js';
import { PlayError } from '../experiment/play-error.js';
import { entrantsIn } from '../experiment/seating.js';
import { PROGRAMMED_GAME } from '../games/index.js';
import { InputError } from '../input/input-error.js';
import { visible } from '../input/words.js';
import { type ConditionOptions, readConditions } from '../studies/tournament/duel-conditions.js';
import { type EntrantInput, readEntrants } from '../studies/tournament/entrants.js';
import { estimateRest } from '../studies/tournament/estimate.js';
import { readPlayers } from '../studies/tournament/players.js';
import { openTournamentReuse } from '../studies/tournament/reuse.js';
import { pairingScenarios, type Schedule } from '../studies/tournament/schedule.js';
import {
  type AnyTournament,
  type GameTournament,
  type Tournament,
  type TournamentSources,
  tournamentStudy,
} from '../studies/tournament/tournament.js';
import { loadVenue, repeatCommand, type Venue } from '../studies/tournament/venue.js';
import { type PlayOptions, type ReuseOptions, warnerOf } from './options.js';
import { answerOf, type OnStart, type Studied } from './perform-study.js';
import type { PageOptions } from './report.js';

export interface TournamentOptions extends PlayOptions, ReuseOptions, PageOptions, ConditionOptions {
  /** Continue without the entrants that cannot play, with a warning for each. */
  readonly skipBroken?: boolean;
  /** Called before play, with the games still to play and about how long they will take. */
  readonly onEstimate?: (estimate: { games: number; seconds: number }) => void;
}

export interface GameTournamentOptions
  extends Omit<TournamentOptions, keyof typeof DARWIN_OPTIONS>,
    LoadOptions {
  /** An experiment with a user's game of two sides, on whose boards and rules the players meet. */
  readonly game: ExperimentInput;
}

type AnyOptions = TournamentOptions & Partial<GameTournamentOptions>;

interface Field extends TournamentSources {
  readonly schedule: Schedule;
}

/** With the key that an experiment has instead. */
const DARWIN_OPTIONS = {
  rows: 'board.rows',
  columns: 'board.columns',
  population: 'board.population.NAME',
  turns: 'turns',
};

/** Plays every two players against each other in a user's game. Each is a built-in name, a module, or a folder of them. */
export function tournament(
  players: readonly string[],
  options: GameTournamentOptions,
): Promise<Studied<GameTournament>>;
/** Plays every two species against each other. Each is a built-in name, a species file, a folder of them, or a text. */
export function tournament(
  species: readonly EntrantInput[],
  options?: TournamentOptions,
): Promise<Studied<Tournament>>;
export function tournament(
  given: readonly EntrantInput[],
  options: AnyOptions = {},
): Promise<Studied<AnyTournament>> {
  return anyTournament(given, options);
}

export async function anyTournament(
  given: readonly EntrantInput[],
  options: AnyOptions,
): Promise<Studied<AnyTournament>> {
  const { game, signal } = options;
  const field =
    game === undefined ? fieldOfSpecies(given, options) : await fieldOfPlayers(given, game, options);
  const { schedule, venue } = field;
  if (schedule.entrants.length < 2) {
    throw new InputError(`a tournament needs at least two ${venue ? 'players' : 'species'}`, {
      hint: 'A file counts once, however often it is named.',
    });
  }
  const reading = { experiment: venue?.experiment, warn: warnerOf(options), signal };
  const reuse =
    options.reuse === undefined ? undefined : await openTournamentReuse(options.reuse, schedule, reading);
  const sources = { ...field, reuse };
  const onStart: OnStart = async ({ runs, threads }) => {
    if (!options.onEstimate) return;
    const { games, seconds } = await estimateRest(schedule, sources, runs, options);
    options.onEstimate({ games, seconds: seconds / threads });
  };
  try {
    return await answerOf(tournamentStudy(schedule, sources), options, onStart);
  } catch (error) {
    if (venue && error instanceof PlayError && error.range.runs === 1)
      error.hint = hintFor(error, schedule, venue);
    throw error;
  }
}

function fieldOfSpecies(given: readonly EntrantInput[], options: AnyOptions): Field {
  if (options.set !== undefined) {
    throw new InputError('--set changes the experiment that --game names, and there is none', {
      hint: "Darwin's species take --rows, --columns, --population and --turns.",
    });
  }
  const game = PROGRAMMED_GAME;
  const conditions = readConditions(options);
  const { entrants, skipped, ...sources } = readEntrants(
    game,
    given,
    options.skipBroken === true,
    warnerOf(options),
  );
  return { schedule: { game: game.name, ...conditions, entrants, skipped }, ...sources };
}

async function fieldOfPlayers(
  given: readonly EntrantInput[],
  input: ExperimentInput,
  options: AnyOptions,
): Promise<Field> {
  for (const [option, key] of Object.entries(DARWIN_OPTIONS)) {
    if (options[option as keyof typeof DARWIN_OPTIONS] === undefined) continue;
    throw new InputError(`--${option} is for Darwin, and with --game the experiment gives the conditions`, {
      hint: `Change the experiment, or use --set ${key}=N.`,
    });
  }
  const warn = warnerOf(options);
  const venue = await loadVenue(input, options);
  if (options.withPrograms) warn('a page never holds code, so --with-programs changes nothing here');
  const { entrants, skipped, files } = await readPlayers(venue, given, options, warn);
  const { game, turns, seed } = venue.experiment;
  const schedule = { game: game.name, turns, runs: venue.runs, seed, entrants, skipped };
  return { schedule, venue, files: [...venue.inputs, ...files] };
}

function hintFor(
  { scenario: { number }, range: { firstRun } }: PlayError,
  schedule: Schedule,
  venue: Venue,
): string {
  const scenario = pairingScenarios(schedule, venue.experiment)(number);
  const seats = entrantsIn(scenario, firstRun).map(
    (name, side) => `${name} as ${scenario.species[side].name}`,
  );
  const command = repeatCommand(venue, scenario, firstRun);
  const advice = `That game had ${visible(seats.join(' and '))}. Fix the file or leave it out, and start again.`;
  return command ? `${advice}\nTo repeat it: ${command}` : advice;
}
