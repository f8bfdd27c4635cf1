import type { Experiment } from '../../experiment/experiment.js';
import { numberFrom } from '../../experiment/figure-names.js';
import { readRuns } from '../../experiment/load.js';
import { InputError } from '../../input/input-error.js';
import { runsForPrecision } from '../../stats/precision.js';
import { readTargets, type Target } from './targets.js';

const DEFAULT_TOLERANCE = 0.015;
const [LEAST_TOLERANCE, MOST_TOLERANCE] = [0.001, 0.5];
/** The confirmed intervals are this many times narrower than the tolerance. */
const CONFIRMING_SHARPNESS = 3;
/** The usual runs suit a rate well within the tolerance. One near its edge, or a mean, can take this many times more. */
const MOST_EXTRA_CONFIRMING = 27;
const FIRST_ROUND_RUNS = 128;
/** Each round keeps about one in this many of the scenarios, and plays them this many times as long. */
export const GROWTH = 3;

export interface TuneSettings {
  /** By figure: a value, `LOW..HIGH`, `max` or `min`, such as `{ 'ants.win_share': 0.5, turns_mean: '40..80' }`. */
  readonly targets: Readonly<Record<string, number | string>>;
  /** How near a value counts as reached. Default 0.015. */
  readonly tolerance?: number | string;
  /** The runs that confirm each finalist, and the most that a scenario is searched with. Default: by the tolerance. */
  readonly runs?: number;
}

export interface TunePlan {
  readonly experiment: Experiment;
  readonly targets: readonly Target[];
  readonly tolerance: number;
  /** The run counts at which a scenario may be looked at, in the search and as a finalist. */
  readonly searchLooks: readonly number[];
  readonly confirmingLooks: readonly number[];
}

export function planTuning(experiment: Experiment, { runs, ...settings }: TuneSettings): TunePlan {
  const tolerance = numberFrom(settings.tolerance ?? DEFAULT_TOLERANCE);
  if (experiment.sweep.length === 0) {
    throw new InputError('the experiment has no sweep, so there is nothing to tune', {
      hint: 'Add a `sweep` with the settings that may change.',
    });
  }
  if (!(tolerance >= LEAST_TOLERANCE && tolerance <= MOST_TOLERANCE)) {
    throw new InputError(`the tolerance must be a fraction from ${LEAST_TOLERANCE} to ${MOST_TOLERANCE}`);
  }
  const targets = readTargets(settings.targets, experiment);
  const halfWidths = targets.flatMap(({ kind, range }) =>
    range && kind === 'rate' ? Math.max((range[1] - range[0]) / 2, LEAST_TOLERANCE) : [],
  );
  const usual = readRuns(runs ?? runsForPrecision(Math.min(tolerance, ...halfWidths) / CONFIRMING_SHARPNESS));
  const most = usual * (runs === undefined ? MOST_EXTRA_CONFIRMING : 1);
  return {
    experiment,
    targets,
    tolerance,
    searchLooks: looksBetween(FIRST_ROUND_RUNS, most),
    confirmingLooks: looksBetween(usual, most),
  };
}

function looksBetween(first: number, last: number): number[] {
  return first < last ? [first, ...looksBetween(first * GROWTH, last)] : [last];
}
