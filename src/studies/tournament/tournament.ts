import type { Listing } from '../../experiment/program-listing.js';
import type { Game } from '../../games/game.js';
import { type Study, type Task, taskOf } from '../../runner/study.js';
import { type Cell, csvLines, estimateCells, estimateColumns } from '../../store/csv.js';
import { DUEL_COLUMNS, GAMES_PER_BOARD } from '../../store/duels-csv.js';
import { RUNS_FILE } from '../../store/runs-csv.js';
import type { TournamentReuse } from './reuse.js';
import { type DuelConditions, pairingScenarios, pairsOf, type Schedule } from './schedule.js';
import {
  conquerorsOf,
  type Pairing,
  pairingsOf,
  type Standing,
  scoreboardOf,
  standingsOf,
} from './scoreboard.js';

const LEAST_BYTES_PER_GAME = 25;

export interface Tournament {
  readonly conditions: DuelConditions;
  /** The files that `skipBroken` left out. */
  readonly skipped: readonly string[];
  readonly standings: readonly Standing[];
  readonly pairings: readonly Pairing[];
  /** The entrants that clearly beat the first of the standings, head to head. */
  readonly conquerors: readonly string[];
}

export interface TournamentSources {
  /** The species files. */
  readonly files: readonly string[];
  readonly listings?: readonly Listing[];
  readonly reuse?: TournamentReuse;
}

/** Plays every two species against each other. */
export function tournamentStudy(
  game: Game,
  schedule: Schedule,
  { files, listings, reuse }: TournamentSources,
): Study<Tournament> {
  const { game: _, entrants, skipped, ...conditions } = schedule;
  const count = pairsOf(schedule).length;
  const runs = count * GAMES_PER_BOARD * schedule.runs;
  const scenarioAt = pairingScenarios(game, schedule);

  function task(index: number): Task<'duels'> {
    const scenario = scenarioAt(index + 1);
    return { ...taskOf(scenario, { is: 'duels' }), stored: (done) => reuse?.storedFor(scenario, done) };
  }

  return {
    job: {
      kind: 'tournament',
      name: 'tournament',
      study: schedule,
      listings,
      headers: {
        'standings.csv': csvLines([
          ['rank', 'species', ...estimateColumns('score'), 'best_rank', 'worst_rank'],
        ]),
        'pairings.csv': csvLines([
          ['scenario', 'species', 'opponent', 'wins', 'ties', 'losses', ...estimateColumns('score')],
        ]),
        [RUNS_FILE]: csvLines([DUEL_COLUMNS]),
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
      return { conditions, skipped, standings, pairings, conquerors };
    },
  };
}

function standingCells({ rank, species, score, best_rank, worst_rank }: Standing): Cell[] {
  return [rank, species, ...estimateCells(score), best_rank, worst_rank];
}

function pairingCells({ scenario, species, opponent, wins, ties, losses, score }: Pairing): Cell[] {
  return [scenario, species, opponent, wins, ties, losses, ...estimateCells(score)];
}
