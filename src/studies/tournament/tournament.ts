import { z } from 'zod';
import { SETTINGS, wholeNumber } from '../../experiment/schema.js';
import { Source } from '../../experiment/source.js';
import type { Game } from '../../games/game.js';
import { GAMES } from '../../games/index.js';
import { InputError } from '../../input/input-error.js';
import { LIMITS } from '../../input/limits.js';
import { grouped } from '../../input/words.js';
import type { BatchPlayer, Runs } from '../../runner/batch.js';
import { checkEngine } from '../../runner/engines.js';
import { averageCost, sampleCost } from '../../runner/estimate.js';
import { playStretches, totalRuns } from '../../runner/outcome-player.js';
import type { PlayOptions } from '../../runner/player.js';
import { type Cell, csvLines, estimateCells, estimateColumns } from '../../store/csv.js';
import type { Journal } from '../../store/journal.js';
import { RUNS_FILE } from '../../store/runs-csv.js';
import { conduct, planStudy, type Studied } from '../study.js';
import { readEntrants } from './entrants.js';
import {
  type Conditions,
  GAME_COLUMNS,
  gameCells,
  pairingScenario,
  pairsOf,
  pointsOf,
  type Schedule,
} from './schedule.js';
import {
  addGame,
  emptyScoreboard,
  type Pairing,
  pairingsOf,
  type Scoreboard,
  type Standing,
  standingsOf,
} from './scoreboard.js';

const LEAST_BYTES_PER_GAME = 25;

const conditionsSchema = z.object({
  rows: SETTINGS.side.default(15),
  columns: SETTINGS.side.default(15),
  population: wholeNumber(1, LIMITS.side ** 2).default(10),
  turns: SETTINGS.turns.default(500),
  runs: wholeNumber(1, LIMITS.tournamentBoards).default(100),
  seed: z.coerce.string().min(1, { error: 'is empty' }).default('1'),
});

export interface TournamentOptions extends PlayOptions, Partial<Omit<Conditions, 'seed'>> {
  readonly seed?: string | number;
  /** Go on without the files that cannot be read, with a warning for each. */
  readonly skipBroken?: boolean;
  /** Called before play, with the games still to play and about how long they will take. */
  readonly onEstimate?: (estimate: { games: number; seconds: number }) => void;
}

export interface Tournament {
  readonly conditions: Conditions;
  /** The files that `skipBroken` left out. */
  readonly skipped: readonly string[];
  readonly standings: readonly Standing[];
  readonly pairings: readonly Pairing[];
}

/** Plays every two species against each other. Each is a built-in name, a species file, or a folder of them. */
export async function tournament(
  species: readonly string[],
  options: TournamentOptions = {},
): Promise<Studied<Tournament>> {
  const conditions = readConditions(options);
  const game = GAMES.find(({ readProgram }) => readProgram) as Game;
  const { entrants, skipped } = readEntrants(
    game,
    species,
    options.skipBroken ?? false,
    options.onWarning ?? (() => {}),
  );
  const schedule: Schedule = { game: game.name, ...conditions, entrants, skipped };
  const stretches = pairsOf(schedule).map((pair, index): Runs => {
    const scenario = pairingScenario(schedule, pair, index + 1);
    return { scenario, firstRun: 1, runs: scenario.runs };
  });
  checkEngine([stretches[0].scenario], options.engine);
  const headers = {
    'standings.csv': csvLines([['rank', 'species', ...estimateColumns('score'), 'best_rank', 'worst_rank']]),
    'pairings.csv': csvLines([
      ['scenario', 'species', 'opponent', 'wins', 'ties', 'losses', ...estimateColumns('score')],
    ]),
    [RUNS_FILE]: csvLines([GAME_COLUMNS]),
  };
  const leastBytes = LEAST_BYTES_PER_GAME * totalRuns(stretches);
  const plan = planStudy(
    { kind: 'tournament', name: 'tournament', experiment: schedule, headers, leastBytes },
    options,
  );

  return conduct<Scoreboard, Tournament>(plan, options, async (journal, player) => {
    const scoreboard = await playGames({ schedule, stretches, journal, player }, options);
    const [standings, pairings] = [standingsOf(schedule, scoreboard), pairingsOf(schedule, scoreboard)];
    return {
      answer: { conditions, skipped, standings, pairings },
      texts: {
        'standings.csv': csvLines(standings.map(standingCells)),
        'pairings.csv': csvLines(pairings.map(pairingCells)),
      },
    };
  });
}

function readConditions(options: TournamentOptions): Conditions {
  const conditions = Source.ofOptions.check(conditionsSchema, options);
  const { rows, columns, population } = conditions;
  if (2 * population <= rows * columns) return conditions;
  throw new InputError(
    `two sides of ${grouped(population)} do not fit on ${grouped(rows * columns)} squares`,
    {
      hint: 'Lower --population, or raise --rows and --columns.',
    },
  );
}

interface Games {
  readonly schedule: Schedule;
  readonly stretches: readonly Runs[];
  readonly journal: Journal<Scoreboard>;
  readonly player: BatchPlayer;
}

async function playGames(
  { schedule, stretches, journal, player }: Games,
  options: TournamentOptions,
): Promise<Scoreboard> {
  const scoreboard = journal.state ?? emptyScoreboard(schedule);
  const pairs = pairsOf(schedule);
  const runsPlanned = totalRuns(stretches);
  if (options.onEstimate) {
    const output = { runs: true, curve_every: LIMITS.turns };
    const { seconds } = averageCost(stretches.length, (number) =>
      sampleCost(stretches[number - 1].scenario, output, options.engine),
    );
    const games = runsPlanned - journal.runs;
    options.onEstimate({ games, seconds: (seconds * games) / runsPlanned / player.threads });
  }
  for await (const { scenario, firstRun, outcomes } of playStretches(player, stretches, {
    ...options,
    skip: journal.runs,
  })) {
    const rows: Cell[][] = [];
    for (let slot = 0; slot < outcomes.runs; slot++) {
      addGame(scoreboard, pairs[scenario.number - 1], firstRun + slot, pointsOf(outcomes, slot));
      rows.push(gameCells(scenario, firstRun + slot, outcomes, slot));
    }
    journal.commit({ texts: { [RUNS_FILE]: csvLines(rows) }, runs: outcomes.runs, state: scoreboard });
    options.onProgress?.({ runsPlayed: journal.runs, runsPlanned });
  }
  return scoreboard;
}

function standingCells({ rank, species, score, best_rank, worst_rank }: Standing): Cell[] {
  return [rank, species, ...estimateCells(score), best_rank, worst_rank];
}

function pairingCells({ scenario, species, opponent, wins, ties, losses, score }: Pairing): Cell[] {
  return [scenario, species, opponent, wins, ties, losses, ...estimateCells(score)];
}
