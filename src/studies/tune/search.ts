import { type Experiment, scenarioOf } from '../../experiment/experiment.js';
import { isExact, type Scenario } from '../../experiment/scenario.js';
import { type Conductor, roundOf, type Task } from '../../runner/study.js';
import type { Estimate, Interval } from '../../stats/intervals.js';
import { addTotals, type Totals } from '../../stats/totals.js';
import { distanceFrom, estimatesFor, type Target, verdictOn } from './targets.js';

const FIRST_ROUND_RUNS = 128;
/** Each round keeps at most one in this many of the scenarios, and plays them up to this many times as long. */
const GROWTH = 3;
export const FINALISTS = 4;
/** The search stops at this fraction of the runs that confirm a finalist. */
const LAST_ROUND_SHARE = 1 / 4;

export interface Tuning {
  readonly experiment: Experiment;
  readonly targets: readonly Target[];
  readonly tolerance: number;
  readonly confirmingRuns: number;
  /** The finalists play on, up to this many, while it is unclear whether one reaches the targets. */
  readonly mostConfirmingRuns: number;
}

/** How far a search has come. */
export interface Round {
  /** The scenarios still in the race, in order. */
  readonly numbers: readonly number[];
  /** Each of them had `from` runs when the round began, and will have `to`. */
  readonly from: number;
  readonly to: number;
  readonly isConfirming: boolean;
  /** By scenario number. */
  readonly totals: Record<number, Totals>;
}

/** The seed of the runs that confirm the finalists: having been picked for their luck, they need new runs. */
export function confirmingSeed({ seed }: Experiment): string {
  return `${seed}-confirm`;
}

/** Successive halving, which also drops a scenario as soon as its interval shows it to be hopeless. */
export async function search(tuning: Tuning, conductor: Conductor): Promise<Round> {
  for (let round = firstRound(tuning); ; ) {
    const tasks = tasksOf(tuning, round);
    let index = 0;
    for await (const { totals } of await conductor.play(roundOf(tasks, mostRunsAfter(tuning, round)))) {
      const { number } = tasks[index++].scenario;
      round.totals[number] = round.totals[number] ? addTotals(round.totals[number], totals) : totals;
    }
    if (round.isConfirming && isSettled(tuning, round)) return round;
    round = round.isConfirming
      ? { ...round, from: round.to, to: round.to * GROWTH }
      : nextRound(tuning, round);
  }
}

/** The round's scenarios, the nearest first. */
export function ranked(
  { experiment, targets }: Tuning,
  { numbers, totals }: Round,
): { number: number; estimates: Estimate[]; distance: Interval }[] {
  return numbers
    .map((number) => {
      const estimates = estimatesFor(targets, scenarioOf(experiment, number), totals[number]);
      return { number, estimates, distance: distanceFrom(targets, estimates) };
    })
    .sort((a, b) => a.distance.value - b.distance.value || a.number - b.number);
}

function isSettled(tuning: Tuning, round: Round): boolean {
  const { targets, tolerance, mostConfirmingRuns } = tuning;
  const verdicts = ranked(tuning, round).map(({ estimates }) => verdictOn(targets, estimates, tolerance));
  return round.to >= mostConfirmingRuns || verdicts.includes('reaches') || !verdicts.includes('too few runs');
}

function firstRound(tuning: Tuning): Round {
  const numbers = Array.from({ length: tuning.experiment.design.count }, (_, index) => index + 1);
  // Exact figures have no luck in them, so one round tells all.
  if (numbers.length <= FINALISTS || isExact(scenarioOf(tuning.experiment, 1))) {
    return confirmingRound(tuning, numbers);
  }
  return {
    numbers,
    from: 0,
    to: Math.min(FIRST_ROUND_RUNS, tuning.confirmingRuns),
    isConfirming: false,
    totals: {},
  };
}

function nextRound(tuning: Tuning, round: Round): Round {
  const ranking = ranked(tuning, round);
  const bestAssured = ranking.reduce((least, { distance }) => Math.min(least, distance.high), Infinity);
  const hopeful = ranking.filter(({ distance }, rank) => rank < FINALISTS || distance.low <= bestAssured);
  const kept = survivorsOf(tuning, hopeful.length, ranking.length, round.to);
  const numbers = hopeful
    .slice(0, kept)
    .map(({ number }) => number)
    .sort((a, b) => a - b);
  if (kept <= FINALISTS) return confirmingRound(tuning, numbers);
  const totals = Object.fromEntries(numbers.map((number) => [number, round.totals[number]]));
  return { numbers, from: round.to, to: round.to * GROWTH, isConfirming: false, totals };
}

function survivorsOf({ confirmingRuns }: Tuning, hopeful: number, entered: number, runs: number): number {
  if (runs >= confirmingRuns * LAST_ROUND_SHARE) return FINALISTS;
  // Early rounds are too noisy to choose the finalists by rank alone.
  return Math.min(hopeful, Math.max(Math.ceil(entered / GROWTH), GROWTH * FINALISTS));
}

function confirmingRound({ confirmingRuns }: Tuning, numbers: readonly number[]): Round {
  return { numbers, from: 0, to: confirmingRuns, isConfirming: true, totals: {} };
}

function tasksOf({ experiment }: Tuning, { numbers, from, to, isConfirming }: Round): Task<'tally'>[] {
  const seed = isConfirming ? confirmingSeed(experiment) : experiment.seed;
  return numbers.flatMap((number) => {
    const scenario = { ...scenarioOf(experiment, number), seed };
    const [before, after] = [from, to].map((runs) => inWholePasses(scenario, runs));
    return after > before
      ? [
          {
            scenario: { ...scenario, runs: after },
            firstRun: before + 1,
            runs: after - before,
            keeping: { is: 'tally' },
          },
        ]
      : [];
  });
}

/** Loaded boards are all played equally often. */
function inWholePasses(scenario: Scenario, runs: number): number {
  const { pass } = scenario.boards;
  return Math.min(Math.ceil(runs / pass), isExact(scenario) ? 1 : Infinity) * pass;
}

function mostRunsAfter(tuning: Tuning, { numbers, to, isConfirming }: Round): number {
  if (isConfirming) return 0;
  let runs = FINALISTS * tuning.confirmingRuns;
  for (let [entered, each] = [numbers.length, to]; ; each *= GROWTH) {
    entered = survivorsOf(tuning, entered, entered, each);
    if (entered <= FINALISTS) return runs;
    runs += entered * each * (GROWTH - 1);
  }
}
