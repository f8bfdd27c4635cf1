import { type Interval, sampleOf, scoreInterval, Z_95 } from '../../stats/intervals.js';
import { type SampledMean, sampledMean } from '../../stats/means.js';
import { leadPValue, rankRanges, significantAmong } from '../../stats/ranks.js';
import { GAMES_PER_BOARD, POINTS_PER_BOARD, POINTS_PER_WIN } from '../../store/duels-csv.js';
import { pairsOf, type Schedule } from './schedule.js';

export interface Scoreboard {
  /** For each entrant and board, its points against all its opponents. */
  readonly points: number[][];
  /** For each board, the points of whoever played the first side, over all pairings. */
  readonly firstSide: number[];
  /** For each pairing, from the first entrant's side. `squares` sums the squares of each board's points. */
  readonly pairings: (GamesToWatch & { wins: number; ties: number; losses: number; squares: number })[];
}

/** Run numbers, if possible from boards that had the same winner from both sides. An old folder may have none. */
export interface GamesToWatch {
  /** A game that ended as most did. */
  readonly typical_run?: number;
  /** A game that `species` won, and one that `opponent` won, if there is one. */
  readonly win_run?: number;
  readonly loss_run?: number;
}

export interface Standing {
  /** Equal scores share a rank. */
  readonly rank: number;
  readonly species: string;
  readonly score: Interval;
  /** The ranks that the games leave open. All the species' ranges hold together, 95% of the time. */
  readonly best_rank: number;
  readonly worst_rank: number;
}

export interface Pairing extends GamesToWatch {
  readonly scenario: number;
  readonly species: string;
  readonly opponent: string;
  readonly wins: number;
  readonly ties: number;
  readonly losses: number;
  /** Of `species`. */
  readonly score: Interval;
}

/** By side. */
export type Seats = Readonly<Record<string, Interval>>;

/** `records` has each pairing's points, in the order of the schedule. */
export async function scoreboardOf(schedule: Schedule, records: AsyncIterable<string>): Promise<Scoreboard> {
  const pairs = pairsOf(schedule);
  const points = schedule.entrants.map(() => new Array<number>(schedule.runs).fill(0));
  const firstSide = new Array<number>(schedule.runs).fill(0);
  const pairings: Scoreboard['pairings'] = [];
  for await (const digits of records) {
    const [first, second] = pairs[pairings.length];
    const pairing = { wins: 0, ties: 0, losses: 0, squares: 0 };
    for (let board = 0; board < schedule.runs; board++) {
      const [asFirst, asSecond] = [0, 1].map((seat) => Number(digits[GAMES_PER_BOARD * board + seat]));
      for (const game of [asFirst, asSecond]) pairing[(['losses', 'ties', 'wins'] as const)[game]]++;
      const own = asFirst + asSecond;
      firstSide[board] += asFirst + POINTS_PER_WIN - asSecond;
      points[first][board] += own;
      points[second][board] += POINTS_PER_BOARD - own;
      pairing.squares += own * own;
    }
    pairings.push({ ...pairing, ...gamesToWatch(digits, pairing) });
  }
  return { points, firstSide, pairings };
}

/** Every pair plays the same boards, so one observation is all of an entrant's games on one board. */
export function standingsOf({ entrants }: Schedule, { points }: Scoreboard): Standing[] {
  const opponents = entrants.length - 1;
  const scores = points.map((byBoard) =>
    scoreInterval(sampleOf(byBoard), POINTS_PER_BOARD * opponents, opponents),
  );
  const ranges = rankRanges(points, POINTS_PER_BOARD);
  return entrants
    .map(({ name }, index) => ({
      rank: 1 + scores.filter(({ value }) => value > scores[index].value).length,
      species: name,
      score: scores[index],
      best_rank: ranges[index].best,
      worst_rank: ranges[index].worst,
    }))
    .sort((a, b) => a.rank - b.rank);
}

export function pairingsOf(schedule: Schedule, { pairings }: Scoreboard): Pairing[] {
  return pairsOf(schedule).map((pair, index) => {
    const [species, opponent] = pair.map((entrant) => schedule.entrants[entrant].name);
    const { wins, ties, losses, squares, ...games } = pairings[index];
    const sample = { size: schedule.runs, sum: POINTS_PER_WIN * (wins + ties / 2), squares };
    return {
      scenario: index + 1,
      species,
      opponent,
      wins,
      ties,
      losses,
      score: scoreInterval(sample, POINTS_PER_BOARD),
      ...games,
    };
  });
}

/**
 * Each side's score over all the games. A board's games have the same chance, and may all go one way, so one observation
 * is all of them. The interval is Wilson's where they do, with a continuity correction for tournaments of few boards.
 */
export function seatsOf(sides: readonly string[], { firstSide, pairings }: Scoreboard): Seats {
  const most = POINTS_PER_BOARD * pairings.length;
  const { size, sum, squares } = sampleOf(firstSide);
  const mean = sampledMean({ size, sum, spread: { squares } }, { least: 0, most }) as SampledMean;
  const [below, above] = mean.margins(Z_95).map((margin) => margin / most + 0.5 / size);
  const value = mean.value / most;
  const [low, high] = [Math.max(value - below, 0), Math.min(value + above, 1)];
  return { [sides[0]]: { value, low, high }, [sides[1]]: { value: 1 - value, low: 1 - high, high: 1 - low } };
}

/** The entrants that clearly beat this one head to head, allowing for the number of its opponents. */
export function conquerorsOf(name: string, schedule: Schedule, { pairings }: Scoreboard): string[] {
  const { entrants, runs: size } = schedule;
  const own = entrants.findIndex((entrant) => entrant.name === name);
  const matchups = pairsOf(schedule).flatMap(([first, second], index) => {
    if (first !== own && second !== own) return [];
    const { wins, ties, losses, squares } = pairings[index];
    // On a board where the first has p points, its lead is 2p − POINTS_PER_BOARD.
    const points = POINTS_PER_WIN * (wins + ties / 2);
    const lead = {
      size,
      sum: 2 * points - size * POINTS_PER_BOARD,
      squares: 4 * (squares - POINTS_PER_BOARD * points) + size * POINTS_PER_BOARD ** 2,
    };
    return {
      opponent: entrants[first === own ? second : first].name,
      isLost: first === own ? losses > wins : wins > losses,
      pValue: leadPValue(lead, { step: POINTS_PER_BOARD, entrants: 2 }),
    };
  });
  return significantAmong(matchups).flatMap(({ opponent, isLost }) => (isLost ? [opponent] : []));
}

function gamesToWatch(
  digits: string,
  { wins, ties, losses }: Pick<Pairing, 'wins' | 'ties' | 'losses'>,
): GamesToWatch {
  const [loss_run, tie_run, win_run] = [...'012'].map((digit) => {
    const both = digit.repeat(GAMES_PER_BOARD);
    let at = digits.indexOf(both);
    while (at % GAMES_PER_BOARD > 0) at = digits.indexOf(both, at + 1);
    return (at < 0 ? digits.indexOf(digit) : at) + 1 || undefined;
  });
  const typical_run = ties > Math.max(wins, losses) ? tie_run : wins >= losses ? win_run : loss_run;
  return { typical_run, win_run, loss_run };
}
