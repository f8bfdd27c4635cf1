import type { Game } from '../games/game.js';
import { PROGRAMMED_GAME } from '../games/index.js';
import { InputError } from '../input/input-error.js';
import { LIMITS } from '../input/limits.js';
import { averageCost, sampleCost } from '../runner/estimate.js';
import { GAMES_PER_BOARD } from '../store/duels-csv.js';
import { type ConditionOptions, readConditions } from '../studies/tournament/duel-conditions.js';
import { type EntrantInput, readEntrants } from '../studies/tournament/entrants.js';
import { openTournamentReuse, type TournamentReuse } from '../studies/tournament/reuse.js';
import { pairingScenarios, pairsOf, type Schedule } from '../studies/tournament/schedule.js';
import { type Tournament, tournamentStudy } from '../studies/tournament/tournament.js';
import { type PlayOptions, type ReuseOptions, warnerOf } from './options.js';
import { answerOf, type OnStart, type Studied } from './perform-study.js';
import type { PageOptions } from './report.js';

export interface TournamentOptions extends PlayOptions, ReuseOptions, PageOptions, ConditionOptions {
  /** Continue without the files that cannot be read, with a warning for each. */
  readonly skipBroken?: boolean;
  /** Called before play, with the games still to play and about how long they will take. */
  readonly onEstimate?: (estimate: { games: number; seconds: number }) => void;
}

/** Plays every two species against each other. Each is a built-in name, a species file, a folder of them, or a text. */
export async function tournament(
  species: readonly EntrantInput[],
  options: TournamentOptions = {},
): Promise<Studied<Tournament>> {
  const game = PROGRAMMED_GAME;
  const warn = warnerOf(options);
  const conditions = readConditions(options);
  const { skipBroken = false } = options;
  const { entrants, skipped, files, listings } = readEntrants(game, species, skipBroken, warn);
  if (entrants.length < 2) {
    throw new InputError('a tournament needs at least two species', {
      hint: 'A file counts once, however often it is named.',
    });
  }
  const schedule: Schedule = { game: game.name, ...conditions, entrants, skipped };
  const reuse =
    options.reuse === undefined
      ? undefined
      : await openTournamentReuse(options.reuse, schedule, { warn, signal: options.signal });
  const onStart = estimator(game, schedule, reuse, options);
  return answerOf(tournamentStudy(game, schedule, { files, listings, reuse }), options, onStart);
}

function estimator(
  game: Game,
  schedule: Schedule,
  reuse: TournamentReuse | undefined,
  options: TournamentOptions,
): OnStart {
  return async ({ runs, threads }) => {
    if (!options.onEstimate) return;
    const pairings = pairsOf(schedule).length;
    const each = GAMES_PER_BOARD * schedule.runs;
    const scenarioAt = pairingScenarios(game, schedule);
    let games = 0;
    for (let index = Math.floor(runs / each), done = runs % each; index < pairings; index++, done = 0) {
      games += each - done - (reuse?.storedFor(scenarioAt(index + 1), done)?.runs ?? 0);
    }
    const output = { runs: true, curve_every: LIMITS.turns };
    const { seconds } = await averageCost(pairings, (number) =>
      sampleCost(scenarioAt(number), output, options),
    );
    options.onEstimate({ games, seconds: (seconds * games) / (pairings * each) / threads });
  };
}
