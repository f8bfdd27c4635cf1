import { estimateIn } from '../../experiment/estimates.js';
import {
  type Experiment,
  experimentFrom,
  scenarioOf,
  specOfExperiment,
} from '../../experiment/experiment.js';
import { figureNamed } from '../../experiment/figure-names.js';
import { isExact, type Scenario } from '../../experiment/scenario.js';
import { boardSetKey, type LoadedBoard } from '../../experiment/spec.js';
import { type Runner, roundOf, taskOf } from '../../runner/study.js';
import type { Estimate } from '../../stats/intervals.js';
import type { Totals } from '../../stats/totals.js';
import { type Goal, sizeOfLevels, usualConfirmingRuns } from './goal.js';

export const LEVEL_FILES = 'levels/*.txt';

/** For each board, to see whether its runs differ. */
const TRIAL_RUNS = 4;

export interface Repeats {
  readonly seed: string;
  /** For each board. */
  readonly runs: number;
  readonly jitter: number;
}

/** The experiment that plays these boards by the rules of `experiment`. */
export function onBoards(
  experiment: Experiment,
  boards: readonly LoadedBoard[],
  repeats: Repeats,
): Experiment {
  const { population, zones, terrain, legend, ...kept } = experiment.board;
  const { seed, runs, jitter } = repeats;
  const { rows, columns } = sizeOfLevels(experiment);
  const board = { ...kept, rows, columns, files: LEVEL_FILES, jitter: jitter || undefined };
  const boardSets = { [boardSetKey(board)]: boards };
  return experimentFrom({ ...specOfExperiment(experiment), seed, runs, precision: null, board, boardSets });
}

/** Whether any of these boards, played as drawn, comes out differently from one run to the next. */
export async function showsChance(
  runner: Runner,
  experiment: Experiment,
  boards: readonly LoadedBoard[],
): Promise<boolean> {
  const repeats = { seed: `${experiment.seed}/trial`, runs: TRIAL_RUNS, jitter: 0 };
  const scenario = scenarioOf(onBoards(experiment, boards, repeats), 1);
  if (isExact(scenario)) return false;
  const round = roundOf([taskOf(scenario, { is: 'tally' })]);
  for await (const tally of await runner.play(round)) return Object.values(tally.boards).some(varies);
  return false;
}

function varies({ runs, sums }: Totals): boolean {
  return Object.values(sums)
    .flat()
    .some(
      ({ size, sum, spread }) =>
        size % runs !== 0 || (spread ? spread.min !== spread.max : Number(sum) % runs !== 0),
    );
}

/** In how many of a board's runs `--where` held. */
export interface WhereCount {
  readonly runs: number;
  readonly held: number;
}

/** Plays boards for the search, each time on a seed of their own. */
export class BoardEvaluator {
  /** Any scenario that measures a value, to read totals by. */
  private readonly sample: Scenario;
  private seeds = 0;

  constructor(
    private readonly runner: Runner,
    private readonly experiment: Experiment,
    private readonly goal: Goal,
    readonly jitter: number,
    sample: LoadedBoard,
  ) {
    this.sample = scenarioOf(onBoards(experiment, [sample], { seed: experiment.seed, runs: 1, jitter }), 1);
  }

  /** Whether one run tells a board's value. */
  get isExact(): boolean {
    return isExact(this.sample);
  }

  estimateOf(totals: Totals): Estimate {
    return estimateIn(this.sample, totals, figureNamed(this.sample, this.goal.by));
  }

  /** The totals of the goal's measure, by board. With a `confirmingSeed`, this is the study's last round. */
  values(boards: readonly LoadedBoard[], runs: number, confirmingSeed?: string): Promise<Totals[]> {
    const repeats = { seed: confirmingSeed ?? this.nextSeed(), runs, jitter: this.jitter };
    const experiment = onBoards(this.experiment, boards, repeats);
    return this.play(experiment, this.goal.by.measure, confirmingSeed ? 0 : this.runsToConfirm());
  }

  /** Plays the boards as they are drawn. */
  async where(expression: string, boards: readonly LoadedBoard[], runs: number): Promise<WhereCount[]> {
    let name = 'where';
    while (this.experiment.measures.some((measure) => measure.name === name)) name += '_';
    const formulas = [...(this.experiment.formulas ?? []), { name, expression, kind: 'rate' } as const];
    const repeats = { seed: this.nextSeed(), runs, jitter: 0 };
    const experiment = onBoards({ ...this.experiment, formulas }, boards, repeats);
    const totals = await this.play(experiment, name, this.runsToConfirm());
    return totals.map(({ runs, sums }) => ({ runs, held: Number(sums[name][0].sum) }));
  }

  private async play(experiment: Experiment, measure: string, runsAfter: number): Promise<Totals[]> {
    const scenario = scenarioOf(experiment, 1);
    if (scenario.runs === 0) return [];
    const task = taskOf(scenario, { is: 'boards', measure });
    for await (const byBoard of await this.runner.play(roundOf([task], runsAfter)))
      return Object.values(byBoard);
    return [];
  }

  /** A guess, for the progress bar. */
  private runsToConfirm(): number {
    return this.goal.targets.length * (this.isExact ? 1 : usualConfirmingRuns(this.goal));
  }

  private nextSeed(): string {
    return `${this.experiment.seed}/search/${++this.seeds}`;
  }
}
