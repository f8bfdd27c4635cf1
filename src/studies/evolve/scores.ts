// Scores as a tournament counts them. A board's two games are one observation, since they are not independent.
import { type Interval, sampleOf, scoreInterval } from '../../stats/intervals.js';
import { GAMES_PER_BOARD, POINTS_PER_BOARD, POINTS_PER_WIN } from '../../store/duels-csv.js';

/** `points` has each game's. */
export function scoreOf(points: readonly number[]): Interval {
  return scoreInterval(sampleOf(byBoard(points)), POINTS_PER_BOARD);
}

/** How much more `points` scores than `baseline` does, on the same boards. */
export function gainOf(points: readonly number[], baseline: readonly number[]): Interval {
  // A gain runs from −1 to 1, so it is shifted to start at 0.
  const shifted = byBoard(points.map((own, game) => own - baseline[game] + POINTS_PER_WIN));
  const { value, low, high } = scoreInterval(sampleOf(shifted), 2 * POINTS_PER_BOARD);
  return { value: 2 * value - 1, low: 2 * low - 1, high: 2 * high - 1 };
}

export function pointsOfLeads(leads: readonly number[]): number[] {
  return leads.map((lead) => ((1 + Math.sign(lead)) * POINTS_PER_WIN) / 2);
}

function byBoard(points: readonly number[]): number[] {
  const sums = new Array<number>(points.length / GAMES_PER_BOARD).fill(0);
  for (const [game, own] of points.entries()) sums[Math.floor(game / GAMES_PER_BOARD)] += own;
  return sums;
}
