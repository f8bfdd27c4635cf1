import { scenarioOf, specOfExperiment } from '../../experiment/experiment.js';
import type { Listing } from '../../experiment/program-listing.js';
import { storeFrames } from '../../runner/capture-frames.js';
import { type Study, type Task, taskOf } from '../../runner/study.js';
import { type Cell, csvLines, estimateCells, estimateColumns } from '../../store/csv.js';
import { duelColumns, GAMES_PER_BOARD } from '../../store/duels-csv.js';
import { RUNS_FILE } from '../../store/runs-csv.js';
import { seesWholePosition } from '../players.js';
import { gamesToStore } from './games-to-watch.js';
import { matchupsByRank } from './matchups.js';
import type { TournamentReuse } from './reuse.js';
import {
  type Conditions,
  type DuelConditions,
  type Entrant,
  pairingScenarios,
  pairsOf,
  type Schedule,
  withBundles,
} from './schedule.js';
import {
  conquerorsOf,
  type Pairing,
  pairingsOf,
  type Seats,
  type Standing,
  scoreboardOf,
  seatsOf,
  standingsOf,
} from './scoreboard.js';
import type { Venue } from './venue.js';

const LEAST_BYTES_PER_GAME = 25;
/** Room for the worst matchup of each of the largest class, and for the rest of its page. */
const FRAMES = { games: 500, bytes: 1_500_000 };

interface Ranking {
  /** The files that `skipBroken` left out. */
  readonly skipped: readonly string[];
  readonly standings: readonly Standing[];
  readonly pairings: readonly Pairing[];
  /** The entrants that clearly beat the first of the standings, head to head. */
  readonly conquerors: readonly string[];
}

/** Of Darwin's species. */
export interface Tournament extends Ranking {
  readonly conditions: DuelConditions;
}

/** Of players, in a user's game. */
export interface GameTournament extends Ranking {
  /** `levels` is how many loaded boards the `runs` go round. */
  readonly conditions: Conditions & { readonly game: string; readonly levels?: number };
  /** Each side's score over all the games. */
  readonly seats: Seats;
  /** The entrants that looked ahead from the game's `guess`, and those from which nothing was hidden. */
  readonly guessers: readonly string[];
  readonly saw_whole_position: readonly string[];
}

export type AnyTournament = Tournament | GameTournament;

export interface TournamentSources {
  /** Where the entrants are players. */
  readonly venue?: Venue;
  /** All that was read. */
  readonly files: readonly string[];
  readonly listings?: readonly Listing[];
  readonly reuse?: TournamentReuse;
}

/** Plays every two entrants against each other. */
export function tournamentStudy(
  schedule: Schedule,
  { venue, files, listings, reuse }: TournamentSources,
): Study<AnyTournament> {
  const { game: _, entrants, skipped, ...conditions } = schedule;
  const count = pairsOf(schedule).length;
  const runs = count * GAMES_PER_BOARD * schedule.runs;
  const scenarioAt = pairingScenarios(schedule, venue?.experiment);

  function task(index: number): Task<'duels'> {
    const scenario = scenarioAt(index + 1);
    return { ...taskOf(scenario, { is: 'duels' }), stored: (done) => reuse?.storedFor(scenario, done) };
  }

  return {
    job: {
      kind: 'tournament',
      name: venue ? `${venue.name}-tournament` : 'tournament',
      experiment: venue && specOfExperiment(venue.experiment),
      study: withBundles(schedule, {}),
      modules: entrants.flatMap(({ code }) => code ?? []),
      listings,
      headers: {
        'standings.csv': csvLines([
          ['rank', 'species', ...estimateColumns('score'), 'best_rank', 'worst_rank'],
        ]),
        'pairings.csv': csvLines([
          ['scenario', 'species', 'opponent', 'wins', 'ties', 'losses', ...estimateColumns('score')],
        ]),
        [RUNS_FILE]: csvLines([duelColumns(scenarioAt(1))]),
      },
      inputs: reuse ? [...files, reuse.folder] : files,
      leastBytes: LEAST_BYTES_PER_GAME * runs,
    },
    scenarios: () => [scenarioAt(1)],
    async run(runner) {
      const scoreboard = await scoreboardOf(schedule, await runner.play({ count, task, runs }));
      const [standings, pairings] = [standingsOf(schedule, scoreboard), pairingsOf(schedule, scoreboard)];
      runner.write({
        'standings.csv': csvLines(standings.map(standingCells)),
        'pairings.csv': csvLines(pairings.map(pairingCells)),
      });
      const conquerors = conquerorsOf(standings[0].species, schedule, scoreboard);
      const ranking = { skipped, standings, pairings, conquerors };
      if (!venue) return { conditions: conditions as DuelConditions, ...ranking };

      const games = gamesToStore(
        matchupsByRank(standings, pairings),
        GAMES_PER_BOARD * schedule.runs,
        FRAMES.games,
      );
      const toWatch = games.map(({ scenario, run }) => ({ scenario: scenarioAt(scenario), run }));
      await storeFrames(runner, toWatch, { ...FRAMES, foremost: entrants.length });
      const { game, species, levels } = scenarioOf(venue.experiment, 1);
      const sides = species.map(({ name }) => name);
      return {
        conditions: { game: game.title, ...conditions, levels: levels?.count },
        ...ranking,
        seats: seatsOf(sides, scoreboard),
        ...whoSawWhat(entrants, game.hasGuess),
      };
    },
  };
}

function whoSawWhat(
  entrants: readonly Entrant[],
  hasGuess = false,
): Pick<GameTournament, 'guessers' | 'saw_whole_position'> {
  return {
    guessers: entrants.filter(({ player }) => player && hasGuess).map(({ name }) => name),
    saw_whole_position: entrants
      .filter((entrant) => seesWholePosition(entrant, { hasGuess }))
      .map(({ name }) => name),
  };
}

function standingCells({ rank, species, score, best_rank, worst_rank }: Standing): Cell[] {
  return [rank, species, ...estimateCells(score), best_rank, worst_rank];
}

function pairingCells({ scenario, species, opponent, wins, ties, losses, score }: Pairing): Cell[] {
  return [scenario, species, opponent, wins, ties, losses, ...estimateCells(score)];
}
