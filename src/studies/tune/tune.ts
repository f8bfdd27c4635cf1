import { narrowTo, scenarioOf, scenariosOf, specOfExperiment } from '../../experiment/experiment.js';
import { keyOf, numberFrom } from '../../experiment/figures.js';
import { type LoadedExperiment, readRuns } from '../../experiment/load.js';
import type { SweptValue } from '../../experiment/spec.js';
import { InputError } from '../../input/input-error.js';
import type { Study } from '../../runner/study.js';
import type { Estimate } from '../../stats/intervals.js';
import { runsForPrecision } from '../../stats/precision.js';
import {
  type Cell,
  csvLines,
  decimal,
  estimateCells,
  estimateColumns,
  scenarioHeader,
} from '../../store/csv.js';
import { confirmingSeed, FINALISTS, type Round, ranked, search, type Tuning } from './search.js';
import { readTargets, type Target, type Verdict, verdictOn } from './targets.js';
import { speciesFileNames, TUNED_FILE, tunedFiles } from './tuned-file.js';

const DEFAULT_TOLERANCE = 0.015;
/** The confirmed intervals are this many times narrower than the tolerance. */
const CONFIRMING_SHARPNESS = 3;
/** The usual runs suit a rate. A mean, or a share of few decided games, can take this many times more. */
const MOST_EXTRA_CONFIRMING = 9;

export interface TuneSettings {
  /** By `SPECIES.MEASURE`, such as `{ 'ants.win_share': 0.5 }`. */
  readonly targets: Readonly<Record<string, number | string>>;
  /** How near counts as reached. Default 0.015. */
  readonly tolerance?: number | string;
  /** The runs that confirm each finalist. Default: enough for a third of the tolerance. */
  readonly runs?: number;
}

/** A finalist, with its figures from the confirming runs alone. */
export interface Candidate {
  readonly scenario: number;
  readonly swept: readonly SweptValue[];
  readonly runs: number;
  /** Its largest miss, or null if a target's measure is unknown. */
  readonly distance: number | null;
  /** One for each target. */
  readonly estimates: readonly Estimate[];
  readonly verdict: Verdict;
}

export interface Tuned {
  readonly keys: readonly string[];
  readonly targets: readonly Target[];
  readonly tolerance: number;
  readonly reached: boolean;
  /** The best first. */
  readonly candidates: readonly Candidate[];
  readonly scenarios: number;
  /** Of the whole search. */
  readonly runs: number;
}

/** Searches an experiment's sweep for the settings nearest the targets. */
export function tuneStudy(loaded: LoadedExperiment, settings: TuneSettings): Study<Tuned> {
  const tuning = planTuning(loaded, settings);
  const { experiment, ...study } = tuning;
  const { targets, tolerance } = tuning;
  const columns = ['rank', 'runs', 'distance', ...targets.map(keyOf).flatMap(estimateColumns)];
  return {
    job: {
      kind: 'tune',
      name: `${loaded.name}-tuned`,
      experiment: specOfExperiment(experiment),
      study: { ...study, expectations: loaded.expectations },
      headers: {
        'candidates.csv': scenarioHeader(experiment.sweep, columns),
        [TUNED_FILE]: '',
        ...Object.fromEntries(speciesFileNames(experiment).map((name) => [name, ''])),
      },
      inputs: loaded.inputs,
      methodVersion: 2,
    },
    scenarios: () => scenariosOf(experiment),
    async conduct(conductor) {
      const candidates = candidatesOf(tuning, await search(tuning, conductor));
      const [best] = candidates;
      const runs = best.runs / scenarioOf(experiment, best.scenario).boards.pass;
      const tuned = {
        ...narrowTo(experiment, best.scenario),
        seed: confirmingSeed(experiment),
        runs,
        precision: null,
      };
      const comment = `Scenario ${best.scenario} of the sweep, with the seed and the runs that confirmed it.`;
      conductor.write({
        'candidates.csv': csvLines(candidates.map(candidateCells)),
        ...tunedFiles(loaded, tuned, conductor.folder, comment),
      });
      return {
        keys: experiment.sweep.map(({ key }) => key),
        targets,
        tolerance,
        reached: best.verdict === 'reaches',
        candidates,
        scenarios: experiment.design.count,
        runs: conductor.runs,
      };
    },
  };
}

function planTuning({ experiment }: LoadedExperiment, { targets, runs, ...settings }: TuneSettings): Tuning {
  const tolerance = numberFrom(settings.tolerance ?? DEFAULT_TOLERANCE);
  if (experiment.sweep.length === 0) {
    throw new InputError('the experiment has no sweep, so there is nothing to tune', {
      hint: 'Add a `sweep` with the settings that may change.',
    });
  }
  if (!(tolerance >= 0.001 && tolerance <= 0.5)) {
    throw new InputError('the tolerance must be a fraction from 0.001 to 0.5');
  }
  const usualRuns = runsForPrecision(tolerance / CONFIRMING_SHARPNESS);
  const confirmingRuns = readRuns(runs ?? usualRuns);
  return {
    experiment,
    targets: readTargets(targets, experiment),
    tolerance,
    confirmingRuns,
    mostConfirmingRuns: confirmingRuns * (runs === undefined ? MOST_EXTRA_CONFIRMING : 1),
  };
}

function candidatesOf(tuning: Tuning, round: Round): Candidate[] {
  const { experiment, targets, tolerance } = tuning;
  const candidates = ranked(tuning, round).map(
    ({ number, estimates, distance }): Candidate => ({
      scenario: number,
      swept: scenarioOf(experiment, number).swept,
      runs: round.totals[number].runs,
      distance: Number.isFinite(distance.value) ? distance.value : null,
      estimates,
      verdict: verdictOn(targets, estimates, tolerance),
    }),
  );
  return candidates
    .sort((a, b) => Number(b.verdict === 'reaches') - Number(a.verdict === 'reaches'))
    .slice(0, FINALISTS);
}

function candidateCells({ scenario, swept, runs, distance, estimates }: Candidate, index: number): Cell[] {
  return [scenario, ...swept, index + 1, runs, decimal(distance), ...estimates.flatMap(estimateCells)];
}
