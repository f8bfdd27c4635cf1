import { lengthOf } from '../../games/breeder.js';
import { GAMES_PER_BOARD } from '../../store/duels-csv.js';
import type { Leads, Match, MatchRunner } from './matches.js';

/** One in so many goes on to the next round. */
const CUT = 3;

/** A game counts mostly by who won it. The rest goes by the final share of the creatures, which shows progress sooner. */
const WEIGHT_OF_WIN = 0.75;
/** A longer program is harder to read, and its mutations are mostly wasted on states that it seldom enters. */
const COST_OF_LINE = 0.0004;
/** A parent's, over its children, whose narrow leads are mostly luck. Divided by the root of the games, it is about a standard error. */
const HEAD_START = 0.35;

/** A score to keep to against one opponent. Each point short of it costs `penalty` more. */
export interface Floor {
  readonly score: number;
  readonly penalty: number;
  /** In standard errors: a shortfall within this is put down to bad luck. A heavy penalty would otherwise drown all else in noise. */
  readonly allowance: number;
}

export interface Race {
  readonly entrants: readonly string[];
  /** These have proved themselves: they play every round, however they do, and have a head start. */
  readonly seeded: readonly string[];
  /** How many entrants reach the last round. */
  readonly finalists: number;
  readonly games: number;
  /** The opponents for a round. */
  matchesFor(boards: number): readonly Match[];
  /** By opponent. */
  readonly floors: ReadonlyMap<string, Floor>;
  /** Creatures a side. */
  readonly population: number;
}

interface Contestant {
  readonly program: string;
  readonly isSeeded: boolean;
  readonly byOpponent: Map<string, { games: number; points: number }>;
}

/**
 * Successive halving: each round takes an equal part of the games, so the better a program does, the more it plays.
 * Returns those in the last round, the best first. They have all played the very same boards.
 */
export async function runRace(matchRunner: MatchRunner, race: Race): Promise<string[]> {
  const contestantOf = (program: string): Contestant => ({
    program,
    isSeeded: race.seeded.includes(program),
    byOpponent: new Map(),
  });
  const ranked = (contestants: readonly Contestant[]): Contestant[] =>
    contestants
      .map((contestant) => ({ contestant, fitness: fitnessOf(contestant, race) }))
      .sort((a, b) => b.fitness - a.fitness)
      .map(({ contestant }) => contestant);

  const seeded = race.seeded.map(contestantOf);
  const sizes = roundSizes(race);
  let entrants = race.entrants.map(contestantOf);
  for (const size of sizes) {
    const contestants = [...seeded, ...entrants.slice(0, size)];
    const matches = race.matchesFor(
      Math.max(Math.round(race.games / sizes.length / contestants.length / GAMES_PER_BOARD), 1),
    );
    const leads = await matchRunner.play(
      contestants.map(({ program }) => program),
      matches,
    );
    for (const [index, contestant] of contestants.entries()) credit(contestant, matches, leads[index], race);
    entrants = ranked(contestants.slice(seeded.length));
  }
  return ranked([...seeded, ...entrants]).map(({ program }) => program);
}

function roundSizes({ entrants, finalists }: Race): number[] {
  const sizes = [entrants.length];
  while (sizes[0] > finalists) sizes.unshift(Math.max(Math.floor(sizes[0] / CUT), finalists));
  return sizes.reverse();
}

function credit(
  { byOpponent }: Contestant,
  matches: readonly Match[],
  leads: Leads,
  { population }: Race,
): void {
  for (const [index, { opponent }] of matches.entries()) {
    const total = byOpponent.get(opponent) ?? { games: 0, points: 0 };
    for (const lead of leads[index]) {
      const margin = WEIGHT_OF_WIN * Math.sign(lead) + ((1 - WEIGHT_OF_WIN) * lead) / (2 * population);
      total.points += (1 + margin) / 2;
      total.games++;
    }
    byOpponent.set(opponent, total);
  }
}

function fitnessOf({ program, isSeeded, byOpponent }: Contestant, { floors }: Race): number {
  let [allGames, fitness] = [0, 0];
  for (const [opponent, { games, points }] of byOpponent) {
    const { score = 0, penalty = 0, allowance = 0 } = floors.get(opponent) ?? {};
    const badLuck = allowance * Math.sqrt(games * score * (1 - score));
    fitness += points - penalty * Math.max(score * games - badLuck - points, 0);
    allGames += games;
  }
  const headStart = isSeeded ? HEAD_START / Math.sqrt(allGames) : 0;
  return fitness / allGames + headStart - COST_OF_LINE * lengthOf(program);
}
