// Whether a side fares better, or worse, with one option of a choice than with its others.
import { squared } from './arithmetic.js';
import { type OptionCounts, withinLimits } from './choices.js';
import { normalTails } from './intervals.js';
import { LEAST_GAMES_TO_JUDGE } from './leading-figure.js';
import { WIN_RATE } from './measures.js';
import type { Tally } from './tally.js';
import { countOf } from './totals.js';

/** An option stands out only within this share of its choice's range of win rates from the best, or the worst. */
const NEAR_END = 0.25;

type Games = Pick<OptionCounts, 'runs' | 'wins'>;

export interface OptionTest {
  readonly counts: OptionCounts;
  /** The mean win rate of the choice's other options, weighted by their runs. */
  readonly othersRate: number;
  readonly pValue: number;
}

/**
 * One for each option that was taken in enough runs, and has a rival. Comparing with the runs in which it was not taken
 * would not do: where winners play longer, they take every option more.
 */
export function optionTests({ choices, totals }: Pick<Tally, 'choices' | 'totals'>): OptionTest[] {
  const taken = withinLimits(choices?.options ?? []).filter(({ runs }) => runs > 0);
  return byChoice(taken).flatMap((options) => {
    const all = { runs: totals.runs, wins: countOf(totals, WIN_RATE, options[0].side) };
    if (options.length < 2 || all.wins === 0 || all.wins === all.runs) return [];
    const tested = options.filter(({ runs }) => runs >= LEAST_GAMES_TO_JUDGE);
    const rates = tested.map(({ wins, runs }) => wins / runs);
    const [least, most] = [Math.min(...rates), Math.max(...rates)];
    return tested.map((own, index) => {
      const test = testOf(
        own,
        options.filter((other) => other !== own),
        all,
      );
      const end = rates[index] > test.othersRate ? most : least;
      // One very weak option would make a middling one look strong.
      return Math.abs(rates[index] - end) > NEAR_END * (most - least) ? { ...test, pValue: 1 } : test;
    });
  });
}

/** The options must be in order. */
export function byChoice(options: readonly OptionCounts[]): OptionCounts[][] {
  const groups: OptionCounts[][] = [];
  for (const [index, counts] of options.entries()) {
    const before = options[index - 1];
    if (before?.side !== counts.side || before.choice !== counts.choice) groups.push([]);
    groups[groups.length - 1].push(counts);
  }
  return groups;
}

/** The mean of the errors bounds the error of the mean, however the other options go together. */
function testOf(counts: OptionCounts, others: readonly Games[], all: Games): OptionTest {
  const sumOf = (part: (other: Games) => number): number => others.reduce((sum, each) => sum + part(each), 0);
  const runs = sumOf((other) => other.runs);
  const othersRate = sumOf(({ wins }) => wins) / runs;
  const error = sumOf((other) => other.runs * errorOfGap(counts, other, all)) / runs;
  const excess = Math.abs(counts.wins / counts.runs - othersRate) - 0.5 / counts.runs;
  return { counts, othersRate, pValue: excess > 0 && error > 0 ? normalTails(excess / error) : 1 };
}

/**
 * The most that the standard error of two options' difference can be. A run that takes both cancels out, and the counts
 * tell how many must. It is the larger of two estimates: as if every run were alike, and from the wins and losses apart.
 */
function errorOfGap(a: Games, b: Games, all: Games): number {
  const weightOf = (count: (games: Games) => number): number => {
    const both = Math.max(count(a) + count(b) - count(all), 0);
    return count(a) / squared(a.runs) + count(b) / squared(b.runs) - (2 * both) / (a.runs * b.runs);
  };
  const rate = (a.wins + b.wins) / (a.runs + b.runs);
  const alike = rate * (1 - rate) * weightOf(({ runs }) => runs);
  const apart =
    squared(1 - rate) * weightOf(({ wins }) => wins) +
    squared(rate) * weightOf(({ runs, wins }) => runs - wins);
  return Math.sqrt(Math.max(alike, apart, 0));
}
