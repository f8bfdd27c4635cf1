import { type Interval, type Sample, scoreInterval } from '../../stats/intervals.js';
import { GAMES_PER_BOARD, POINTS_PER_WIN } from '../../store/duels-csv.js';
import { pairsOf, type Schedule } from './schedule.js';

const POINTS_PER_BOARD = GAMES_PER_BOARD * POINTS_PER_WIN;

export interface Scoreboard {
  /** For each entrant and board, its points against all its opponents. */
  readonly points: number[][];
  /** For each pairing, from the first entrant's side. `squares` sums the squares of each board's points. */
  readonly pairings: { wins: number; ties: number; losses: number; squares: number }[];
}

export interface Standing {
  /** Equal scores share a rank. */
  readonly rank: number;
  readonly species: string;
  readonly score: Interval;
  /** The ranks that the games leave open: those of the species that it cannot be told from. */
  readonly best_rank: number;
  readonly worst_rank: number;
}

export interface Pairing {
  readonly scenario: number;
  readonly species: string;
  readonly opponent: string;
  readonly wins: number;
  readonly ties: number;
  readonly losses: number;
  /** Of `species`. */
  readonly score: Interval;
}

/** `records` has each pairing's points, in the order of the schedule. */
export async function scoreboardOf(schedule: Schedule, records: AsyncIterable<string>): Promise<Scoreboard> {
  const pairs = pairsOf(schedule);
  const points = schedule.entrants.map(() => new Array<number>(schedule.runs).fill(0));
  const pairings: Scoreboard['pairings'] = [];
  for await (const digits of records) {
    const [first, second] = pairs[pairings.length];
    const pairing = { wins: 0, ties: 0, losses: 0, squares: 0 };
    for (let board = 0; board < schedule.runs; board++) {
      let own = 0;
      for (const digit of digits.slice(GAMES_PER_BOARD * board, GAMES_PER_BOARD * (board + 1))) {
        own += Number(digit);
        pairing[(['losses', 'ties', 'wins'] as const)[Number(digit)]]++;
      }
      points[first][board] += own;
      points[second][board] += POINTS_PER_BOARD - own;
      pairing.squares += own * own;
    }
    pairings.push(pairing);
  }
  return { points, pairings };
}

/** Every pair plays the same boards, so one observation is all of an entrant's games on one board. */
export function standingsOf({ entrants }: Schedule, { points }: Scoreboard): Standing[] {
  const most = POINTS_PER_BOARD * (entrants.length - 1);
  const scores = points.map((byBoard) => scoreInterval(sampleOf(byBoard), most));
  // A lead on a board runs from −most to most, so it is shifted to start at 0.
  const isClearlyAbove = (a: number, b: number): boolean =>
    scores[a].value > scores[b].value &&
    scoreInterval(sampleOf(points[a].map((own, board) => own - points[b][board] + most)), 2 * most).low > 0.5;
  const clearlyAbove = entrants.map((_, a) => entrants.map((_, b) => isClearlyAbove(a, b)));
  return entrants
    .map(({ name }, index) => ({
      rank: 1 + scores.filter(({ value }) => value > scores[index].value).length,
      species: name,
      score: scores[index],
      best_rank: 1 + clearlyAbove.filter((above) => above[index]).length,
      worst_rank: entrants.length - clearlyAbove[index].filter(Boolean).length,
    }))
    .sort((a, b) => a.rank - b.rank);
}

export function pairingsOf(schedule: Schedule, { pairings }: Scoreboard): Pairing[] {
  return pairsOf(schedule).map((pair, index) => {
    const [species, opponent] = pair.map((entrant) => schedule.entrants[entrant].name);
    const { wins, ties, losses, squares } = pairings[index];
    const sample = { size: schedule.runs, sum: POINTS_PER_WIN * (wins + ties / 2), squares };
    return {
      scenario: index + 1,
      species,
      opponent,
      wins,
      ties,
      losses,
      score: scoreInterval(sample, POINTS_PER_BOARD),
    };
  });
}

function sampleOf(values: readonly number[]): Sample {
  const sumOf = (term: (value: number) => number): number =>
    values.reduce((sum, value) => sum + term(value), 0);
  return { size: values.length, sum: sumOf((value) => value), squares: sumOf((value) => value * value) };
}
