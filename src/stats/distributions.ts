import { NOBODY, type Outcomes } from './outcomes.js';

/** How many runs had each value. Integer keys keep their order, whatever the order of adding. */
export type Histogram = Record<number, number>;

export interface NotableRun {
  readonly run: number;
  readonly turns: number;
}

/** The shape of a scenario's results, and the runs worth watching. Ties go to the earliest run. */
export interface Distributions {
  readonly lengths: Histogram;
  /** The first run of each length. */
  readonly firstRuns: Record<number, number>;
  /** For each species. */
  readonly finals: Histogram[];
  readonly fastestWins: (NotableRun | null)[];
  /** For each species, the turns that decided the games that it won. An old folder may lack them. */
  decidingTurns?: Histogram[];
}

export function distributionsOf(outcomes: Outcomes, firstRun: number): Distributions {
  const lengths: Histogram = {};
  const firstRuns: Record<number, number> = {};
  const finals = Array.from({ length: outcomes.species }, (): Histogram => ({}));
  const decidingTurns = finals.map((): Histogram => ({}));
  const fastestWins = new Array<NotableRun | null>(outcomes.species).fill(null);
  for (let slot = 0; slot < outcomes.runs; slot++) {
    const run = firstRun + slot;
    count(lengths, outcomes.turnsPlayed[slot], 1);
    firstRuns[outcomes.turnsPlayed[slot]] ??= run;
    for (let species = 0; species < outcomes.species; species++) {
      count(finals[species], outcomes.finals[slot * outcomes.species + species], 1);
    }
    const winner = outcomes.winners[slot];
    if (winner === NOBODY) continue;
    const turns = outcomes.winningTurns[slot];
    count(decidingTurns[winner], turns, 1);
    if (isFaster(turns, fastestWins[winner])) fastestWins[winner] = { run, turns };
  }
  return { lengths, firstRuns, finals, fastestWins, decidingTurns };
}

/** `later` must come from later runs than `into`. */
export function addDistributions(into: Distributions, later: Distributions): void {
  for (const [length, runs] of entriesOf(later.lengths)) {
    count(into.lengths, length, runs);
    into.firstRuns[length] ??= later.firstRuns[length];
  }
  if (!later.decidingTurns) delete into.decidingTurns;
  later.finals.forEach((histogram, species) => {
    addHistogram(into.finals[species], histogram);
    if (into.decidingTurns) addHistogram(into.decidingTurns[species], later.decidingTurns?.[species] ?? {});
    const win = later.fastestWins[species];
    if (win && isFaster(win.turns, into.fastestWins[species])) into.fastestWins[species] = win;
  });
}

/** Pairs of value and runs, by rising value. */
export function entriesOf(histogram: Histogram): [number, number][] {
  return Object.entries(histogram).map(([value, runs]) => [Number(value), runs]);
}

export function largestIn(histogram: Histogram): number {
  return Number(Object.keys(histogram).at(-1));
}

/** The least value that at least this share of the runs stay within. */
export function quantileOf(histogram: Histogram, share: number): number {
  const entries = entriesOf(histogram);
  let left = share * entries.reduce((sum, [, runs]) => sum + runs, 0);
  for (const [value, runs] of entries) {
    left -= runs;
    if (left <= 0) return value;
  }
  return largestIn(histogram);
}

export type Quartiles = readonly [first: number, median: number, third: number];

export function quartilesOf(histogram: Histogram): Quartiles {
  return [quantileOf(histogram, 0.25), quantileOf(histogram, 0.5), quantileOf(histogram, 0.75)];
}

/** For each of the rising `values`, how many runs had that value or less. */
export function cumulativeAt(histogram: Histogram, values: readonly number[]): number[] {
  const entries = entriesOf(histogram);
  let [next, runs] = [0, 0];
  return values.map((value) => {
    for (; next < entries.length && entries[next][0] <= value; next++) runs += entries[next][1];
    return runs;
  });
}

function addHistogram(into: Histogram, more: Histogram): void {
  for (const [value, runs] of entriesOf(more)) count(into, value, runs);
}

function count(histogram: Histogram, value: number, runs: number): void {
  histogram[value] = (histogram[value] ?? 0) + runs;
}

function isFaster(turns: number, best: NotableRun | null): boolean {
  return best === null || turns < best.turns;
}
