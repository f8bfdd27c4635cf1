import type { SweptValue } from '../../experiment/experiment.js';
import { type ExperimentInput, type LoadedExperiment, loadExperiment } from '../../experiment/load.js';
import { boardCount, narrowTo, scenarioCount, scenarioOf, scenariosOf } from '../../experiment/scenario.js';
import { runsSchema } from '../../experiment/schema.js';
import { Source } from '../../experiment/source.js';
import { InputError } from '../../input/input-error.js';
import { checkEngine } from '../../runner/engines.js';
import type { RunOptions } from '../../runner/run-experiment.js';
import type { Estimate } from '../../stats/intervals.js';
import { runsForPrecision } from '../../stats/precision.js';
import { type Cell, csvLines, decimal, estimateCells, estimateColumns } from '../../store/csv.js';
import { conduct, planStudy, type Studied } from '../study.js';
import { confirmingSeed, FINALISTS, type Round, ranked, search, type Tuning } from './search.js';
import { keyOf, readTargets, type Target, type Verdict, verdictOn } from './targets.js';
import { speciesFileNames, TUNED_FILE, tunedFiles } from './tuned-file.js';

const DEFAULT_TOLERANCE = 0.015;
/** The confirmed intervals are this many times narrower than the tolerance. */
const CONFIRMING_SHARPNESS = 3;
/** The usual runs suit a rate. A mean, or a share of few decided games, can take this many times more. */
const MOST_EXTRA_CONFIRMING = 9;

export interface TuneOptions extends RunOptions {
  /** By `SPECIES.MEASURE`, such as `{ 'ants.win_share': 0.5 }`. */
  readonly targets: Readonly<Record<string, number>>;
  /** How near counts as reached. Default 0.015. */
  readonly tolerance?: number;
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
export async function tune(input: ExperimentInput, options: TuneOptions): Promise<Studied<Tuned>> {
  const loaded = loadExperiment(input, { ...options, runs: undefined });
  const { experiment, expectations } = loaded;
  const tuning = planTuning(loaded, options);
  const { targets, tolerance } = tuning;
  checkEngine(scenariosOf(experiment), options.engine);
  const keys = experiment.sweep.map(({ key }) => key);
  const columns = [
    'scenario',
    ...keys,
    'rank',
    'runs',
    'distance',
    ...targets.map(keyOf).flatMap(estimateColumns),
  ];
  const speciesFiles = speciesFileNames(experiment).map((name) => [name, '']);
  const plan = planStudy(
    {
      kind: 'tune',
      name: `${loaded.name}-tuned`,
      experiment: { ...tuning, expectations },
      headers: {
        'candidates.csv': csvLines([columns]),
        [TUNED_FILE]: '',
        ...Object.fromEntries(speciesFiles),
      },
    },
    options,
  );

  return conduct<Round, Tuned>(plan, options, async (journal, player) => {
    const candidates = candidatesOf(tuning, await search(tuning, journal, player, options));
    const [best] = candidates;
    const runs = best.runs / boardCount(scenarioOf(experiment, best.scenario));
    const tuned = {
      ...narrowTo(experiment, best.scenario),
      seed: confirmingSeed(experiment),
      runs,
      precision: null,
    };
    const comment = `Scenario ${best.scenario} of the sweep, with the seed and the runs that confirmed it.`;
    return {
      answer: {
        keys,
        targets,
        tolerance,
        reached: best.verdict === 'reaches',
        candidates,
        scenarios: scenarioCount(experiment),
        runs: journal.runs,
      },
      texts: {
        'candidates.csv': csvLines(candidates.map(candidateCells)),
        ...tunedFiles(loaded, tuned, plan.folder, comment),
      },
    };
  });
}

function planTuning(
  { experiment }: LoadedExperiment,
  { targets, tolerance = DEFAULT_TOLERANCE, runs }: TuneOptions,
): Tuning {
  if (experiment.sweep.length === 0) {
    throw new InputError('the experiment has no sweep, so there is nothing to tune', {
      hint: 'Add a `sweep` with the settings that may change.',
    });
  }
  if (!(tolerance >= 0.001 && tolerance <= 0.5)) {
    throw new InputError('the tolerance must be a fraction from 0.001 to 0.5');
  }
  const usualRuns = runsForPrecision(tolerance / CONFIRMING_SHARPNESS);
  const confirmingRuns = Source.ofOptions.check(runsSchema, runs ?? usualRuns, ['runs']);
  return {
    experiment,
    targets: readTargets(
      targets,
      experiment.species.map(({ name }) => name),
    ),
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
