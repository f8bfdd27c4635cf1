import { hasPopulation } from '../../experiment/boards/populated.js';
import { type Experiment, hasLoadedBoards, scenarioOf } from '../../experiment/experiment.js';
import { figureNamed, keyOf, readFigureName, readValue } from '../../experiment/figure-names.js';
import { compile } from '../../experiment/formulas/compile.js';
import { Source } from '../../experiment/settings/raw-settings.js';
import { schemaOf } from '../../experiment/settings/value-schemas.js';
import type { FigureName } from '../../experiment/spec.js';
import { describeSize, type Size } from '../../games/board.js';
import { InputError } from '../../input/input-error.js';
import { LIMITS } from '../../input/limits.js';
import { grouped, quoted } from '../../input/words.js';
import { type Kind, type Measure, scaleOfTarget } from '../../stats/measures.js';
import { runsForPrecision } from '../../stats/precision.js';

export const DEFAULT_GENERATIONS = 90;
/** These two are shares of `scaleOf`. */
const DEFAULT_TOLERANCE = 0.03;
const LEAST_TOLERANCE = 0.002;
/** The confirmed intervals are this many times narrower than the tolerance. */
const CONFIRMING_SHARPNESS = 5;

export interface LevelsSettings {
  /** What steps from level to level, such as `ants.win_share`, `turns_mean` or a measure's name. */
  readonly by: string;
  readonly from: number | string;
  readonly to: number | string;
  readonly count: number;
  /** A condition, written as a measure is, that must hold on each board as it is drawn. */
  readonly where?: string;
  /** How near counts as reached. Default: 0.03 for a rate, and for a mean 3% of the larger end. */
  readonly tolerance?: number | string;
  /** The most times that the boards are varied and tried. Default 90. */
  readonly generations?: number;
}

/** What a campaign is to be. Plain data. */
export interface Goal {
  readonly by: FigureName;
  readonly kind: Kind;
  /** One for each level. */
  readonly targets: readonly number[];
  readonly tolerance: number;
  readonly where?: string;
  readonly generations: number;
}

export function readGoal(experiment: Experiment, settings: LevelsSettings): Goal {
  checkExperiment(experiment);
  const by = within('--by', () => readFigureName(String(settings.by), experiment));
  const { measure } = figureNamed(experiment, by);
  const from = within('--from', () => readValue(measure, settings.from ?? ''));
  const to = within('--to', () => readValue(measure, settings.to ?? ''));
  const count = readCount('count', settings.count, LIMITS.levels);
  if (count === 1 && from !== to) {
    throw new InputError(`one level cannot step ${quoted(keyOf(by))} from ${from} to ${to}`, {
      hint: 'Raise --count, or give --from and --to the same value.',
    });
  }
  const scale = scaleOf({ kind: measure.kind, targets: [from, to] });
  const targets = Array.from({ length: count }, (_, step) =>
    rounded(from + ((to - from) * step) / Math.max(count - 1, 1), scale),
  );
  return {
    by,
    kind: measure.kind,
    targets,
    tolerance: within('--tolerance', () => readTolerance(measure, scale, settings.tolerance)),
    where: settings.where === undefined ? undefined : readWhere(experiment, settings.where.trim()),
    generations: readCount('generations', settings.generations ?? DEFAULT_GENERATIONS, LIMITS.generations),
  };
}

/** The size of the values that are sought. For a rate it is 1. */
export function scaleOf({ kind, targets }: Pick<Goal, 'kind' | 'targets'>): number {
  return scaleOfTarget(kind, Math.max(...targets.map(Math.abs)));
}

export function confirmingMargin({ tolerance }: Goal): number {
  return tolerance / CONFIRMING_SHARPNESS;
}

/** What it takes to confirm a rate on one level. */
export function usualConfirmingRuns(goal: Goal): number {
  return runsForPrecision(confirmingMargin(goal) / scaleOf(goal));
}

/** The values that count as on target. */
export function rangeAround(target: number, goal: Goal): { min: number; max: number } {
  const [min, max] = [-goal.tolerance, goal.tolerance].map((step) => rounded(target + step, scaleOf(goal)));
  return goal.kind === 'rate' ? { min: Math.max(min, 0), max: Math.min(max, 1) } : { min, max };
}

/** That of the generated boards, or of the map. */
export function sizeOfLevels({ board, boardSets }: Experiment): Size {
  return Object.values(boardSets)[0]?.[0] ?? board;
}

function checkExperiment(experiment: Experiment): void {
  if (hasLoadedBoards(experiment) && !hasPopulation(experiment.board)) {
    throw new InputError('levels differ in where creatures are dealt, and this experiment loads its own', {
      hint: 'Give `board.population`: with `board.files` to search the starts on that map, or without it.',
    });
  }
  if (experiment.sweep.length > 0) {
    throw new InputError('a campaign has one set of rules, and this experiment has a sweep', {
      hint: 'Take out the `sweep`, or use the tuned.yaml that `tune` writes.',
    });
  }
  if (scenarioOf(experiment, 1).boards.shapeOf(1).creatures === 0 && !experiment.board.terrain) {
    throw new InputError('levels differ in their creatures or terrain, and this experiment deals none', {
      hint: 'Give `board.population` or `board.terrain`, or search the rules with `formicary tune`.',
    });
  }
  const [maps = []] = Object.values(experiment.boardSets);
  if (maps.length > 1) {
    throw new InputError(
      `levels are searched on one map, and this experiment loads ${grouped(maps.length)}`,
      {
        hint: 'Name a file with a single board in `board.files`.',
      },
    );
  }
  const size = sizeOfLevels(experiment);
  if (size.rows * size.columns > LIMITS.levelSquares) {
    const problem = `${describeSize(size)} is past the limit of ${grouped(LIMITS.levelSquares)} squares for a level`;
    throw new InputError(problem, { hint: 'Use a smaller board.' });
  }
}

function readTolerance(measure: Measure, scale: number, given: number | string | undefined): number {
  const tolerance = rounded(
    given === undefined ? DEFAULT_TOLERANCE * scale : readValue(measure, given),
    scale,
  );
  const least = rounded(LEAST_TOLERANCE * scale, scale);
  if (tolerance < least) throw new InputError(`${given} would take too many runs; the least is ${least}`);
  return tolerance;
}

function readWhere(experiment: Experiment, where: string): string {
  if (compile(where, experiment, '--where').kind === 'rate') return where;
  throw new InputError('--where gives a number, and must be a condition', {
    hint: 'For example: --where "40 <= turns_played <= 100"',
  });
}

function readCount(name: string, given: number, max: number): number {
  return Source.ofOptions.check(schemaOf({ is: 'whole', min: 1, max }), given, [name]) as number;
}

/** Names the option in any error. */
function within<Value>(option: string, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.problem, { file: option }) : error;
  }
}

/** To the six decimals of a CSV file, and one more for each zero that a small scale starts with. */
function rounded(value: number, scale: number): number {
  const exponent = Number(scale.toExponential().split('e')[1]);
  return Number(value.toFixed(Math.min(6 - Math.min(exponent, 0), 100))) + 0;
}
